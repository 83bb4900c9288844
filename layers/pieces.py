"""Cut words into the pieces that a pre-trained encoder knows.

Both layers take `WordSplitter`'s output. They return `ids` and `present`, each `[batch, pieces]`
and with the encoder's opening and closing pieces, and `firsts`, `[batch, words]`: the piece in
which each word starts.
"""

import base64
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

import numpy as np
import numpy.typing as npt
import tensorflow as tf
from tensorflow_text.core.pybinds import pywrap_fast_wordpiece_tokenizer_model_builder as wordpiece_builder
from tensorflow_text.python.ops.fast_wordpiece_tokenizer import gen_fast_wordpiece_tokenizer
from tensorflow_text.python.ops.sentencepiece_tokenizer import gen_sentencepiece_tokenizer

from zoo.layers.base import Layer, Tensor, Tensors, pad_rows, widest


class WordPieces(Layer):
    """BERT's WordPiece, over a vocabulary that has `[CLS]`, `[SEP]` and `[UNK]`."""

    def __init__(self, vocabulary: Sequence[str], lowercase: bool = True, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self._keep(vocabulary=vocabulary, lowercase=lowercase)
        self.opening, self.closing, self.unknown = map(vocabulary.index, ("[CLS]", "[SEP]", "[UNK]"))
        self.built = True

    def call(self, words: Tensors) -> Tensors:
        tokens = words["folded" if self.lowercase else "raw"]
        _, ids, splits, _, _ = gen_fast_wordpiece_tokenizer.fast_wordpiece_tokenize_with_offsets(
            tf.reshape(tokens, [-1]), tf.constant(_wordpiece_model(tuple(self.vocabulary)))
        )
        splits.set_shape([None])
        row_splits = tf.gather(splits, tf.range(0, tf.size(splits), tf.shape(tokens)[1]))
        firsts = tf.reshape(splits[:-1], tf.shape(tokens)) - row_splits[:-1, None]
        return _framed(
            tf.cast(ids, tf.int32), row_splits, firsts, words["present"], self.opening, self.closing
        )


class SentencePieces(Layer):
    """SentencePiece with XLM-RoBERTa's numbering, from a base64 model file.

    It reads the whole text, as the encoder was trained to, so one piece can hold several of our
    words in an unspaced script.
    """

    opening, closing, unknown = 0, 2, 3

    def __init__(self, model: str, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.model = model
        self.built = True

    def call(self, words: Tensors) -> Tensors:
        model = gen_sentencepiece_tokenizer.sentencepiece_op(
            model=base64.b64decode(self.model), shared_name=f"pieces_{len(self.model)}"
        )
        text = tf.where(words["too_long"], "", words["text"])
        ids, splits, _, ends = gen_sentencepiece_tokenizer.sentencepiece_tokenize_with_offsets_op(
            model, text, 0, 1.0, False, False, False, tf.int32
        )
        splits.set_shape([None])
        ends = pad_rows(
            tf.cast(ends, tf.int32), splits, widest(splits[1:] - splits[:-1]), np.iinfo(np.int32).max
        )
        firsts = tf.searchsorted(ends, words["starts"], side="right")
        ids = tf.where(ids > 0, ids + 1, self.unknown)
        return _framed(ids, splits, firsts, words["present"], self.opening, self.closing)


def _framed(
    ids: Tensor, splits: Tensor, firsts: Tensor, present: Tensor, opening: int, closing: int
) -> Tensors:
    counts = (splits[1:] - splits[:-1])[:, None]
    width = widest(counts) + 1
    places = tf.range(width + 1)
    ids = tf.pad(pad_rows(ids, splits, width, 0), [[0, 0], [1, 0]], constant_values=opening)
    return {
        "ids": tf.where(tf.equal(places, counts + 1), closing, ids),
        "present": places <= counts + 1,
        "firsts": tf.where(present, tf.cast(firsts, tf.int32) + 1, 0),
    }


@lru_cache(maxsize=2)
def _wordpiece_model(vocabulary: tuple[str, ...]) -> npt.NDArray[np.uint8]:
    model = wordpiece_builder.build_fast_wordpiece_model(list(vocabulary), 100, "##", "[UNK]", True, False)
    return np.frombuffer(model, np.uint8)
