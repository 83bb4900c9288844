"""What a model can know of slots besides their wording: their names, and how their words look."""

from typing import Any

import keras
import numpy as np
import tensorflow as tf

from zoo.layers import iob
from zoo.layers.base import Layer, Shape, Tensor


class NamedSlots(Layer):
    """From states `[batch, words, features]` to tag scores, by weights that are made from the slots' names.

    What it learns on some slots therefore carries over to others. Assign `names`, a vector for each slot.
    """

    def __init__(
        self, slots: int, name_width: int, features: int, dropout: float = 0.0, **kwargs: Any
    ) -> None:
        super().__init__(**kwargs)
        self._keep(slots=slots, name_width=name_width, features=features, dropout=dropout)
        self.by_name = self.add_weight(
            (name_width, 2 * features), keras.initializers.RandomNormal(stddev=0.015)
        )
        self.common = self.add_weight((3, features), "glorot_uniform")  # for O, every B and every I
        self.names = self.add_weight((slots, name_width), "zeros", trainable=False)
        self._seeds = keras.random.SeedGenerator()
        self.built = True

    def kernel(self, training: bool = False, slots: Tensor = None) -> Tensor:
        """As a `Dense` layer's, `[features, tags]`, for the slots with these numbers or for all."""
        names = self.names if slots is None else tf.gather(self.names.value, slots)
        names = keras.random.dropout(names, self.dropout * training, seed=self._seeds)
        own = tf.reshape(tf.matmul(names, self.by_name), [-1, 2, self.features]) + self.common[1:]
        return tf.transpose(tf.concat([self.common[:1], tf.reshape(own, [-1, self.features])], 0))

    def call(self, states: Tensor, training: bool = False) -> Tensor:
        return tf.tensordot(states, self.kernel(training), 1)

    def compute_output_shape(self, states_shape: Shape) -> Shape:
        return (*states_shape[:-1], iob.tag_count(self.slots))


class TagVote(Layer):
    """Joins a tagger's scores, `[batch, words, tags]`, and a word classifier's, `[batch, words, slots + 1]`.

    With few phrases a tagger leans on the wording, and misses that Senegal looks like the known countries.
    In training it returns the tagger's scores alone, so that each of the two has to manage by itself.
    """

    def __init__(self, word_weight: float, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.word_weight = word_weight

    def call(self, tags: Tensor, word_slots: Tensor, training: bool = False) -> Tensor:
        if training:
            return tags
        classes = iob.slot_of(np.arange(tags.shape[-1])) + 1  # class 0 is no slot
        return tags + self.word_weight * tf.gather(word_slots, classes, axis=2)

    def compute_output_shape(self, tags_shape: Shape) -> Shape:
        return tags_shape
