"""The two ways in which Natarajan et al. (2020) feed list tags, `[batch, words, lists]`, to a network."""

from collections.abc import Sequence
from typing import Any

import keras
import numpy as np
import tensorflow as tf

from zoo.layers.base import Layer, Shape, Tensor, Tensors, lengths_of
from zoo.layers.lookup import LAST_KEY, Table


class PlistEmbedding(Layer):
    """A vector for each list's B and I, and zeros for O, flattened to `[batch, words, lists * width]`."""

    def __init__(self, width: int, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.width = width

    def build(self, tags_shape: Shape) -> None:
        self.table = self.add_weight((tags_shape[-1], 2, self.width), keras.initializers.RandomNormal(0, 0.5))

    def call(self, tags: Tensor) -> Tensor:
        embedded = tf.einsum("bwlt,ltd->bwld", tf.one_hot(tags - 1, 2), self.table.value)
        return tf.reshape(embedded, [tf.shape(tags)[0], tf.shape(tags)[1], tags.shape[-1] * self.width])

    def compute_output_shape(self, tags_shape: Shape) -> Shape:
        return (*tags_shape[:-1], (tags_shape[-1] or 0) * self.width)


class PlistTokens(Layer):
    """Numbers each word's tags as one token, `[batch, words]`, from `first` on.

    The tokens are `o`, each list's B and I alone, and then `combinations`: rows of tags, such as the one
    written `b-businessname__b-cuisinestyle`. Any other combination gets the token of its first tag.
    """

    def __init__(self, first: int, combinations: Sequence[Sequence[int]] = (), **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self._keep(first=first, combinations=combinations)
        self.built = True

    def call(self, tags: Tensor) -> Tensor:
        lists = tags.shape[-1]
        factors = np.random.default_rng(0).integers(LAST_KEY, size=lists)
        keys = np.reshape(np.int64(self.combinations), (-1, lists)) @ factors
        table = Table(keys, 2 * lists + 1 + np.arange(len(keys)))
        combined = table(tf.reduce_sum(tf.cast(tags, tf.int64) * factors, -1))
        alone = tf.reduce_min(tf.where(tags > 0, 2 * tf.range(lists) + tags, 2 * lists + 1), -1)
        return self.first + tf.where(combined > 0, combined, alone % (2 * lists + 1))

    def compute_output_spec(self, tags: Tensor) -> Tensor:
        return keras.KerasTensor(tags.shape[:-1], "int32")


class PieceFeatures(Layer):
    """A tokenizer's output as features: `pieces`, `piece_present` and `firsts`."""

    def __init__(self, tokenizer: Layer, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.tokenizer = tokenizer
        self.built = True

    def call(self, words: Tensors) -> Tensors:
        pieces = self.tokenizer(words)
        return {"pieces": pieces["ids"], "piece_present": pieces["present"], "firsts": pieces["firsts"]}


class SecondSequence(Layer):
    """Appends one token a word, and a `closing` piece, to each row's pieces.

    Returns a `Transformer`'s `ids`, `present` and `segments`.
    """

    def __init__(self, closing: int, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.closing = closing
        self.built = True

    def call(self, pieces: Tensor, piece_present: Tensor, tokens: Tensor, present: Tensor) -> Tensors:
        start = lengths_of(piece_present)[:, None]
        end = start + lengths_of(present)[:, None]
        places = tf.range(tf.reduce_max(end) + 1)
        sources = tf.where(places < start, places, places - start + tf.shape(pieces)[1])
        ids = tf.gather(tf.concat([pieces, tokens], 1), tf.where(places < end, sources, 0), batch_dims=1)
        return {
            "ids": tf.where(places < end, ids, self.closing),
            "present": places <= end,
            "segments": tf.cast(places >= start, tf.int32),
        }

    def compute_output_spec(self, pieces: Tensor, *_: Tensor, **__: Tensor) -> Tensors:
        kinds = {"ids": "int32", "present": "bool", "segments": "int32"}
        return {name: keras.KerasTensor((pieces.shape[0], None), kind) for name, kind in kinds.items()}


class AddPlistStates(Layer):
    """From a `SecondSequence`'s states to each word's first piece plus its token, `[batch, words, width]`."""

    def call(self, states: Tensor, firsts: Tensor, piece_present: Tensor, present: Tensor) -> Tensor:
        tokens = tf.where(present, lengths_of(piece_present)[:, None] + tf.range(tf.shape(present)[1]), 0)
        added = tf.gather(states, firsts, batch_dims=1) + tf.gather(states, tokens, batch_dims=1)
        return added * tf.cast(present, tf.float32)[..., None]

    def compute_output_shape(self, states_shape: Shape, firsts_shape: Shape) -> Shape:
        return (*firsts_shape, states_shape[-1])
