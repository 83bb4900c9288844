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
from zoo.core.words import SPACE, WORD
from zoo.layers.base import Layer, Tensor, Tensors, widest
from zoo.layers.lookup import POSITION_FACTORS, Table, fingerprint, ranges

_PHRASES_AT_ONCE = 2**18
_USUAL_CHARACTERS = 80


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


def valid_text(text: Tensor) -> Tensor:
    """Any bytes as UTF-8, of a bounded length."""
    text = tf.strings.substr(text, 0, 4 * (MAX_CHARACTERS + 1))  # still past the limit, if it was
    return tf.strings.unicode_transcode(text, "UTF-8", "UTF-8", errors="replace")


def split_words(text: Tensor) -> Tensors:
    text = valid_text(text)
    raw, starts, ends, splits = _split(text)
    counts = splits[1:] - splits[:-1]
    too_long = (tf.strings.length(text, unit="UTF8_CHAR") > MAX_CHARACTERS) | (counts > MAX_WORDS)
    counts = tf.where(too_long, np.int64(0), counts)
    places = tf.range(widest(counts))
    present = places < counts[:, None]
    # Each cell's place among the batch's words. Padding reads a blank that is put after them.
    cells = tf.where(present, splits[:-1, None] + places, splits[-1])
    folded = fold(raw)

    def padded(values: Tensor, fill: Any) -> Tensor:
        return tf.gather(tf.concat([values, tf.constant([fill], values.dtype)], 0), cells)

    return {
        "text": text,
        "too_long": too_long,
        "present": present,
        "raw": padded(raw, ""),
        "folded": padded(folded, ""),
        "keys": padded(fingerprint(folded), 0),
        "starts": padded(tf.cast(starts, tf.int32), 0),
        "ends": padded(tf.cast(ends, tf.int32), 0),
    }


def flat_words(texts: Tensor) -> tuple[Tensor, Tensor, Tensor]:
    """Valid UTF-8 texts' words without padding: some folded words, the texts as places among those, and rows.

    What stands between two spaces is split only once, however often it comes.
    """
    chunks = tf.raw_ops.StringSplit(input=texts, delimiter=" ", skip_empty=True)
    distinct, repeats = tf.unique(chunks.values)
    raw, _, _, splits = _split(distinct)
    splits = tf.cast(splits, tf.int32)
    places, chunk = ranges(tf.gather(splits, repeats), tf.gather(splits, repeats + 1))
    return fold(raw), places, tf.gather(tf.cast(chunks.indices[:, 0], tf.int32), chunk)


def text_keys(texts: Tensor) -> tuple[Tensor, Tensor]:
    """Each valid UTF-8 text's `phrase_key` and word count. Both are 0 past the length limit."""
    folded, places, rows = flat_words(
        tf.where(tf.strings.length(texts, unit="UTF8_CHAR") > MAX_CHARACTERS, "", texts)
    )
    counts = tf.math.unsorted_segment_sum(tf.ones_like(rows), rows, tf.size(texts))
    positions = tf.range(tf.size(rows)) - tf.gather(tf.cumsum(counts, exclusive=True), rows)
    terms = tf.gather(fingerprint(folded), places) * tf.gather(POSITION_FACTORS, positions % MAX_WORDS)
    keys, fits = tf.math.unsorted_segment_sum(terms, rows, tf.size(texts)), counts <= MAX_WORDS
    return tf.where(fits, keys, np.int64(0)), tf.where(fits, counts, 0)


def follows_space(words: Tensors) -> Tensor:
    return words["starts"] > tf.pad(words["ends"][:, :-1], [[0, 0], [1, 0]])


def code_point_spans(text: Tensor, starts: Tensor, ends: Tensor) -> tuple[Tensor, Tensor]:
    """Convert offsets into `text`, which broadcasts to their shape, from bytes to code points."""
    offsets = tf.stack([starts, ends])
    before = tf.strings.substr(tf.broadcast_to(text, tf.shape(offsets)), tf.zeros_like(offsets), offsets)
    starts, ends = tf.unstack(tf.strings.length(before, unit="UTF8_CHAR"), 2)
    return starts, ends


def in_batches(texts: Sequence[str], size: int) -> Iterator[tuple[npt.NDArray[np.intp], Tensors]]:
    """Split texts of similar length together. Yields their positions in `texts`, and their words.

    A batch has `size` texts, or fewer long ones, so that padding never makes it much larger than usual.
    """
    lengths = np.array([min(len(text), MAX_CHARACTERS) for text in texts], int)
    order = np.argsort(lengths, kind="stable")
    while len(order):
        padded = lengths[order[:size]] * np.arange(1, len(order[:size]) + 1)
        count = max(int(np.count_nonzero(padded <= size * _USUAL_CHARACTERS)), 1)
        rows, order = order[:count], order[count:]
        yield rows, split_words(strings([texts[row] for row in rows]))


def phrase_keys(phrases: Sequence[str]) -> tuple[npt.NDArray[np.int64], int]:
    """The key by which the graph will know each phrase, and the most words in any."""
    keys, longest = np.zeros(len(phrases), np.int64), 1
    for start in range(0, len(phrases), _PHRASES_AT_ONCE):
        part = slice(start, start + _PHRASES_AT_ONCE)
        keys[part], counts = text_keys(strings(phrases[part]))
        longest = max(longest, int(np.max(counts)))
    return keys, longest


def distinct_words(phrases: Sequence[str]) -> set[str]:
    """The folded words that the phrases have."""
    words: set[bytes] = set()
    for start in range(0, len(phrases), _PHRASES_AT_ONCE):
        words.update(flat_words(strings(phrases[start : start + _PHRASES_AT_ONCE]))[0].numpy())
    return {word.decode() for word in words}


def strings(texts: Sequence[str]) -> Tensor:
    return tf.constant(np.array([text.encode(errors="replace") for text in texts], object), tf.string)


def name_table(names: Sequence[str]) -> Table:
    """Maps the fingerprint of each name to its position plus 1."""
    return Table(fingerprint(strings(names)), np.arange(len(names)) + 1)


def _split(text: Tensor) -> tuple[Tensor, Tensor, Tensor, Tensor]:
    raw, starts, ends, splits = gen_regex_split_ops.regex_split_with_offsets(
        text, f"({WORD}|[{SPACE}]+)", f"({WORD})"
    )
    for part in (raw, starts, ends, splits):
        part.set_shape([None])
    return raw, starts, ends, splits


def fold(words: Tensor) -> Tensor:
    """Flat words without their case and accents."""
    model = tf.constant(_normalizer_model())
    folded = gen_fast_bert_normalizer.fast_bert_normalize(words, model, get_offsets=False)[0]
    unjoined = tf.strings.regex_replace(folded, " ", "")  # the normaliser turns joiners into spaces
    return tf.strings.regex_replace(unjoined, "[‘’]", "'")


@cache
def _normalizer_model() -> npt.NDArray[np.uint8]:
    return np.frombuffer(normalizer_builder.build_fast_bert_normalizer_model(True), np.uint8)
