"""What the lists, the punctuation and a request's context add to a network's scores and tags."""

from collections.abc import Sequence

import numpy as np
import tensorflow as tf

from zoo.layers import iob
from zoo.layers.base import NEVER, Tensor, Tensors, forbid
from zoo.layers.lists import BEGIN, INSIDE, OUTSIDE
from zoo.layers.memory import content_words
from zoo.layers.moods import WordUse
from zoo.layers.search import JOINS_ITEMS
from zoo.models.shared.labels import Labels

# Log-scores.
_BORROWED = -3.0
_EXPECTED = 3.0
_GIVEN_VALUE = (4.0, 12.0)  # for B and I: a match of several words is rarely chance
_FREE_TEXT, _FREE_TEXT_START = 3.0, 7.0
_STRAY_PUNCTUATION = -20.0


def matching_tags(labels: Labels, lists: Tensor) -> Tensor:
    """`[batch, words, tags]`: where the list of a tag's slot has that same B or I."""
    own_lists = tf.gather(lists, iob.per_tag(labels.slot_types, 0, np.int32), axis=2)
    return tf.equal(own_lists, iob.by_position(len(labels.slots), -1, BEGIN, INSIDE, np.int32))


def intent_slots(labels: Labels, intent: Tensor) -> Tensor:
    """Tag scores that keep each row to its intent's slots, and at a cost to those that it may borrow."""
    borrowing = _BORROWED * iob.is_begin(np.arange(labels.tag_count))
    scores = np.where(labels.allowed_tags(), 0, np.where(labels.borrowed_tags(), borrowing, NEVER))
    return tf.gather(scores.astype(np.float32), intent)[:, None]


def closed_lists(labels: Labels, matching: Tensor) -> Tensor:
    """Tag scores that keep a closed type's slots to its matches."""
    return forbid(matching | ~labels.closed_tags()) if any(labels.closed) else 0.0


def given_values(labels: Labels, lists: Tensor, own_lists: Tensor) -> Tensor:
    """Tag scores for the matches that only a request's own values make."""
    given = tf.where(tf.equal(lists, own_lists), OUTSIDE, lists)
    bonuses = iob.by_position(len(labels.slots), 0, *_GIVEN_VALUE, np.float32)
    return tf.where(matching_tags(labels, given), bonuses, 0.0)


def stray_punctuation(labels: Labels, words: Tensors, matching: Tensor) -> Tensor:
    """Tag scores that keep closing marks out of a slot, and a comma from opening one, unless listed."""
    tag = np.arange(labels.tag_count)
    closing = ~content_words(words)[..., None] & (tag > 0)
    opening = tf.strings.regex_full_match(words["raw"], "[,;]")[..., None] & iob.is_begin(tag)
    return tf.where((closing | opening) & ~matching, _STRAY_PUNCTUATION, 0.0)


def free_text(slots: Sequence[bool], uses: Tensor) -> Tensor:
    """Tag scores that draw the words which an intent's phrases lack into those `slots` that are free text.

    Such a slot mostly starts at the first of them that follows the phrases' own words.
    """
    if not any(slots):
        return 0.0
    unseen, own_tags = tf.equal(uses, WordUse.UNSEEN.value), iob.per_tag(slots, False, bool)
    late = unseen & (tf.cumsum(tf.cast(uses > WordUse.UNSEEN.value, tf.int32), 1) > 0)
    first = late & tf.equal(tf.cumsum(tf.cast(late, tf.int32), 1), 1)
    starts = first[..., None] & own_tags & iob.is_begin(iob.all_tags(len(slots)))
    return tf.where(unseen[..., None] & own_tags, _FREE_TEXT, 0.0) + tf.where(starts, _FREE_TEXT_START, 0.0)


def in_context(
    labels: Labels, intent_scores: Tensor, tag_scores: Tensor, context: Tensors
) -> tuple[Tensor, Tensor]:
    """Apply the filter and the expected slot. A reply that fits no intent goes to those with that slot."""
    expected = tf.cast(context["expected"], tf.float32)
    has_slot = np.float32(labels.allowed_tags()[:-1, iob.BEGIN_TAGS].T)
    asking = (tf.matmul(expected, has_slot) > 0) & context["allowed"]
    inside, outside = intent_scores[:, :-1] + forbid(context["allowed"]), intent_scores[:, -1:]
    inherited = outside + tf.nn.log_softmax(inside + forbid(asking))
    inside = tf.where(asking, tf.reduce_logsumexp(tf.stack([inside, inherited]), 0) + _EXPECTED, inside)
    outside += forbid(~tf.reduce_any(asking, 1, keepdims=True))
    favoured = tf.matmul(expected, iob.per_tag(np.eye(len(labels.slots)), 0, np.float32))
    return tf.concat([inside, outside], 1), tag_scores + _EXPECTED * favoured[:, None]


