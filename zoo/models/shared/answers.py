"""The serving graph: from texts and their context to intents and slots."""

from typing import TYPE_CHECKING

import numpy as np
import tensorflow as tf

from zoo.core.parse import MAX_CHARACTERS, MAX_WORDS
from zoo.layers import iob
from zoo.layers.base import Tensor, Tensors, forbid, pad_rows, widest
from zoo.layers.lists import BEGIN, INSIDE
from zoo.layers.memory import content_words
from zoo.models.shared.labels import Labels

if TYPE_CHECKING:
    from zoo.models.shared.model import NluModel

TOO_LONG = f"The text is longer than {MAX_CHARACTERS} characters or {MAX_WORDS} words, and was not parsed."

# Log-scores added to the network's.
_CERTAIN = 100.0
_EXPECTED = 3.0
_GIVEN_VALUE = (4.0, 12.0)  # for B and I: a match of several words is rarely chance
_STRAY_PUNCTUATION = -20.0


def answer(model: "NluModel", words: Tensors, features: Tensors, request: Tensors | None = None) -> Tensors:
    """The outputs of a signature. `request` has the inputs of `RequestContext`."""
    labels, present = model.labels, words["present"]
    context = None if request is None else model.context(request)
    lists = features["lists"] if context is None else model.matcher(words, extra=context)
    scores = model({**features, "lists": lists})
    remembered = model.memory(words)

    intent_scores = scores["intent"] + _CERTAIN * tf.one_hot(remembered["intent"], len(labels.intents) + 1)
    matching = _matching_tags(labels, lists)
    tag_scores = (
        scores["tags"] + _closed_lists(labels, matching) + _stray_punctuation(labels, words, matching)
    )
    recalled = remembered["tags"]
    if context is not None:
        given = tf.where(tf.equal(lists, features["lists"]), 0, lists)
        bonuses = iob.by_position(len(labels.slots), 0, *_GIVEN_VALUE, np.float32)
        tag_scores += tf.where(_matching_tags(labels, given), bonuses, 0.0)
        intent_scores, tag_scores = _in_context(labels, intent_scores, tag_scores, context)
        recalled = tf.where(tf.reduce_any(context["expected"], 1, keepdims=True), -1, recalled)
    wordless = ~present[:, :1]
    intent_probabilities = tf.nn.softmax(tf.where(wordless, forbid(_is_out_of_scope(labels)), intent_scores))
    intent = tf.argmax(intent_probabilities, 1, tf.int32)

    recalled = tf.where(tf.equal(intent, remembered["intent"])[:, None], recalled, -1)
    allowed = tf.gather(labels.allowed_tags(), intent)
    tag_scores += _CERTAIN * tf.one_hot(recalled, labels.tag_count) + forbid(allowed)[:, None]
    tags, confidences = model.decode(tag_scores, matching, words)
    if context is not None:
        expected = allowed[:, iob.BEGIN_TAGS] & context["expected"]
        listed = tf.gather(matching, tags, batch_dims=2)
        tags, confidences = _fill_expected(tags, confidences, words, expected, listed)
    confidence = tf.reduce_max(intent_probabilities, 1) * tf.reduce_min(
        tf.where(present, confidences, 1.0), 1
    )

    outputs = {
        "intent": tf.gather([*labels.intents, ""], intent),
        "confidence": tf.where(words["too_long"], 0.0, confidence),
        "error": tf.where(words["too_long"], TOO_LONG, ""),
        "language": tf.fill(tf.shape(intent), labels.language),
        **_slots(model, model.spans(words, tags, confidences), lists, context),
    }
    if context is not None:
        outputs |= _ranking(labels, intent_probabilities, context["allowed"] & ~wordless)
        outputs["context_error"] = context["error"]
    return outputs


def _is_out_of_scope(labels: Labels) -> Tensor:
    return np.arange(len(labels.intents) + 1) == len(labels.intents)


