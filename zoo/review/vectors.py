"""Utterances as a model sees them: their words, its doubts, and vectors whose product is their likeness."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache
from typing import Any, NamedTuple

import numpy as np
import numpy.typing as npt
import tensorflow as tf

from zoo.layers.base import Tensor, Tensors, forbid
from zoo.layers.words import code_point_spans, split_words, strings
from zoo.models.shared.model import NluModel

Matrix = npt.NDArray[np.float32]

_BATCH = 64
_SPELLING_FEATURES = 1024


class Reading(NamedTuple):
    """What a model makes of one utterance. A doubt is the chance that its choice is wrong."""

    sentence: Matrix
    intent_doubt: float
    words: Matrix
    word_doubts: Matrix


class Reader:
    """The vectors are the model's own. One that has none goes by spelling, and so do its vectors."""

    def __init__(self, model: NluModel) -> None:
        self._model = model
        self._encode = _compiled(lambda texts: model.featurizer(split_words(texts)))
        self._has_vectors = {"sentence", "states"} <= self._encode.structured_outputs.keys()
        self._score = _compiled(self._scores)

    def sentences(self, texts: Sequence[str]) -> Matrix:
        """A row of length 1 for each text."""
        if not self._has_vectors:
            return spelling_vectors(texts)
        rows = {row: found["sentence"][-1] for row, found in _run(self._encode, texts)}
        return np.array([rows[row] for row in range(len(texts))])

    def read(self, texts: Sequence[str]) -> Iterator[tuple[int, Reading]]:
        """Each text's position and reading, in any order."""
        for row, found in _run(self._score, texts):
            present = found["present"]
            if self._has_vectors:
                sentence, words = found["sentence"][-1], found["states"][present]
            else:
                spelled = spelling_vectors(
                    [texts[row], *(word.decode() for word in found["folded"][present])]
                )
                sentence, words = spelled[0], spelled[1:]
            yield row, Reading(sentence, found["intent_doubt"], words, found["word_doubts"][present])

    def _scores(self, texts: Tensor) -> Tensors:
        model, words = self._model, split_words(texts)
        features = model.features(words)
        scores = model(features)
        allowed = tf.gather(model.labels.allowed_tags(), tf.argmax(scores["intent"], 1))
        tags = model.crf.marginals(scores["tags"] + forbid(allowed)[:, None], words["present"])
        return {name: features[name] for name in ("present", "sentence", "states") if name in features} | {
            "folded": words["folded"],
            "intent_doubt": 1 - tf.reduce_max(tf.nn.softmax(scores["intent"]), -1),
            "word_doubts": tf.maximum(1 - tf.reduce_max(tags, -1), 0.0),
        }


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


def _run(function: Any, texts: Sequence[str]) -> Iterator[tuple[int, dict[str, Any]]]:
    """Each text's position and outputs. Texts of similar length go together."""
    order = sorted(range(len(texts)), key=lambda row: len(texts[row]))
    for start in range(0, len(texts), _BATCH):
        rows = order[start : start + _BATCH]
        outputs = tf.nest.map_structure(np.asarray, function(strings([texts[row] for row in rows])))
        for n, row in enumerate(rows):
            # Copied, so that a row which is kept does not keep its whole batch.
            yield row, {name: array[n].copy() for name, array in outputs.items()}
