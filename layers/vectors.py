"""Static word vectors. Each source takes `WordSplitter`'s output, and keeps a frozen `table`."""

from collections.abc import Sequence
from typing import Any

import keras
import numpy as np
import tensorflow as tf

from zoo.layers.base import Layer, Shape, Tensor, Tensors, lengths_of
from zoo.layers.lookup import Table, fingerprint, phrase_key
from zoo.layers.ngrams import character_ngrams
from zoo.layers.words import name_table, phrase_keys

_LONGEST_WORD = 30


class StaticVectors(Layer):
    """Returns `vectors`, `[batch, words, width]`, which are 0 for padding and for unknown words."""

    def __init__(self, rows: int, width: int, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.rows, self.width = rows, width
        self.table = self.add_weight((rows, width), "zeros", "float16", trainable=False, autocast=False)
        self.built = True

    def _rows(self, numbers: Tensor) -> Tensor:
        return tf.cast(tf.gather(self.table.value, numbers), tf.float32)


class PieceVectors(StaticVectors):
    """A word is the sum of its pieces' rows, over the square root of their number."""

    def __init__(self, tokenizer: Layer, rows: int, width: int, **kwargs: Any) -> None:
        super().__init__(rows, width, **kwargs)
        self.tokenizer = tokenizer

    def call(self, words: Tensors) -> Tensors:
        pieces = self.tokenizer(words)
        firsts, closing = pieces["firsts"], lengths_of(pieces["present"])[:, None] - 1
        following = tf.pad(firsts[:, 1:], [[0, 0], [0, 1]])
        # In an unspaced script, the next word can start in the same piece.
        ends = tf.where(following > 0, tf.maximum(following, firsts + 1), closing)
        places = tf.range(tf.shape(pieces["ids"])[1])
        own = (places >= firsts[..., None]) & (places < ends[..., None]) & words["present"][..., None]
        shares = tf.math.l2_normalize(tf.cast(own, tf.float32), -1)
        return {"vectors": tf.matmul(shares, self._rows(pieces["ids"]))}


class WordVectors(StaticVectors):
    """Looks a word up as written, then without case and accents, and then averages its known `subwords`.

    Row 0 of the table stays 0. The rows of `words` follow, and then those of `subwords`, which are
    fastText's character n-grams of `<word>`.
    """

    def __init__(self, words: Sequence[str], width: int, subwords: Sequence[str] = (), **kwargs: Any) -> None:
        super().__init__(1 + len(words) + len(subwords), width, **kwargs)
        self._keep(words=words, subwords=subwords, _sizes=sorted(set(map(len, subwords))))
        self._exact, self._subwords = name_table(words), name_table(subwords)
        self._folded = Table(phrase_keys(words)[0], np.arange(len(words)) + 1)

    def call(self, words: Tensors) -> Tensors:
        exact = self._exact(fingerprint(words["raw"]))
        rows = tf.where(exact > 0, exact, self._folded(phrase_key(words["keys"][..., None])))
        vectors = self._rows(rows)
        if self.subwords:
            unknown = tf.where(tf.equal(rows, 0) & words["present"])
            vectors = tf.tensor_scatter_nd_add(
                vectors, unknown, self._spelled(tf.gather_nd(words["raw"], unknown))
            )
        return {"vectors": vectors * tf.cast(words["present"], tf.float32)[..., None]}

    def _spelled(self, texts: Tensor) -> Tensor:
        numbers = self._subwords(character_ngrams(texts, self._sizes, _LONGEST_WORD))
        known = tf.reduce_sum(tf.cast(numbers > 0, tf.float32), -1, keepdims=True)
        rows = self._rows(tf.where(numbers > 0, numbers + len(self.words), 0))
        return tf.reduce_sum(rows, -2) / tf.maximum(known, 1.0)


class NumberedWords(Layer):
    """From `WordSplitter`'s output to `ids`, `[batch, words]`, beside the output of any static `vectors`.

    An id is the folded word's place in `vocabulary` plus 1, or 0.
    """

    def __init__(self, vectors: StaticVectors | None, vocabulary: Sequence[str], **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.vectors = vectors
        self._keep(vocabulary=vocabulary)
        self._numbers = name_table(vocabulary)
        self.built = True

    def call(self, words: Tensors) -> Tensors:
        static = {} if self.vectors is None else self.vectors(words)
        return {**static, "ids": self._numbers(words["keys"])}


class WordDropout(Layer):
    """In training, makes words unknown at `rate`, by zeroing their ids or vectors. Nothing is rescaled."""

    def __init__(self, rate: float, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.rate = rate
        self._seeds = keras.random.SeedGenerator()
        self.built = True

    def call(self, x: Tensor, training: bool = False) -> Tensor:
        if not training:
            return x
        kept = keras.random.uniform((tf.shape(x)[0], tf.shape(x)[1]), seed=self._seeds) >= self.rate
        return x * tf.cast(kept if len(x.shape) == 2 else kept[..., None], x.dtype)

    def compute_output_spec(self, x: Tensor, training: bool = False) -> Tensor:
        return keras.KerasTensor(x.shape, x.dtype)


class UnknownWord(Layer):
    """Puts one learned row, the "unkword" of Natarajan et al. (2020), in place of each vector that is 0."""

    def build(self, vectors_shape: Shape) -> None:
        self.row = self.add_weight(vectors_shape[-1:], keras.initializers.RandomNormal(stddev=0.1))

    def call(self, vectors: Tensor) -> Tensor:
        return vectors + self.row * tf.cast(
            tf.reduce_all(tf.equal(vectors, 0), -1, keepdims=True), tf.float32
        )

    def compute_output_shape(self, vectors_shape: Shape) -> Shape:
        return vectors_shape