def _matching_tags(labels: Labels, lists: Tensor) -> Tensor:
    """`[batch, words, tags]`: where the list of a tag's slot has that same B or I."""
    own_lists = tf.gather(lists, iob.per_tag(labels.slot_types, 0, np.int32), axis=2)
    return tf.equal(own_lists, iob.by_position(len(labels.slots), -1, BEGIN, INSIDE, np.int32))


def _closed_lists(labels: Labels, matching: Tensor) -> Tensor:
    """Tag scores that keep a closed type's slots to its matches."""
    closed = iob.per_tag([labels.closed[kind] for kind in labels.slot_types], False, bool)
    return forbid(matching | ~closed) if closed.any() else 0.0


def _stray_punctuation(labels: Labels, words: Tensors, matching: Tensor) -> Tensor:
    """Tag scores that keep closing marks out of a slot, and a comma from opening one, unless listed."""
    tag = np.arange(labels.tag_count)
    closing = ~content_words(words)[..., None] & (tag > 0)
    opening = tf.strings.regex_full_match(words["raw"], "[,;]")[..., None] & iob.is_begin(tag)
    return tf.where((closing | opening) & ~matching, _STRAY_PUNCTUATION, 0.0)


def _in_context(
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


def _fill_expected(
    tags: Tensor, confidences: Tensor, words: Tensors, expected: Tensor, listed: Tensor
) -> tuple[Tensor, Tensor]:
    """Join the expected slot's neighbouring unlisted parts. With no slot found, the whole reply fills it."""
    slot = tf.argmax(tf.pad(tf.cast(expected, tf.int32), [[0, 0], [1, 0]]), 1, tf.int32)[:, None] - 1
    unlisted = (slot >= 0) & tf.equal(iob.slot_of(tags), slot) & ~listed
    tags = tf.where(unlisted & tf.pad(unlisted[:, :-1], [[0, 0], [1, 0]]), iob.inside_tag(slot), tags)
    whole = (slot >= 0) & tf.reduce_all(tf.equal(tags, 0), 1, keepdims=True) & content_words(words)
    filled = tf.where(tf.range(tf.shape(tags)[1]) > 0, iob.inside_tag(slot), iob.begin_tag(slot))
    return tf.where(whole, filled, tags), tf.where(whole, 0.5, confidences)


def _slots(model: "NluModel", spans: Tensors, lists: Tensor, context: Tensors | None) -> Tensors:
    labels = model.labels
    kind = tf.gather(np.array([*labels.slot_types, 0]), spans["slot"])
    resolved = model.lookup({**spans, "type": kind}, extra=context)
    fields = {
        "slot_names": tf.gather([*labels.slots, ""], spans["slot"]),
        "slot_texts": spans["text"],
        "slot_values": resolved["value"],
        "slot_ids": resolved["id"],
        "slot_builtins": tf.gather(labels.builtins, kind),
        "slot_starts": spans["start"],
        "slot_ends": spans["end"],
        "slot_confidences": spans["confidence"],
    }
    rows = spans["row"]
    if any(labels.closed):
        valid = ~tf.gather(labels.closed, kind) | resolved["listed"] | _is_match(spans, kind, lists)
        kept = tf.where(valid)[:, 0]
        fields, rows = {name: tf.gather(field, kept) for name, field in fields.items()}, tf.gather(rows, kept)
    counts = tf.math.unsorted_segment_sum(tf.ones_like(rows), rows, tf.shape(lists)[0])
    splits, width = tf.pad(tf.cumsum(counts), [[1, 0]]), widest(counts)
    padded = {
        name: pad_rows(field, splits, width, "" if field.dtype == tf.string else 0)
        for name, field in fields.items()
    }
    return {"slot_count": tf.cast(counts, tf.int32), **padded}


def _is_match(spans: Tensors, kind: Tensor, lists: Tensor) -> Tensor:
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


def _ranking(labels: Labels, probabilities: Tensor, allowed: Tensor) -> Tensors:
    best = tf.math.top_k(tf.where(allowed, probabilities[:, :-1], -1.0), len(labels.intents))
    return {
        "ranked_intents": tf.where(best.values < 0, "", tf.gather(labels.intents, best.indices)),
        "ranked_confidences": tf.maximum(best.values, 0.0),
    }
