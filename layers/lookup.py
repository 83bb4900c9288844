"""Look words and phrases up by fingerprint.

Tables are sorted constants, searched by bisection. Unlike TensorFlow's hash tables they need no
initialiser, so an export loads at once and cannot fail with "table not initialized".
"""

import numpy as np
import numpy.typing as npt
import tensorflow as tf

from zoo.core.parse import MAX_WORDS
from zoo.layers.base import Tensor

LAST_KEY = np.iinfo(np.int64).max

# A phrase's key is the sum of its words' keys, each times its position's factor, modulo 2**64.
POSITION_FACTORS = np.random.default_rng(0).integers(LAST_KEY, size=MAX_WORDS) | 1
_SCOPE_FACTOR = 0x2545F4914F6CDD1D


def fingerprint(strings: Tensor) -> Tensor:
    return tf.strings.to_hash_bucket_fast(strings, LAST_KEY)


def phrase_key(word_keys: Tensor) -> Tensor:
    """One key for each run of words along the last axis. Padding has key 0 and does not count."""
    return tf.reduce_sum(word_keys * tf.constant(POSITION_FACTORS)[: tf.shape(word_keys)[-1]], axis=-1)


def scoped(keys: Tensor, scope: Tensor) -> Tensor:
    """Keys that differ from one scope, such as a slot type or a batch row, to the next."""
    return (keys + tf.cast(scope, tf.int64)) * _SCOPE_FACTOR


def find(sorted_keys: Tensor, queries: Tensor) -> tuple[Tensor, Tensor]:
    """Each query's first position in keys that end with `LAST_KEY`, and whether it is there."""
    positions = bisect(sorted_keys, queries)
    return positions, tf.equal(tf.gather(sorted_keys, positions), queries)


def bisect(sorted_keys: Tensor, queries: Tensor) -> Tensor:
    """For each query, the position of the first key that is not smaller."""
    flat = tf.raw_ops.LowerBound(sorted_inputs=sorted_keys[None], values=tf.reshape(queries, [1, -1]))
    return tf.reshape(flat, tf.shape(queries))


class Table:
    """Maps keys to positive numbers, and any other key to 0. Of equal keys, the first wins."""

    def __init__(self, keys: npt.ArrayLike, numbers: npt.ArrayLike) -> None:
        self._keys, first = np.unique(np.append(np.asarray(keys, np.int64), LAST_KEY), return_index=True)
        self._numbers = np.append(numbers, 0).astype(np.int32)[first]

    def __call__(self, queries: Tensor) -> Tensor:
        positions, found = find(tf.constant(self._keys), queries)
        return tf.where(found, tf.gather(self._numbers, positions), 0)


def find_ranges(sorted_keys: Tensor, queries: Tensor) -> tuple[Tensor, Tensor]:
    """Where each of the flat queries' runs of equal keys starts and ends."""
    arguments = {"sorted_inputs": sorted_keys[None], "values": queries[None]}
    return tf.squeeze(tf.raw_ops.LowerBound(**arguments), 0), tf.squeeze(
        tf.raw_ops.UpperBound(**arguments), 0
    )


def ranges(starts: Tensor, limits: Tensor) -> tuple[Tensor, Tensor]:
    """The numbers of all these ranges, end to end, and the range that each belongs to."""
    splits, numbers = tf.raw_ops.RaggedRange(starts=starts, limits=limits, deltas=1, Tsplits=tf.int32)
    numbers.set_shape([None])
    owners = tf.raw_ops.UpperBound(sorted_inputs=splits[None, 1:], values=tf.range(tf.size(numbers))[None])
    return numbers, tf.squeeze(owners, 0)
