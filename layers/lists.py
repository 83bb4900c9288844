"""Find list values among the words (Natarajan et al. 2020, section 2.1)."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import tensorflow as tf

from zoo.layers.base import Layer, Tensor, Tensors
from zoo.layers.lookup import LAST_KEY, POSITION_FACTORS, find, find_in_tensor, scoped
from zoo.layers.words import phrase_keys

OUTSIDE, BEGIN, INSIDE = 0, 1, 2
MAX_PATTERN_WORDS = 16


class ListMatcher(Layer):
    """From `WordSplitter`'s output to IOB tags, `[batch, words, lists]`.

    Within a list the longest of overlapping matches wins, then the leftmost. Lists do not affect
    one another. Case and accents are ignored. The cost does not grow with a list's length.

    Args:
        lists: Each list's phrases.
        patterns: Each list's RE2 expressions, which must match a whole run of words.
    """

    def __init__(
        self, lists: Sequence[Sequence[str]], patterns: Sequence[Sequence[str]] = (), **kwargs: Any
    ) -> None:
        super().__init__(**kwargs)
        self._keep(lists=lists, patterns=patterns)
        keys, longest = phrase_keys([phrase for phrases in lists for phrase in phrases])
        owners = np.repeat(np.arange(len(lists)), [len(phrases) for phrases in lists])
        order = np.lexsort([owners, keys])
        keys, owners = keys[order], owners[order]
        new = np.append(True, (keys[1:] != keys[:-1]) | (owners[1:] != owners[:-1]))[: len(keys)] & (
            keys != 0
        )
        # Entries sorted by key: key number i belongs to the lists `_owners[_firsts[i]:_firsts[i + 1]]`.
        self._keys, self._firsts = np.unique(np.append(keys[new], LAST_KEY), return_index=True)
        self._owners = owners[new]
        self._longest = max(longest, MAX_PATTERN_WORDS if any(patterns) else 1)
        self.built = True

    def call(self, words: Tensors, extra: Tensors | None = None) -> Tensor:
        """`extra` adds phrases for single rows of the batch: see `RequestContext`."""
        batch, width = tf.unstack(tf.shape(words["keys"]))
        longest = tf.minimum(
            self._longest if extra is None else tf.maximum(self._longest, extra["longest"]), width
        )
        # Element [b, i, n] describes the n + 1 words that start at word i.
        last = tf.range(width)[:, None] + tf.range(longest)
        runs = tf.gather(tf.pad(words["keys"], [[0, 0], [0, longest]]), last, axis=1)
        keys = tf.cumsum(runs * tf.constant(POSITION_FACTORS)[:longest], axis=2)
        fits = tf.not_equal(runs, 0)
        matches = [self._listed(keys, fits), *self._patterned(words, fits)]
        if extra is not None:
            matches.append(self._requested(keys, fits, extra))
        shape = [batch, width, len(self.lists)]
        tags = _tag_longest(tf.cast(tf.concat(matches, 0), tf.int32), shape, longest)
        return tf.ensure_shape(tags, [None, None, len(self.lists)])

    def _listed(self, keys: Tensor, fits: Tensor) -> Tensor:
        """Rows of (batch row, first word, further words, list), as the other kinds of match are."""
        positions, found = find(tf.constant(self._keys), keys)
        runs = tf.where(found & fits)
        positions, firsts = tf.gather_nd(positions, runs), tf.constant(self._firsts)
        starts, limits = tf.gather(firsts, positions), tf.gather(firsts, positions + 1)
        entries = tf.raw_ops.RaggedRange(starts=starts, limits=limits, deltas=np.int64(1))
        run_of_entry = tf.searchsorted(entries[0][1:], tf.range(entries[0][-1]), side="right")
        return tf.concat([tf.gather(runs, run_of_entry), tf.gather(self._owners, entries[1])[:, None]], 1)

    def _patterned(self, words: Tensors, fits: Tensor) -> list[Tensor]:
        if not any(self.patterns):
            return []
        runs = tf.where(fits[:, :, :MAX_PATTERN_WORDS])
        rows = runs[:, 0]
        starts = tf.gather_nd(words["starts"], runs[:, :2])
        ends = tf.gather_nd(words["ends"], tf.stack([rows, runs[:, 1] + runs[:, 2]], 1))
        texts = tf.strings.substr(tf.gather(words["text"], rows), starts, ends - starts)
        matches = []
        for owner, patterns in enumerate(self.patterns):
            if patterns:
                hits = tf.strings.regex_full_match(texts, "|".join(f"(?i:{pattern})" for pattern in patterns))
                matched = tf.gather(runs, tf.where(hits)[:, 0])
                matches.append(tf.pad(matched, [[0, 0], [0, 1]], constant_values=owner))
        return matches

    def _requested(self, keys: Tensor, fits: Tensor, extra: Tensors) -> Tensor:
        rows = tf.range(tf.shape(keys)[0])[:, None, None, None]
        queries = scoped(scoped(keys[..., None], tf.range(len(self.lists))), rows)
        return tf.where((find_in_tensor(extra["keys"], queries) > 0) & fits[..., None])


def _tag_longest(matches: Tensor, shape: list[Tensor], longest: Tensor) -> Tensor:
    """Accept every match that outranks all it overlaps, drop what those overlap, and repeat."""
    _, width, lists = shape
    size = tf.reduce_prod(shape)
    row, start, further, owner = tf.unstack(matches, 4, axis=1)
    # The cells of the result that each match covers. Its last cell is repeated as padding.
    steps = tf.minimum(tf.range(longest), further[:, None])
    cells = ((row * width + start)[:, None] + steps) * lists + owner[:, None]
    tags = tf.where(steps > 0, INSIDE, BEGIN)

    def accept(ranks: Tensor, result: Tensor) -> tuple[Tensor, Tensor]:
        best = tf.math.unsorted_segment_max(ranks[:, None] + tf.zeros_like(cells), cells, size)
        won = tf.equal(tf.reduce_max(tf.gather(best, cells), 1), ranks) & (ranks > 0)
        result = tf.maximum(
            result, tf.math.unsorted_segment_max(tf.where(won[:, None], tags, 0), cells, size)
        )
        return tf.where(tf.reduce_max(tf.gather(result, cells), 1) > 0, 0, ranks), result

    _, result = tf.while_loop(
        lambda ranks, _: tf.reduce_any(ranks > 0),
        accept,
        ((further + 1) * width - start, tf.zeros([size], tf.int32)),
        shape_invariants=(tf.TensorShape([None]), tf.TensorShape([None])),
    )
    return tf.reshape(result, shape)


def readable_tags(tags: Sequence[Sequence[int]], names: Sequence[str]) -> list[str]:
    """One utterance's `[words, lists]` tags as the paper writes them: `b-businessname__b-cuisinestyle`."""
    prefixes = {BEGIN: "b", INSIDE: "i"}
    return [
        "__".join(f"{prefixes[tag]}-{name}" for name, tag in sorted(zip(names, word, strict=True)) if tag)
        or "o"
        for word in tags
    ]
