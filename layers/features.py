"""Features that training hides at random, so that a model also learns to do without them."""

from collections.abc import Sequence
from typing import Any

import keras
import numpy as np
import tensorflow as tf

from zoo.layers.base import Layer, Shape, Tensor
from zoo.layers.lists import BEGIN, INSIDE


class ChannelDropout(Layer):
    """In training, zeroes feature `i` of `[batch, words, features]` for a whole utterance at `rates[i]`.

    Nothing is rescaled: a hidden match must look just like a value that is not listed. With
    `together`, one draw serves all the features.
    """

    def __init__(self, rates: Sequence[float], together: bool = False, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self._keep(rates=rates, together=together)
        # A variable, though not a weight, so that one compiled step can serve domains with other rates.
        self._keep(hiding=tf.Variable(np.array(rates, np.float32), trainable=False))
        self._seeds = keras.random.SeedGenerator()
        self.built = True

    def call(self, x: Tensor, training: bool = False) -> Tensor:
        if not training:
            return x
        draws = keras.random.uniform(
            (tf.shape(x)[0], 1, 1 if self.together else len(self.rates)), seed=self._seeds
        )
        return x * tf.cast(draws >= self.hiding, x.dtype)

    def compute_output_spec(self, x: Tensor, training: bool = False) -> Tensor:
        return keras.KerasTensor(x.shape, x.dtype)


class GazetteerIndicators(Layer):
    """The binary gazetteer features of Goyal et al. (2018).

    From `ListMatcher`'s tags, `[batch, words, lists]`, to `[batch, words, 2 * lists]`: every B, then every I.
    """

    def call(self, tags: Tensor) -> Tensor:
        return tf.cast(tf.concat([tf.equal(tags, BEGIN), tf.equal(tags, INSIDE)], -1), tf.float32)

    def compute_output_shape(self, tags_shape: Shape) -> Shape:
        return (*tags_shape[:-1], 2 * (tags_shape[-1] or 0))


keras.saving.get_custom_objects()["zoo>ListIndicators"] = GazetteerIndicators  # in files up to release 0.2.0
