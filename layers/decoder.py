"""The custom decoder of Natarajan et al. (2020), section 2.3."""

from collections.abc import Sequence
from typing import Any

import keras
import numpy as np
import tensorflow as tf

from zoo.layers.base import Layer, Shape, Tensor, forbid

CANDIDATES = {"tanh": tf.tanh, "sigmoid": tf.sigmoid}


class EncoderAttention(Layer):
    """From states `[batch, words, features]` and `present` to each word's attention vector, alike in shape.

    It is a weighted mean of the utterance's states, by scaled dot products of `units`-wide projections.
    With `causal`, a word attends only to the words before it, and the first word's vector is 0.
    """

    def __init__(self, units: int, causal: bool = False, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.units, self.causal = units, causal

    def build(self, states_shape: Shape) -> None:
        self.query = self.add_weight((states_shape[-1], self.units), "glorot_uniform")
        self.key = self.add_weight((states_shape[-1], self.units), "glorot_uniform")

    def call(self, states: Tensor, present: Tensor) -> Tensor:
        scores = tf.matmul(states @ self.query.value, states @ self.key.value, transpose_b=True)
        visible = present[:, None]
        if self.causal:
            places = tf.range(tf.shape(states)[1])
            visible &= places < places[:, None]
        weights = tf.nn.softmax(scores * self.units**-0.5 + forbid(visible))
        return tf.matmul(weights * tf.cast(visible, weights.dtype), states)

    def compute_output_shape(self, states_shape: Shape) -> Shape:
        return states_shape


class AttentionLSTMCell(Layer):
    """Equations 1 to 6: an LSTM cell in which each gate also reads an attention vector.

    A step takes `x` joined to an equally wide `a`, and the states `(h, c)`, so the cell also works in
    `keras.layers.RNN`. `W`, `U`, `V` and `b` hold the gates in the paper's order: f, i, o, e.
    `candidate` is equation 4's activation: "tanh" as in an LSTM, or "sigmoid" as printed.
    """

    def __init__(self, units: int, candidate: str = "tanh", **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self._keep(units=units, candidate=candidate, state_size=[units, units], output_size=units)

    def build(self, inputs_shape: Shape) -> None:
        width, gates = (inputs_shape[-1] or 0) // 2, 4 * self.units
        self.W, self.V = (self.add_weight((width, gates), "glorot_uniform") for _ in range(2))
        self.U = self.add_weight((self.units, gates), "orthogonal")
        self.b = self.add_weight((gates,), keras.initializers.Constant(np.repeat([1.0, 0, 0, 0], self.units)))

    def call(self, inputs: Tensor, states: Sequence[Tensor]) -> tuple[Tensor, list[Tensor]]:
        h, c = self.advance(states, self.project(*tf.split(inputs, 2, axis=-1)))
        return h, [h, c]

    def project(self, x: Tensor, a: Tensor) -> Tensor:
        """The part of the gates that needs no state, and so can be computed for all words at once."""
        return x @ self.W.value + a @ self.V.value + self.b.value

    def advance(self, states: Sequence[Tensor], projected: Tensor) -> tuple[Tensor, Tensor]:
        h, c = states
        f, i, o, e = tf.split(projected + h @ self.U.value, 4, axis=-1)
        c = tf.sigmoid(f) * c + tf.sigmoid(i) * CANDIDATES[self.candidate](e)
        return tf.sigmoid(o) * tf.tanh(c), c


class AttentionDecoder(Layer):
    """Runs an `AttentionLSTMCell` over `states` and `attention`. Gives `[batch, words, units]`."""

    def __init__(self, units: int, candidate: str = "tanh", **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.units, self.candidate = units, candidate
        self.cell = AttentionLSTMCell(units, candidate)

    def build(self, states_shape: Shape) -> None:
        self.cell.build((None, 2 * (states_shape[-1] or 0)))

    def call(self, states: Tensor, attention: Tensor, present: Tensor) -> Tensor:
        steps = tf.transpose(self.cell.project(states, attention), [1, 0, 2])
        start = tf.zeros([tf.shape(states)[0], self.units])
        outputs, _ = tf.scan(self.cell.advance, steps, (start, start))
        return tf.transpose(outputs, [1, 0, 2]) * tf.cast(present, tf.float32)[..., None]

    def compute_output_shape(self, states_shape: Shape) -> Shape:
        return (*states_shape[:-1], self.units)