def fill_expected(
    tags: Tensor, confidences: Tensor, words: Tensors, expected: Tensor, matching: Tensor
) -> tuple[Tensor, Tensor]:
    """Join the expected slot's neighbouring unlisted parts, and give it a reply that is a bare value."""
    slot = tf.argmax(tf.pad(tf.cast(expected, tf.int32), [[0, 0], [1, 0]]), 1, tf.int32)[:, None] - 1
    listed, content = tf.gather(matching, tags, batch_dims=2), content_words(words)
    unlisted = (slot >= 0) & tf.equal(iob.slot_of(tags), slot) & ~listed
    tags = tf.where(unlisted & _previous(unlisted), iob.inside_tag(slot), tags)

    def throughout(marked: Tensor) -> Tensor:
        return tf.reduce_all(marked | ~content, 1, keepdims=True)

    filled = tf.where(tf.range(tf.shape(tags)[1]) > 0, iob.inside_tag(slot), iob.begin_tag(slot))
    fits = throughout(tf.gather(matching, tf.maximum(filled, 0), batch_dims=2))
    # "Tomorrow" stays a date when a city was asked for, but "Riga" is whichever city was.
    misplaced = throughout((tags > iob.OUTSIDE_TAG) & tf.not_equal(iob.slot_of(tags), slot))
    misplaced &= fits | throughout(~listed)
    whole = (slot >= 0) & (throughout(tf.equal(tags, iob.OUTSIDE_TAG)) | misplaced) & content
    return tf.where(whole, filled, tags), tf.where(whole, 0.5, confidences)


def split_series(labels: Labels, tags: Tensor, lists: Tensor, words: Tensors) -> Tensor:
    """Cut a span that is a run of list values, such as "milk eggs and bread", where a slot takes several."""
    if not labels.series:
        return tags
    in_series = iob.per_tag(np.isin(np.arange(len(labels.slots)), labels.series), False, bool)
    inside = iob.is_inside(tags) & tf.gather(in_series, tags)
    listed = tf.gather(lists, tf.gather(iob.per_tag(labels.slot_types, 0, np.int32), tags), batch_dims=2)
    opens, follows_value = inside & tf.equal(listed, BEGIN), _previous(listed > OUTSIDE)
    joins = inside & tf.equal(listed, OUTSIDE) & tf.strings.regex_full_match(words["raw"], JOINS_ITEMS)
    joins &= follows_value & tf.pad(opens[:, 1:], [[0, 0], [0, 1]])
    opens &= follows_value | _previous(joins)
    return tf.where(joins, iob.OUTSIDE_TAG, tf.where(opens, iob.begin_tag(iob.slot_of(tags)), tags))


def turned_down(labels: Labels, free_tags: Tensor, tags: Tensor, wording: Tensor) -> Tensor:
    """Tags for the words that would be a closed type's slot, were they listed."""
    wanted = tf.gather(labels.closed_tags(), free_tags) & tf.equal(tags, iob.OUTSIDE_TAG) & wording
    slots = tf.where(wanted, iob.slot_of(free_tags), -1)
    goes_on = tf.equal(slots, tf.pad(slots[:, :-1], [[0, 0], [1, 0]], constant_values=-1))
    return tf.where(wanted, tf.where(goes_on, iob.inside_tag(slots), iob.begin_tag(slots)), iob.OUTSIDE_TAG)


def is_match(spans: Tensors, kind: Tensor, lists: Tensor) -> Tensor:
    """Whether each span is exactly one whole match of its type."""
    own = tf.pad(
        tf.gather_nd(tf.transpose(lists, [0, 2, 1]), tf.stack([spans["row"], kind], 1)), [[0, 0], [0, 1]]
    )
    places, first, last = (
        tf.range(tf.shape(own, tf.int64)[1]),
        spans["first"][:, None],
        spans["last"][:, None],
    )
    fits = tf.where(
        tf.equal(places, first), tf.equal(own, BEGIN), tf.equal(tf.equal(own, INSIDE), places <= last)
    )
    return tf.reduce_all(fits | (places < first) | (places > last + 1), 1)


def _previous(marked: Tensor) -> Tensor:
    return tf.pad(marked[:, :-1], [[0, 0], [1, 0]])
