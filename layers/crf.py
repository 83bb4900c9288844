"""Choose the best sequence of IOB tags."""

from typing import Any

import numpy as np
import tensorflow as tf
from tensorflow_text.python.ops.viterbi_constrained_sequence_op import gen_constrained_sequence_op

from zoo.layers import iob
from zoo.layers.base import NEVER, Layer, Tensor, forbid, lengths_of, pad_rows

_TINY = 1e-30


class CRF(Layer):
    """A linear-chain CRF: from scores `[batch, words, tags]` and `present` to the best valid tags.

    With `learn_transitions=False` it is a softmax on each word, whose decoding still keeps an I tag
    from opening a slot. Padding gets tag 0. `gain` multiplies the transitions, so that they learn faster.
    """

    def __init__(self, slots: int, learn_transitions: bool = True, gain: float = 1.0, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self._keep(slots=slots, learn_transitions=learn_transitions, gain=gain)
        tags = iob.all_tags(slots)
        self._opens = ~iob.is_inside(tags)
        may_follow = self._opens | (iob.continuation(tags)[:, None] == tags)
        self._barred = np.where(may_follow, 0, NEVER).astype("float32")
        self.transitions = self.add_weight(self._barred.shape, "zeros") if learn_transitions else None
        self.built = True

    def call(self, scores: Tensor, present: Tensor) -> Tensor:
        tags, splits = gen_constrained_sequence_op.constrained_sequence(
            scores=self._opened(scores),
            sequence_lengths=tf.maximum(lengths_of(present), 1),
            allowed_transitions=tf.zeros([0], tf.bool),
            transition_weights=self._transition_scores(),
            use_viterbi=True,
            use_log_space=True,
            use_start_and_end_states=False,
        )
        return tf.where(present, pad_rows(tags, splits, tf.shape(scores)[1], 0), 0)

    def negative_log_likelihood(self, scores: Tensor, tags: Tensor, present: Tensor) -> Tensor:
        """The negative log-likelihood of each row's tags, `[batch]`."""
        counted = tf.cast(present, tf.float32)
        if not self.learn_transitions:
            return tf.reduce_sum(tf.nn.sparse_softmax_cross_entropy_with_logits(tags, scores) * counted, 1)
        scores, transitions = tf.nn.log_softmax(self._opened(scores)), self._transition_scores()
        chosen = tf.one_hot(tags, len(self._opens)) * counted[..., None]
        pairs = tf.einsum("bti,btj->bij", chosen[:, :-1], chosen[:, 1:])
        path = tf.reduce_sum(scores * chosen, [1, 2]) + tf.reduce_sum(pairs * transitions, [1, 2])
        emissions = tf.transpose(tf.exp(scores), [1, 0, 2])
        totals = tf.reduce_sum(_arrivals(emissions, tf.exp(transitions)) * emissions + _TINY, -1)
        return tf.reduce_sum(tf.math.log(tf.transpose(totals)) * counted, 1) - path

    def marginals(self, scores: Tensor, present: Tensor) -> Tensor:
        """The probability of each tag at each word, over all paths."""
        emissions = tf.nn.softmax(self._opened(scores))
        if not self.learn_transitions:
            return emissions
        lengths, transitions = lengths_of(present), tf.exp(self._transition_scores())
        both_ways = tf.transpose([emissions, tf.reverse_sequence(emissions, lengths, 1)], [2, 0, 1, 3])
        arrivals = _arrivals(both_ways, tf.stack([transitions, tf.transpose(transitions)]))
        before, after = tf.unstack(tf.transpose(arrivals, [1, 2, 0, 3]), 2)
        paths = before * emissions * tf.reverse_sequence(after, lengths, 1) + _TINY
        return paths / tf.reduce_sum(paths, -1, keepdims=True)

    def confidences(self, scores: Tensor, tags: Tensor, present: Tensor) -> Tensor:
        """How likely each word's tag is to be right, `[batch, words]`.

        It is the marginal squared, because a tagger trained on a few dozen wordings is too sure of itself.
        """
        return tf.gather(self.marginals(scores, present), tags, batch_dims=2) ** 2

    def potentials(self, scores: Tensor) -> tuple[Tensor, Tensor]:
        """What a path adds up: each word's scores and the transitions, both with invalid tags ruled out."""
        return self._opened(scores), self._transition_scores()

    def _opened(self, scores: Tensor) -> Tensor:
        return scores + forbid((tf.range(tf.shape(scores)[1]) > 0)[:, None] | self._opens)

    def _transition_scores(self) -> Tensor:
        learned = self.gain * self.transitions.value if self.transitions is not None else 0.0
        return tf.constant(self._barred) + learned


def _arrivals(emissions: Tensor, transitions: Tensor) -> Tensor:
    """The forward algorithm, with time first: the weight of all paths into each tag, before its emission.

    The paths are rescaled to sum to 1 after each word, so that a step is one matrix product.
    """

    def step(arriving: Tensor, emission: Tensor) -> Tensor:
        paths = arriving * emission + _TINY
        return tf.matmul(paths / tf.reduce_sum(paths, -1, keepdims=True), transitions)

    start = tf.ones_like(emissions[0])
    return tf.concat([start[None], tf.scan(step, emissions, start)[:-1]], 0)
