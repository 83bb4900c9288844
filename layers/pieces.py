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
from zoo.layers.words import follows_space


class WordPieces(Layer):
    """BERT's WordPiece, over a vocabulary that has `[CLS]`, `[SEP]` and `[UNK]`."""

    def __init__(self, vocabulary: Sequence[str], lowercase: bool = True, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self._keep(vocabulary=vocabulary, lowercase=lowercase)
        self.opening, self.closing, self.unknown = map(vocabulary.index, ("[CLS]", "[SEP]", "[UNK]"))
        self.built = True

    def call(self, words: Tensors) -> Tensors:
        tokens = _lowercased(words) if self.lowercase else words["raw"]
        # BERT cuts only at spaces, punctuation and Chinese characters, so it reads "mp3" as one word.
        spaced = follows_space(words)
        tokens = tf.strings.join([tf.where(spaced, " ", ""), tokens])
        starts = tf.cumsum(tf.strings.length(tokens), 1, exclusive=True) + tf.cast(spaced, tf.int32)
        _, ids, splits, _, ends = gen_fast_wordpiece_tokenizer.fast_wordpiece_tokenize_with_offsets(
            tf.strings.reduce_join(tokens, 1), tf.constant(_wordpiece_model(tuple(self.vocabulary)))
        )
        return _framed(tf.cast(ids, tf.int32), splits, ends, starts, self.opening, self.closing)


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
        ids = tf.where(ids > 0, ids + 1, self.unknown)
        return _framed(ids, splits, ends, words["starts"], self.opening, self.closing)


def _lowercased(words: Tensors) -> Tensor:
    """Our folding also turns ß into ss and ς into σ, which BERT's does not."""
    tokens = words["folded"]
    for letter, folded in (("ß", "ss"), ("ς", "σ$")):
        has_letter = tf.strings.regex_full_match(words["raw"], f".*{letter}.*")
        tokens = tf.where(has_letter, tf.strings.regex_replace(tokens, folded, letter), tokens)
    return tokens


def _framed(ids: Tensor, splits: Tensor, ends: Tensor, starts: Tensor, opening: int, closing: int) -> Tensors:
    """`ends` are the pieces' and `starts` the words', in bytes of the text that was cut."""
    splits.set_shape([None])
    counts = (splits[1:] - splits[:-1])[:, None]
    width = widest(counts) + 1
    ends = pad_rows(tf.cast(ends, tf.int32), splits, width, np.iinfo(np.int32).max)
    places = tf.range(width + 1)
    ids = tf.pad(pad_rows(ids, splits, width, 0), [[0, 0], [1, 0]], constant_values=opening)
    return {
        "ids": tf.where(tf.equal(places, counts + 1), closing, ids),
        "present": places <= counts + 1,
        "firsts": tf.searchsorted(ends, starts, side="right") + 1,
    }


@lru_cache(maxsize=2)
def _wordpiece_model(vocabulary: tuple[str, ...]) -> npt.NDArray[np.uint8]:
    model = wordpiece_builder.build_fast_wordpiece_model(list(vocabulary), 100, "##", "[UNK]", False, False)
    return np.frombuffer(model, np.uint8)
