"""What is known of each word, packed beside its fingerprint into one sorted array."""

import base64
from enum import IntFlag

import numpy as np
import numpy.typing as npt
import tensorflow as tf

from zoo.layers.base import Tensor
from zoo.layers.lookup import LAST_KEY, bisect

_ENTRY_BITS = 23
_ENTRY = 2**_ENTRY_BITS - 1
_STORED = np.dtype("<i8")

# An entry starts with two frequencies, in tenths on the Zipf scale: 30 is once in a million words, 70 is
# once in a hundred. The first is the word's in the language, and the second in the domain.
LEVELS = 128


class Is(IntFlag):
    """The rest of an entry."""

    REAL = LEVELS**2
    """In the dictionary, or too frequent to be a slip."""
    WHOLE = REAL << 1
    """Real, and not to be split either."""
    COMMON = REAL << 2
    """In the dictionary, and not as a name."""
    CARRIER = REAL << 3
    """In the domain's phrases, outside their slots."""
    LISTED = REAL << 4
    VARIANT = REAL << 5
    """Listed, but only as another form of a value."""
    ENDING = REAL << 6
    """It can be joined to the end of a value."""
    GLUED = REAL << 7
    """Two neighbouring carrier words, run together."""
    NAME = REAL << 8
    """Written as a name, though it may be a common word too."""


class Lexicon:
    """Maps keys to entries, and any other key to 0. It is made from the text that `pack` returns."""

    def __init__(self, packed: str) -> None:
        self._cells = np.append(np.frombuffer(base64.b64decode(packed), _STORED), LAST_KEY & ~_ENTRY)

    def constant(self) -> Tensor:
        """For `entries`. Make it once for a graph, outside any branch, so that a bundle can share it."""
        return tf.constant(self._cells)


def entries(lexicon: Tensor, keys: Tensor) -> Tensor:
    keys = tf.bitwise.bitwise_and(keys, LAST_KEY & ~_ENTRY)
    rest = tf.gather(lexicon, bisect(lexicon, keys)) - keys
    return tf.where(rest <= _ENTRY, rest, np.int64(0))


def has(entries: Tensor, flags: Is) -> Tensor:
    """Whether each entry has any of the flags."""
    return tf.bitwise.bitwise_and(entries, int(flags)) > 0


def pack(keys: npt.ArrayLike, entries: npt.ArrayLike) -> str:
    """A key that comes twice gets all the flags of both, and the higher of each frequency."""
    shortened = np.asarray(keys, np.int64) & (LAST_KEY & ~_ENTRY)
    order = np.argsort(shortened)
    shortened, values = shortened[order], np.asarray(entries, np.int64)[order]
    firsts = np.flatnonzero(np.diff(shortened, prepend=-1))
    cells = shortened[firsts] | np.bitwise_or.reduceat(values & -(LEVELS**2), firsts)
    for field in (LEVELS - 1, (LEVELS - 1) * LEVELS):
        cells |= np.maximum.reduceat(values & field, firsts)
    return base64.b64encode(cells.astype(_STORED).tobytes()).decode()
