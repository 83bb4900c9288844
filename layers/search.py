"""Choose tags by what is known of whole slots, which a CRF's neighbouring tags cannot say."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
import tensorflow as tf

from zoo.layers import iob
from zoo.layers.base import Layer, Tensor, Tensors, forbid

# In English, German, French, Spanish, Hindi, Japanese and Chinese.
JOINS_ITEMS = "(?i)[,&+/、，]|and|or|plus|und|oder|et|ou|y|o|और|या|と|や|和|或"
_SERIES_BONUS = 5.0


class _Beam(NamedTuple):
    """The best readings of the words so far. Each field begins `[batch, readings]`."""

    score: Tensor
    last: Tensor
    """The last word's tag."""
    tags: Tensor
    stake: Tensor
    """The bonus that the open span was advanced, and loses if it parts from its list match."""
    used: Tensor
    """For each tag, 1 if the reading has used it."""


class SlotSearch(Layer):
    """A beam search over a CRF's scores, which favours list values and avoids filling a slot twice.

    Takes `CRF.potentials`; `matching`, `[batch, words, tags]`, where the list of a tag's slot has that same
    B or I; `WordSplitter`'s output; and `may_repeat`, the rows in which a repeat costs nothing.
    Returns the best `tags`, and `confidences`: for each word, the share
    of the readings that agree, weighted by their scores over `temperature`.

    Args:
        repeat_costs: For each slot, what a further span loses, unless it follows "and", a comma or the like.
        listed_bonus: What a span gains if it is exactly a list match.
        span_cost: What every span loses.
    """

    def __init__(
        self,
        repeat_costs: Sequence[float],
        listed_bonus: float = 2.5,
        span_cost: float = 1.0,
        temperature: float = 2.3,
        readings: int = 12,
        **kwargs: Any,
    ) -> None:
        super().__init__(**kwargs)
        self._keep(repeat_costs=repeat_costs, listed_bonus=listed_bonus, span_cost=span_cost)
        self._keep(temperature=temperature, readings=readings)
        self.built = True

    def call(
        self, scores: Tensor, transitions: Tensor, matching: Tensor, words: Tensors, may_repeat: Tensor = None
    ) -> Tensors:
        joins = tf.pad(tf.strings.regex_full_match(words["raw"], JOINS_ITEMS), [[0, 0], [2, 0]])
        joined = joins[:, 1:-1] | joins[:, :-2]  # as in "and the lamp"
        compared = _in_series(matching, joined)
        if may_repeat is not None:
            joined, compared = joined | may_repeat[:, None], compared | may_repeat[:, None, None]
        # A tagger that has seen one value of a slot in each phrase is loath to find a second.
        begins = iob.is_begin(iob.all_tags(len(self.repeat_costs)))
        scores += tf.where(compared & matching & begins, _SERIES_BONUS, 0.0)
        beam = self._search(scores, transitions, matching, words["present"], joined)
        best = beam.tags[:, 0]
        shares = tf.nn.softmax(beam.score / self.temperature)[..., None]
        agreeing = tf.where(tf.equal(beam.tags, best[:, None]), shares, 0.0)
        return {"tags": best, "confidences": tf.reduce_sum(agreeing, 1)}

    def _search(
        self, scores: Tensor, transitions: Tensor, matching: Tensor, present: Tensor, joined: Tensor
    ) -> _Beam:
        tag = iob.all_tags(len(self.repeat_costs))
        begins, inside = iob.is_begin(tag), tf.constant(iob.is_inside(tag))
        costs = iob.per_tag(self.repeat_costs, 0, np.float32) * begins
        batch, width, count = tf.unstack(tf.shape(scores))
        # Each is `[words, batch, ...]`. Padding takes tag 0, and changes no score.
        scores, matching = (tf.transpose(x, [1, 0, 2]) for x in (scores, matching))
        present, joined = (tf.transpose(x)[..., None] for x in (present, joined))
        advances = tf.where(matching & begins, self.listed_bonus, 0.0)
        gains = tf.where(present, scores + advances - np.float32(self.span_cost * begins), forbid(tag == 0))
        repeats = tf.where(joined, 0.0, costs)
        match_goes_on = tf.gather(matching, iob.continuation(tag), axis=2)
        follows = tf.cast(present & (tf.range(width) > 0)[:, None, None], tf.float32)[..., None]

        def extend(word: Tensor, beam: _Beam) -> tuple[Tensor, _Beam]:
            parts = tf.not_equal(_pick(tf.gather(match_goes_on, word), beam.last)[..., None], inside)
            lost = tf.where(parts, beam.stake[..., None], 0.0)
            totals = beam.score[..., None] + tf.gather(gains, word)[:, None] - lost
            totals -= beam.used * tf.gather(repeats, word)[:, None]
            totals += tf.gather(transitions, beam.last) * tf.gather(follows, word)
            score, chosen = tf.math.top_k(tf.reshape(totals, [batch, self.readings * count]), self.readings)
            parent, last = chosen // count, chosen % count
            stakes = tf.where(inside, beam.stake[..., None] - lost, tf.gather(advances, word)[:, None])
            return word + 1, _Beam(
                score,
                last,
                tf.concat([_pick(beam.tags, parent), last[..., None]], 2),
                _pick(tf.reshape(stakes, [batch, self.readings * count]), chosen),
                tf.maximum(_pick(beam.used, parent), tf.one_hot(last, count)),
            )

        zeros = tf.zeros([batch, self.readings])
        start = _Beam(
            zeros + 10 * forbid(np.arange(self.readings) == 0),
            tf.cast(zeros, tf.int32),
            tf.zeros([batch, self.readings, 0], tf.int32),
            zeros,
            tf.zeros([batch, self.readings, count]),
        )
        shapes = tf.TensorShape([]), _Beam(*(tf.TensorShape([None] * part.shape.rank) for part in start))
        beam: _Beam = tf.while_loop(lambda word, _: word < width, extend, (0, start), shapes)[1]
        return beam


def _in_series(matching: Tensor, joined: Tensor) -> Tensor:
    """`[batch, words, tags]`: for a B tag, whether a value of its slot ends just before a joining word."""
    continued = tf.gather(matching, iob.continuation(tf.range(tf.shape(matching)[2])), axis=2)
    earlier = tf.pad(matching | continued, [[0, 0], [3, 0], [0, 0]])
    return joined[..., None] & (earlier[:, 1:-2] | earlier[:, :-3])


def _pick(values: Tensor, columns: Tensor) -> Tensor:
    """Each row's own columns."""
    return tf.gather(values, columns, axis=1, batch_dims=1)
