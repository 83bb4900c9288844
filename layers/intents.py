"""An intent head for very few examples."""


import tensorflow as tf

from zoo.layers.base import Layer, Shape, Tensor


class MaxOverWords(Layer):
    """From `[batch, words, features]` and `present` to each feature's largest value, at least -1."""

    def call(self, x: Tensor, present: Tensor) -> Tensor:
        return tf.reduce_max(tf.where(present[..., None], x, -1.0), 1)

    def compute_output_shape(self, x_shape: Shape) -> Shape:
        return (x_shape[0], x_shape[-1])
