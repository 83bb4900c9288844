"""Utterances as a model sees them: their words, and vectors whose product is their likeness."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import Any

import numpy as np
import numpy.typing as npt
import tensorflow as tf

from zoo.layers.base import Tensor
from zoo.layers.words import code_point_spans, split_words, strings
from zoo.models.shared.model import NluModel

Matrix = npt.NDArray[np.float32]
Embed = Callable[[Sequence[str]], Matrix]
"""From at least one text to a row for each, of length 1."""

_BATCH = 64
_SPELLING_FEATURES = 1024


def embedder(model: NluModel | None) -> Embed:
    """The model's own sentence vectors. One that has none goes by spelling, and so do its vectors."""
    encode = model and _compiled(lambda texts: model.featurizer(split_words(texts)))
    if not encode or "sentence" not in encode.structured_outputs:
        return spelling_vectors

    def embed(texts: Sequence[str]) -> Matrix:
        order = np.argsort([len(text) for text in texts], kind="stable")
        batches = (order[start : start + _BATCH] for start in range(0, len(texts), _BATCH))
        parts = [encode(strings([texts[row] for row in rows]))["sentence"].numpy() for rows in batches]
        return np.asarray(np.concatenate(parts)[np.argsort(order), -1])

    return embed


def spelling_vectors(texts: Sequence[str]) -> Matrix:
    from sklearn.feature_extraction.text import HashingVectorizer  # type: ignore[import-untyped]

    hasher = HashingVectorizer(
        analyzer="char_wb", ngram_range=(2, 4), n_features=_SPELLING_FEATURES, dtype=np.float32
    )
    return np.asarray(hasher.transform(texts).toarray())


def word_spans(text: str) -> list[tuple[int, int]]:
    """Where each word starts and ends, in code points. A slot is made of whole words."""
    starts, ends = (offsets.numpy()[0].tolist() for offsets in _word_offsets()(strings([text])))
    return [(start, end) for start, end in zip(starts, ends, strict=True) if end]


@cache
def _word_offsets() -> Any:
    def offsets(texts: Tensor) -> tuple[Tensor, Tensor]:
        words = split_words(texts)
        return code_point_spans(words["text"][:, None], words["starts"], words["ends"])

    return _compiled(offsets)


def _compiled(function: Callable[[Tensor], Any]) -> Any:
    return tf.function(function, autograph=False).get_concrete_function(tf.TensorSpec([None], tf.string))
