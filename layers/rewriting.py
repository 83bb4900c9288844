"""Put corrected words in the places of typed ones."""

import numpy as np
import tensorflow as tf

from zoo.layers.base import Tensor, Tensors, widest
from zoo.layers.lookup import fingerprint
from zoo.layers.slips import Cuts
from zoo.layers.words import fold

_SPELLED = ("text", "raw", "starts", "ends")


def unchanged(words: Tensors) -> Tensors:
    """What `rewritten` returns where there is nothing to correct."""
    kept = {name: words[name] for name in ("present", "raw", "folded", "keys", "starts", "ends")}
    return {**kept, "typed_keys": words["keys"], **{f"spelled_{name}": words[name] for name in _SPELLED}}


def rewritten(words: Tensors, folded: Tensor, places: Tensor, heads: Tensor, tails: Tensor) -> Tensors:
    """The words, with `heads` at `places`, and each tail that is not "" as a further word."""
    starts, ends, typed_keys = words["starts"], words["ends"], words["keys"]
    shape = tf.shape(folded, tf.int64)
    sizes = _typed_sizes(tf.gather_nd(words["raw"], places), heads)
    folded = tf.tensor_scatter_nd_update(folded, places, heads)
    second = tf.tensor_scatter_nd_update(tf.fill(shape, ""), places, tails)
    split = tf.not_equal(second, "")
    middles = tf.where(split, starts + tf.scatter_nd(places, sizes, shape), ends)
    previous = tf.pad(ends[:, :-1], [[0, 0], [1, 0]])

    # Every word has two halves. Those that are present move to the front of their row, in order.
    present = _paired(words["present"], split)
    order = tf.math.top_k(
        tf.cast(present, tf.int32), widest(tf.reduce_sum(tf.cast(present, tf.int32), 1))
    ).indices
    present = tf.gather(present, order, batch_dims=1)

    def merged(first: Tensor, second: Tensor) -> Tensor:
        values = tf.gather(_paired(first, second), order, batch_dims=1)
        return tf.where(present, values, tf.zeros([], values.dtype))

    def between(starts: Tensor, ends: Tensor) -> Tensor:
        return tf.strings.substr(
            tf.broadcast_to(words["text"][:, None], tf.shape(starts)), starts, ends - starts
        )

    gaps = merged(between(tf.minimum(previous, starts), starts), tf.fill(shape, " "))
    changed = merged(tf.not_equal(folded, words["folded"]) & ~split, tf.zeros_like(split))
    typed_keys = merged(typed_keys, fingerprint(second))
    folded, starts, ends = merged(folded, second), merged(starts, middles), merged(middles, ends)
    raw = between(starts, ends)
    spelled = tf.where(changed, folded, raw)
    spelled_ends = tf.cumsum(tf.strings.length(gaps + spelled), 1)
    untouched = ~tf.reduce_any(changed, 1) & ~tf.reduce_any(split, 1)
    return {
        "present": present,
        "raw": raw,
        "folded": folded,
        "keys": tf.where(present, fingerprint(folded), np.int64(0)),
        "starts": starts,
        "ends": ends,
        "typed_keys": typed_keys,
        "spelled_text": tf.where(untouched, words["text"], tf.strings.reduce_join(gaps + spelled, 1)),
        "spelled_raw": spelled,
        "spelled_starts": tf.where(present, spelled_ends - tf.strings.length(spelled), 0),
        "spelled_ends": tf.where(present, spelled_ends, 0),
    }


def _paired(first: Tensor, second: Tensor) -> Tensor:
    return tf.reshape(tf.stack([first, second], 2), tf.shape(first) * [1, 2])


def _typed_sizes(raw: Tensor, heads: Tensor) -> Tensor:
    """The bytes at the start of each typed word that fold to no more than its head."""
    typed = Cuts.of(raw).heads
    sizes = tf.reshape(tf.strings.length(fold(tf.reshape(typed, [-1]))), tf.shape(typed))
    return tf.reduce_max(tf.where(sizes <= tf.strings.length(heads)[:, None], tf.strings.length(typed), 0), 1)


def as_spelled(words: Tensors) -> Tensors:
    """`Speller`'s output as if the corrected text had been typed, for a layer that reads `text` or `raw`."""
    return {**words, **{name: words.get(f"spelled_{name}", words[name]) for name in _SPELLED}}


def aligned(states: Tensor, read_ends: Tensor, words: Tensors) -> Tensor:
    """States of words that ended at `read_ends`, for `words`. Both halves of a split word get its state."""
    earlier = (read_ends[:, None] < words["ends"][..., None]) & (read_ends[:, None] > 0)
    states = tf.gather(states, tf.reduce_sum(tf.cast(earlier, tf.int32), 2), batch_dims=1)
    return tf.where(words["present"][..., None], states, 0.0)
