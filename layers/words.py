"""Split text into normalised words, keeping their places in the original."""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any

import numpy as np
import numpy.typing as npt
import tensorflow as tf
from tensorflow_text.core.pybinds import pywrap_fast_bert_normalizer_model_builder as normalizer_builder
from tensorflow_text.python.ops.fast_bert_normalizer import gen_fast_bert_normalizer
from tensorflow_text.python.ops.regex_split_ops import gen_regex_split_ops

from zoo.core.parse import MAX_CHARACTERS, MAX_WORDS
from zoo.layers.base import Layer, Tensor, Tensors, pad_rows, widest
from zoo.layers.lookup import Table, fingerprint, phrase_key

# Slots start and end inside the runs of these scripts, so each of their characters is a word.
_UNSPACED = r"\p{Han}\p{Hiragana}\p{Katakana}\p{Hangul}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}\x{30FC}"
_LETTER = rf"[^\P{{L}}{_UNSPACED}]"
_MARK = r"[\p{M}\x{AD}\x{200C}\x{200D}]"
_SPACE = r"\p{Z}\p{Cc}\p{Cf}"
_WORD = rf"{_LETTER}(?:{_LETTER}|{_MARK})*|\p{{N}}+|[^{_SPACE}]{_MARK}*"


class WordSplitter(Layer):
    """Turns `[batch]` strings of any bytes into words: runs of letters, runs of digits, other characters.

    Returns `text` (made valid UTF-8) and `too_long`, each `[batch]`; and, each `[batch, words]`:
    `present`, `raw` (as written), `folded` (no case or accents), `keys` (fingerprints of `folded`,
    0 for padding), and `starts` and `ends` in bytes. Text past the length limit has no words.
    """

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.built = True

    def call(self, text: Tensor) -> Tensors:
        return split_words(text)


def split_words(text: Tensor) -> Tensors:
    text = tf.strings.substr(text, 0, 4 * (MAX_CHARACTERS + 1))  # still past the limit, if it was
    text = tf.strings.unicode_transcode(text, "UTF-8", "UTF-8", errors="replace")
    raw, starts, ends, splits = gen_regex_split_ops.regex_split_with_offsets(
        text, f"({_WORD}|[{_SPACE}]+)", f"({_WORD})"
    )
    splits.set_shape([None])
    counts = splits[1:] - splits[:-1]
    too_long = (tf.strings.length(text, unit="UTF8_CHAR") > MAX_CHARACTERS) | (counts > MAX_WORDS)
    counts = tf.where(too_long, tf.zeros_like(counts), counts)
    width = widest(counts)
    present = tf.range(width) < counts[:, None]
    folded = _fold(raw)

    def padded(values: Tensor, fill: Any) -> Tensor:
        return tf.where(present, pad_rows(values, splits, width, fill), fill)

    return {
        "text": text,
        "too_long": too_long,
        "present": present,
        "raw": padded(raw, ""),
        "folded": padded(folded, ""),
        "keys": padded(fingerprint(folded), np.int64(0)),
        "starts": padded(tf.cast(starts, tf.int32), 0),
        "ends": padded(tf.cast(ends, tf.int32), 0),
    }


def code_point_spans(text: Tensor, starts: Tensor, ends: Tensor) -> tuple[Tensor, Tensor]:
    """Convert offsets into `text`, which broadcasts to their shape, from bytes to code points."""
    offsets = tf.stack([starts, ends])
    before = tf.strings.substr(tf.broadcast_to(text, tf.shape(offsets)), tf.zeros_like(offsets), offsets)
    starts, ends = tf.unstack(tf.strings.length(before, unit="UTF8_CHAR"), 2)
    return starts, ends


def in_batches(texts: Sequence[str], size: int) -> Iterator[tuple[npt.NDArray[np.intp], Tensors]]:
    """Split texts of similar length together. Yields their positions in `texts`, and their words."""
    order = np.argsort([len(text) for text in texts], kind="stable")
    for start in range(0, len(texts), size):
        rows = order[start : start + size]
        yield rows, split_words(strings([texts[row] for row in rows]))


def phrase_keys(phrases: Sequence[str]) -> tuple[npt.NDArray[np.int64], int]:
    """The key by which the graph will know each phrase, and the most words in any."""
    keys, longest = np.zeros(len(phrases), np.int64), 1
    for rows, words in in_batches(phrases, 8192):
        keys[rows] = phrase_key(words["keys"])
        longest = max(longest, words["keys"].shape[1])
    return keys, longest


def strings(texts: Sequence[str]) -> Tensor:
    return tf.constant(np.array([text.encode(errors="replace") for text in texts], object), tf.string)


def name_table(names: Sequence[str]) -> Table:
    """Maps the fingerprint of each name to its position plus 1."""
    return Table(fingerprint(strings(names)), np.arange(len(names)) + 1)


def _fold(words: Tensor) -> Tensor:
    model = tf.constant(_normalizer_model())
    folded = gen_fast_bert_normalizer.fast_bert_normalize(words, model, get_offsets=False)[0]
    unjoined = tf.strings.regex_replace(folded, " ", "")  # the normaliser turns joiners into spaces
    return tf.strings.regex_replace(unjoined, "[‘’]", "'")


@cache
def _normalizer_model() -> npt.NDArray[np.uint8]:
    return np.frombuffer(normalizer_builder.build_fast_bert_normalizer_model(True), np.uint8)
