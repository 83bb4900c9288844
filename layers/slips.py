"""The words that one slip of a finger could have turned into a typed word, and how unlikely each slip is."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import tensorflow as tf

from zoo.layers.base import Tensor

# Costs are in the unit of `Lexicon`'s frequencies: 30 says that one in a thousand is typed so.
_DOUBLING, _SWAP, _OMISSION, _NEAR_KEY, _VOWEL, _STRAY, _ANY_KEY = 18, 21, 24, 26, 30, 33, 38
_FIRST_LETTER = 5
_VOWELS = "aeiouyıøаеиоуыэюяіαεηιουω"


class Cuts(NamedTuple):
    """Words cut before each letter and twice more at the end. Each part is `[words, cuts]`."""

    heads: Tensor
    tails: Tensor
    before: Tensor
    after: Tensor
    """The letters in each head, and in each tail."""

    @classmethod
    def of(cls, words: Tensor) -> "Cuts":
        lengths = tf.strings.length(words, unit="UTF8_CHAR")[:, None]
        before = tf.minimum(tf.range(tf.maximum(tf.reduce_max(lengths), 0) + 3), lengths)
        repeated, after = tf.broadcast_to(words[:, None], tf.shape(before)), lengths - before
        heads = tf.strings.substr(repeated, 0 * before, before, unit="UTF8_CHAR")
        return cls(heads, tf.strings.substr(repeated, before, after, unit="UTF8_CHAR"), before, after)


class Slips(NamedTuple):
    """Each part is `[words, candidates]`."""

    meant: Tensor
    costs: Tensor
    bold: Tensor
    """Whether names differ so from one another: at either end, or by a letter from a far key."""


class Keyboard:
    """An alphabet, and the rows of keys on which it is typed."""

    def __init__(self, alphabet: str, rows: Sequence[str]) -> None:
        self._alphabet = np.array(list(alphabet), object)
        places = {key: (y, x + y / 3) for y, row in enumerate(rows) for x, key in enumerate(row)}
        # Row and column 0 are for no letter, or a foreign one.
        self._mistypings = np.full((len(alphabet) + 1,) * 2, _ANY_KEY, np.int64)
        for row, typed in enumerate(alphabet, 1):
            for column, meant in enumerate(alphabet, 1):
                if typed == meant:
                    self._mistypings[row, column] = _DOUBLING
                elif {typed, meant} <= places.keys() and _are_near(places[typed], places[meant]):
                    self._mistypings[row, column] = _NEAR_KEY
                elif typed in _VOWELS and meant in _VOWELS:
                    self._mistypings[row, column] = _VOWEL

    def constants(self) -> tuple[Tensor, Tensor]:
        """For `slips`."""
        return tf.constant(self._alphabet, tf.string), tf.constant(self._mistypings)


def slips(cuts: Cuts, alphabet: Tensor, mistypings: Tensor) -> Slips:
    letters = tf.strings.substr(cuts.tails, 0, 1, unit="UTF8_CHAR")
    same = tf.equal(letters[..., None], alphabet)
    numbers = tf.argmax(tf.pad(same, [[0, 0], [0, 0], [1, 0]]), 2)
    heads, after, own = cuts.heads[:, :-2, None], cuts.after[:, :-2, None], numbers[:, :-2]
    beside = tf.stack([numbers[:, 1:-1], tf.pad(numbers[:, :-3], [[0, 0], [1, 0]])], 2)
    mistyped = tf.gather(mistypings, own)
    stray = tf.minimum(tf.reduce_min(tf.gather(mistyped, beside, batch_dims=2), 2, keepdims=True), _STRAY)
    swapped = letters[:, 1:-1] + letters[:, :-2] + cuts.tails[:, 2:]
    omitted = tf.where(same[:, :-2], np.int64(_DOUBLING), np.int64(_OMISSION))

    # What follows the head, the cost, and whether the word's end changes.
    kinds = [
        (alphabet + cuts.tails[:, :-2, None], omitted, (after < 1) & ~same[:, :-2]),
        (alphabet + cuts.tails[:, 1:-1, None], mistyped[..., 1:], (after < 2) & ~same[:, :-2]),
        (cuts.tails[:, 1:-1, None], stray, (after < 2) & (stray > _DOUBLING)),
        (swapped[..., None], 0 * stray + _SWAP, after < 0),
    ]
    rests, costs, at_end = (tf.concat(part, 2) for part in zip(*kinds, strict=True))
    first = tf.equal(cuts.before[:, :-2, None], 0) & (costs > _DOUBLING)
    parts = heads + rests, tf.where(first, costs + _FIRST_LETTER, costs), at_end | first | (costs > _NEAR_KEY)
    shape = [tf.shape(rests)[0], tf.shape(rests)[1] * tf.shape(rests)[2]]
    return Slips(*(tf.reshape(part, shape) for part in parts))


def _are_near(first: tuple[float, float], second: tuple[float, float]) -> bool:
    return abs(first[0] - second[0]) <= 1 and abs(first[1] - second[1]) <= 1.01
