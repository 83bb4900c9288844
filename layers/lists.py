"""Find list values among the words (Natarajan et al. 2020, section 2.1)."""

from collections.abc import Sequence
from typing import Any, NamedTuple, TypeAlias

import numpy as np
import tensorflow as tf

from zoo.core.parse import MAX_WORDS
from zoo.layers.base import Layer, Tensor, Tensors
from zoo.layers.lookup import LAST_KEY, POSITION_FACTORS, find_ranges, ranges, scoped
from zoo.layers.words import phrase_keys

OUTSIDE, BEGIN, INSIDE = 0, 1, 2
MAX_PATTERN_WORDS = 16
MAX_REQUESTED_MATCHES = 512
"""In one text. Past it, the shortest matches of a request's own values are passed over."""

Matches: TypeAlias = tuple[Tensor, Tensor]
"""Each match's (batch row, first word, further words), and its list."""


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
        self._keys = np.append(keys[new], LAST_KEY)
        self._owners = np.append(owners[new], 0).astype(np.int32)
        self._longest = max(longest, MAX_PATTERN_WORDS if any(patterns) else 1)
        self.built = True

    def call(self, words: Tensors, extra: Tensors | None = None) -> Tensor:
        """`extra` adds phrases for single rows of the batch: see `RequestContext`."""
        batch, width = tf.unstack(tf.shape(words["keys"]))
        runs = _Runs.of(words["keys"], self._longest)
        entry, run = ranges(*find_ranges(tf.constant(self._keys), runs.keys))
        matches = [(tf.gather(runs.places, run), tf.gather(self._owners, entry))]
        if any(self.patterns):
            matches += self._patterned(words, runs.places)
        if extra is not None:
            matches.append(_requested(words.get("typed_keys", words["keys"]), extra))
        places, owners = (tf.concat(part, 0) for part in zip(*matches, strict=True))
        tags = _tag_longest(places, owners, [batch, width, len(self.lists)])
        return tf.ensure_shape(tags, [None, None, len(self.lists)])

    def _patterned(self, words: Tensors, places: Tensor) -> list[Matches]:
        if self._longest > MAX_PATTERN_WORDS:
            places = _rows_where(places, places[:, 2] < MAX_PATTERN_WORDS)
        row, first, further = tf.unstack(places, 3, axis=1)
        starts = tf.gather_nd(words["starts"], tf.stack([row, first], 1))
        ends = tf.gather_nd(words["ends"], tf.stack([row, first + further], 1))
        texts = tf.strings.substr(tf.gather(words["text"], row), starts, ends - starts)
        owners: dict[str, list[int]] = {}
        for owner, patterns in enumerate(self.patterns):
            if patterns:
                owners.setdefault("|".join(f"(?i:{pattern})" for pattern in patterns), []).append(owner)
        matches = []
        for expression, sharing in owners.items():
            matched = _rows_where(places, tf.strings.regex_full_match(texts, expression))
            matches += [(matched, tf.fill(tf.shape(matched)[:1], owner)) for owner in sharing]
        return matches


class _Runs(NamedTuple):
    """Runs of words: the key of each, and its (batch row, first word, further words)."""

    keys: Tensor
    places: Tensor

    @classmethod
    def of(cls, word_keys: Tensor, longest: Tensor) -> "_Runs":
        width = tf.shape(word_keys)[1]
        steps = tf.range(tf.minimum(longest, width))
        # Element [b, i, n] describes the n + 1 words that start at word i.
        runs = tf.gather(tf.concat([word_keys, 0 * word_keys], 1), tf.range(width)[:, None] + steps, axis=1)
        places = tf.cast(tf.where(runs), tf.int32)
        return cls(tf.gather_nd(tf.cumsum(runs * tf.gather(POSITION_FACTORS, steps), axis=2), places), places)


def _rows_where(values: Tensor, wanted: Tensor) -> Tensor:
    return tf.gather_nd(values, tf.where(wanted))


def _requested(word_keys: Tensor, extra: Tensors) -> Matches:
    runs = _Runs.of(word_keys, extra["longest"])
    starts, limits = find_ranges(
        extra["keys"], scoped(runs.keys, tf.gather(extra["sets"], runs.places[:, 0]))
    )
    # Row by row and longest first, take the runs that were given until the row has its fill.
    given = tf.where(limits > starts)[:, 0]
    row, _, further = tf.unstack(tf.gather(runs.places, given), 3, axis=1)
    order = tf.math.top_k(further - row * MAX_WORDS, tf.size(row)).indices
    given, row = tf.gather(given, order), tf.gather(row, order)
    before = tf.cumsum(tf.gather(limits - starts, given), exclusive=True)
    before -= tf.gather(tf.math.segment_min(before, row), row)
    given = _rows_where(given, before < MAX_REQUESTED_MATCHES)

    entry, run = ranges(tf.gather(starts, given), tf.gather(limits, given))
    named = tf.gather(extra["types_named"], tf.gather(extra["names"], entry))
    match, owner = tf.unstack(tf.cast(tf.where(named), tf.int32), 2, axis=1)
    return tf.gather(runs.places, tf.gather(given, tf.gather(run, match))), owner


def _tag_longest(places: Tensor, owners: Tensor, shape: list[Tensor]) -> Tensor:
    """Accept every match that outranks all it overlaps, drop what those overlap, and repeat."""
    batch, width, lists = shape
    row, first, further = tf.unstack(places, 3, axis=1)
    # One element for each word of each match. `cell` numbers the cells of the result that any covers.
    step, match = ranges(0, further + 1)
    cells, cell = tf.unique(tf.gather((row * width + first) * lists + owners, match) + step * lists)
    size, count = tf.size(cells), tf.size(row)
    tags = tf.minimum(step + BEGIN, INSIDE)

    def by_cell(values: Tensor) -> Tensor:
        return tf.math.unsorted_segment_max(values, cell, size)

    def by_match(values: Tensor) -> Tensor:
        return tf.gather(tf.math.unsorted_segment_max(tf.gather(values, cell), match, count), match)

    def accept(ranks: Tensor, result: Tensor) -> tuple[Tensor, Tensor]:
        won = tf.equal(by_match(by_cell(ranks)), ranks) & (ranks > 0)
        result = tf.maximum(result, by_cell(tf.where(won, tags, 0)))
        return tf.where(by_match(result) > 0, 0, ranks), result

    _, result = tf.while_loop(
        lambda ranks, _: tf.reduce_max(ranks) > 0,
        accept,
        (tf.gather((further + 1) * width - first, match), tf.zeros_like(cells)),
        shape_invariants=(tf.TensorShape([None]), tf.TensorShape([None])),
    )
    return tf.reshape(tf.math.unsorted_segment_sum(result, cells, batch * width * lists), shape)


def readable_tags(tags: Sequence[Sequence[int]], names: Sequence[str]) -> list[str]:
    """One utterance's `[words, lists]` tags as the paper writes them: `b-businessname__b-cuisinestyle`."""
    prefixes = {BEGIN: "b", INSIDE: "i"}
    return [
        "__".join(f"{prefixes[tag]}-{name}" for name, tag in sorted(zip(names, word, strict=True)) if tag)
        or "o"
        for word in tags
    ]
