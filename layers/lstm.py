"""A bidirectional LSTM on TensorFlow's fused kernel, which is quicker to trace and run than a loop."""

from collections.abc import Sequence
from typing import Any

import keras
import numpy as np
import tensorflow as tf

from zoo.layers.base import Layer, Shape, Tensor, lengths_of


class BiLSTM(Layer):
    """From `[batch, words, features]` and `present` to `[batch, words, 2 * units]`, 0 at padding.

    Gates are in Keras's order. `l1` and `l2` penalise the kernels.
    """

    def __init__(self, units: int, l1: float = 0.0, l2: float = 0.0, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.units, self.l1, self.l2 = units, l1, l2

    def build(self, x_shape: Shape) -> None:
        shape = ((x_shape[-1] or 0) + self.units, 4 * self.units)
        penalty = keras.regularizers.L1L2(self.l1, self.l2) if self.l1 or self.l2 else None
        open_forget_gate = keras.initializers.Constant(np.repeat([0.0, 1.0, 0.0, 0.0], self.units))
        self.kernels = [self.add_weight(shape, "glorot_uniform", regularizer=penalty) for _ in range(2)]
        self.biases = [self.add_weight(shape[1:], open_forget_gate) for _ in range(2)]

    def start_from(self, weights: Sequence[Tensor]) -> None:
        """Take the weights of a layer that read only the first of the features. The others keep their own."""
        for kernel, stored in zip(self.kernels, weights[:2], strict=True):
            read = len(stored) - self.units  # a kernel ends with the rows for the layer's own state
            kernel.assign(np.concatenate([stored[:read], kernel.numpy()[read : -self.units], stored[read:]]))
        for bias, stored in zip(self.biases, weights[2:], strict=True):
            bias.assign(stored)

    def call(self, x: Tensor, present: Tensor, training: bool = False) -> Tensor:
        def run(steps: Tensor, direction: int) -> Tensor:
            weights = (tf.convert_to_tensor(part[direction]) for part in (self.kernels, self.biases))
            return _lstm_to_train(steps, *weights) if training else _lstm(steps, *weights).h

        lengths = lengths_of(present)
        x = tf.transpose(x, [1, 0, 2])
        backward = tf.reverse_sequence(run(tf.reverse_sequence(x, lengths, 0, 1), 1), lengths, 0, 1)
        states = tf.transpose(tf.concat([run(x, 0), backward], -1), [1, 0, 2])
        states.set_shape([None, None, 2 * self.units])
        return states * tf.cast(present, tf.float32)[..., None]

    def compute_output_shape(self, x_shape: Shape) -> Shape:
        return (*x_shape[:-1], 2 * self.units)


def _lstm(x: Tensor, kernel: Tensor, bias: Tensor) -> Any:
    """Every gate and state of one direction, with time first."""
    shape, units = tf.shape(x, tf.int64), bias.shape[0] // 4
    if x.shape[-1] % 2:  # at an odd width the op logs a warning for every request
        x, kernel = tf.pad(x, [[0, 0], [0, 0], [1, 0]]), tf.pad(kernel, [[1, 0], [0, 0]])
    start, unused = tf.zeros([shape[1], units]), tf.zeros([units])
    return tf.raw_ops.BlockLSTMV2(
        seq_len_max=shape[0],
        x=x,
        cs_prev=start,
        h_prev=start,
        w=kernel,
        b=bias,
        wci=unused,
        wcf=unused,
        wco=unused,
    )


@tf.custom_gradient  # type: ignore[untyped-decorator]
def _lstm_to_train(x: Tensor, kernel: Tensor, bias: Tensor) -> tuple[Tensor, Any]:
    """TensorFlow's own gradient multiplies out the kernel's at every word, which is several times slower."""
    i, cell, f, o, candidate, squashed, h = _lstm(x, kernel, bias)
    width, units = x.shape[-1], bias.shape[0] // 4

    def gradient(d_h: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        recurrent = tf.transpose(kernel[width:])
        slopes = [
            candidate * i * (1 - i),
            _previous(cell) * f * (1 - f),
            i * (1 - candidate**2),
            squashed * o * (1 - o),
        ]

        def step(later: tuple[Tensor, Tensor], now: tuple[Tensor, ...]) -> tuple[Tensor, Tensor]:
            d_output, into_cell, into_gates, forget = now
            d_output += tf.matmul(later[0], recurrent)
            d_cell = d_output * into_cell + later[1]
            return tf.concat([d_cell, d_cell, d_cell, d_output], 1) * into_gates, d_cell * forget

        steps = (d_h, o * (1 - squashed**2), tf.concat(slopes, -1), f)
        d_gates, _ = tf.scan(step, steps, (tf.zeros_like(steps[2][0]), tf.zeros_like(f[0])), reverse=True)
        d_gates = tf.reshape(d_gates, [-1, 4 * units])
        read = tf.reshape(tf.concat([x, _previous(h)], -1), [-1, width + units])
        d_x = tf.reshape(tf.matmul(d_gates, kernel[:width], transpose_b=True), tf.shape(x))
        return d_x, tf.matmul(read, d_gates, transpose_a=True), tf.reduce_sum(d_gates, 0)

    return h, gradient


def _previous(states: Tensor) -> Tensor:
    return tf.pad(states[:-1], [[1, 0], [0, 0], [0, 0]])


class FinalStates(Layer):
    """From a `BiLSTM`'s output and `present` to each direction's last state, `[batch, 2 * units]`."""

    def call(self, states: Tensor, present: Tensor) -> Tensor:
        forward, backward = tf.split(states, 2, axis=-1)
        last = tf.gather(forward, tf.maximum(lengths_of(present) - 1, 0), batch_dims=1)
        return tf.concat([last, backward[:, 0]], -1)

    def compute_output_shape(self, states_shape: Shape) -> Shape:
        return (states_shape[0], states_shape[-1])
