"""Sparse features of words and their spelling, and the linear models over them (Goyal et al. 2018, 4.3)."""

from collections.abc import Sequence
from typing import Any

import keras
import numpy as np
import tensorflow as tf

from zoo.layers.base import Layer, Shape, Tensor, Tensors
from zoo.layers.lookup import Table, fingerprint, scoped

WINDOW = 5
_AFFIXES = (2, 3)
_NGRAM_SIZES, _NGRAM_STARTS = (2, 3, 4, 5), 12
_SHAPES = ((r"\p{Lu}+", "X"), (r"[^\P{L}X][\p{Ll}\p{Lo}\p{M}]*", "x"), (r"\p{N}+", "9"))

FEATURES_PER_WORD = {
    "context": 2 * WINDOW + 2 * len(_AFFIXES),
    "terms": 2,
    "spelling": len(_NGRAM_SIZES) * _NGRAM_STARTS,
}


def character_ngrams(texts: Tensor, sizes: Sequence[int], starts: int) -> Tensor:
    """Fingerprints of the n-grams of `<text>` that begin in its first `starts` characters, 0 past its end."""
    marked = tf.strings.join(["<", texts, ">"])
    firsts, lengths = np.array([(first, size) for size in sizes for first in range(starts)], np.int32).T
    fits = firsts + lengths <= tf.strings.length(marked, unit="UTF8_CHAR")[..., None]
    zeros = tf.zeros_like(fits, tf.int32)
    repeated = tf.broadcast_to(marked[..., None], tf.shape(fits))
    ngrams = tf.strings.substr(repeated, tf.where(fits, firsts, 0), zeros + lengths, unit="UTF8_CHAR")
    return tf.ensure_shape(fingerprint(ngrams) * tf.cast(fits, tf.int64), [*texts.shape, len(firsts)])


def feature_keys(words: Tensors) -> Tensors:
    """Each word's features as keys, `[batch, words, FEATURES_PER_WORD[kind]]`, 0 where there is none.

    `context` has the words and word shapes in a window, and the word's affixes; `terms` has the word and
    the pair that it ends; and `spelling` has its character n-grams.
    """
    folded, keys, shapes = words["folded"], words["keys"], words["raw"]
    for pattern, mark in _SHAPES:
        shapes = tf.strings.regex_replace(shapes, pattern, mark)
    affixes = [
        fingerprint(tf.strings.regex_replace(folded, pattern % size, r"\1"))
        for size in _AFFIXES
        for pattern in ("^(.{%d}).*", "^.*(.{%d})$")
    ]
    around = _window(keys)
    context = [*around, *_window(fingerprint(shapes) * tf.cast(words["present"], tf.int64)), *affixes]
    features = {
        "context": scoped(tf.stack(context, -1), tf.range(1, len(context) + 1)),
        "terms": tf.stack([keys, scoped(around[WINDOW // 2 - 1], 1) + keys], -1),
        "spelling": character_ngrams(folded, _NGRAM_SIZES, _NGRAM_STARTS),
    }
    return {kind: part * tf.cast(words["present"], tf.int64)[..., None] for kind, part in features.items()}


def _window(keys: Tensor) -> list[Tensor]:
    padded = tf.pad(keys, [[0, 0], [WINDOW // 2, WINDOW // 2]])
    return [padded[:, offset : offset + tf.shape(keys)[1]] for offset in range(WINDOW)]


class SparseFeatures(Layer):
    """From `WordSplitter`'s output to each kind of `feature_keys`, as places in `known` plus 1, or 0."""

    def __init__(self, known: dict[str, list[int]], **kwargs: Any) -> None:
        super().__init__(**kwargs)
        tables = {kind: Table(keys, np.arange(len(keys)) + 1) for kind, keys in known.items()}
        self._keep(known=known, _tables=tables)
        self.built = True

    def call(self, words: Tensors) -> Tensors:
        return {kind: self._tables[kind](keys) for kind, keys in feature_keys(words).items()}


class SparseLinear(Layer):
    """From feature numbers `[batch, words, n]` to the sum of their weights, `[batch, words, units]`.

    Number 0 stands for no feature. With `idf`, a value for each feature, the result is instead
    `[batch, units]`, for the whole utterance: each occurrence counts by its value, and these are scaled
    to length 1.
    """

    def __init__(
        self,
        features: int,
        units: int,
        l1: float = 0.0,
        l2: float = 0.0,
        idf: Sequence[float] | None = None,
        **kwargs: Any,
    ) -> None:
        super().__init__(**kwargs)
        self._keep(features=features, units=units, l1=l1, l2=l2, idf=idf)
        self._values = np.array([0, *(np.ones(features) if idf is None else idf)], np.float32)
        penalty = keras.regularizers.L1L2(l1, l2)
        self.kernel = self.add_weight((features + 1, units), "zeros", regularizer=penalty)
        self.built = True

    def call(self, numbers: Tensor) -> Tensor:
        if self.idf is not None:
            numbers = tf.reshape(numbers, [tf.shape(numbers)[0], -1])
        values = tf.gather(self._values, numbers)
        if self.idf is not None:
            values = tf.math.l2_normalize(values, -1)
        return tf.reduce_sum(tf.gather(self.kernel.value, numbers) * values[..., None], -2)

    def compute_output_shape(self, numbers_shape: Shape) -> Shape:
        return (*numbers_shape[: 2 if self.idf is None else 1], self.units)
