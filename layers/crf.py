"""Choose the best sequence of IOB tags. Tag 0 is O; slot `s` has `2s + 1` for B and `2s + 2` for I."""

from typing import Any

import numpy as np
import tensorflow as tf
from tensorflow_text.python.ops.viterbi_constrained_sequence_op import gen_constrained_sequence_op

from zoo.layers.base import NEVER, Layer, Tensor, forbid, lengths_of, pad_rows


class CRF(Layer):
    """A linear-chain CRF: from scores `[batch, words, tags]` and `present` to the best valid tags.

    With `learn_transitions=False` it is a softmax on each word, whose decoding still keeps an I tag
    from opening a slot. Padding gets tag 0.
    """

    def __init__(self, slots: int, learn_transitions: bool = True, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.slots, self.learn_transitions = slots, learn_transitions
        tags = np.arange(2 * slots + 1)
        self._opens = (tags == 0) | (tags % 2 == 1)
        self._barred = np.where(self._opens | ((tags[:, None] + 1) // 2 == tags // 2), 0, NEVER).astype(
            "float32"
        )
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

    def surprise(self, scores: Tensor, tags: Tensor, present: Tensor) -> Tensor:
        """The negative log-likelihood of each row's tags, `[batch]`."""
        counted = tf.cast(present, tf.float32)
        if not self.learn_transitions:
            return tf.reduce_sum(tf.nn.sparse_softmax_cross_entropy_with_logits(tags, scores) * counted, 1)
        scores, transitions = tf.nn.log_softmax(self._opened(scores)), self._transition_scores()
        chosen = tf.one_hot(tags, len(self._opens)) * counted[..., None]
        pairs = tf.einsum("bti,btj->bij", chosen[:, :-1], chosen[:, 1:])
        path = tf.reduce_sum(scores * chosen, [1, 2]) + tf.reduce_sum(pairs * transitions, [1, 2])
        return _log_total(tf.exp(scores), tf.exp(transitions), present) - path

    def _opened(self, scores: Tensor) -> Tensor:
        return scores + forbid((tf.range(tf.shape(scores)[1]) > 0)[:, None] | self._opens)

    def _transition_scores(self) -> Tensor:
        return tf.constant(self._barred) + (self.transitions.value if self.transitions is not None else 0.0)


def _log_total(emissions: Tensor, transitions: Tensor, present: Tensor) -> Tensor:
    """The forward algorithm, rescaled at each word so that a step is one matrix product."""

    def step(state: tuple[Tensor, Tensor], emission: Tensor) -> tuple[Tensor, Tensor]:
        paths = tf.matmul(state[0], transitions) * emission + 1e-30
        total = tf.reduce_sum(paths, 1, keepdims=True)
        return paths / total, total

    # Word 0 is run again as a last step, whose total is ignored, so that one word is no special case.
    emissions = tf.transpose(emissions, [1, 0, 2])
    _, totals = tf.scan(step, tf.roll(emissions, -1, 0), (emissions[0], emissions[0, :, :1]))
    counted = tf.transpose(tf.cast(present[:, 1:], tf.float32))
    return tf.reduce_sum(tf.math.log(totals[:-1, :, 0]) * counted, 0)
