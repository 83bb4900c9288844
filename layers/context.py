"""Read what a request says beside its text."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
import tensorflow as tf

from zoo.layers.base import Layer, Tensor, Tensors
from zoo.layers.lookup import fingerprint, scoped
from zoo.layers.words import name_table, text_keys

MAX_LINES = 1_280_000
"""In a batch's `values`, or its `intents`. Rows that are the same count once."""
SAFE_LINES = 20_000
"""A row with no more than these is never refused, whatever it is batched with."""
_BYTES_AT_ONCE = 2**18
_LONGEST_QUOTE = 200


class RequestContext(Layer):
    """Takes `intents`, `expected_slot` and `values`, each `[batch]` strings, empty if not wanted.

    `intents` has an allowed intent on each line. `values` has `name<TAB>value` on each line, where
    the name is a slot's or a type's. Returns `allowed` `[batch, intents]`, `expected`
    `[batch, slots]` and `error` `[batch]`, which names anything unknown; and the extra values for
    `ListMatcher` and `ValueLookup`. Rows with the same values share a number in `sets`, `[batch]`. Each
    value has an element of `keys` (sorted, and scoped by set), `texts` and `names`, which is a row of
    `types_named`. `longest` is the most words in any.
    """

    def __init__(
        self,
        intents: Sequence[str],
        slots: Sequence[str],
        types: Sequence[str],
        slot_types: Sequence[int],
        **kwargs: Any,
    ) -> None:
        super().__init__(**kwargs)
        self._keep(intents=intents, slots=slots, types=types, slot_types=slot_types)
        names = list(dict.fromkeys([*slots, *types]))
        self._intent_numbers, self._name_numbers = name_table(intents), name_table(names)
        self._types_named = np.zeros((len(names) + 1, len(types)), bool)
        for name, kind in (
            *zip(slots, slot_types, strict=True),
            *((name, n) for n, name in enumerate(types)),
        ):
            self._types_named[names.index(name) + 1, kind] = True
        self.built = True

    def call(self, request: Tensors) -> Tensors:
        request = {
            name: tf.strings.unicode_transcode(text, "UTF-8", "UTF-8") for name, text in request.items()
        }
        intents, values = _Lines.of(request["intents"]), _Lines.of(request["values"])
        numbers = self._intent_numbers(fingerprint(intents.lines))
        choices = len(self.intents) + 1
        counts = tf.math.unsorted_segment_sum(
            tf.ones_like(numbers), intents.owners * choices + numbers, intents.count * choices
        )
        named = tf.gather(tf.reshape(counts, [-1, choices])[:, 1:] > 0, intents.sets)

        slot = request["expected_slot"]
        expected = tf.equal(slot[:, None], tf.constant(list(self.slots), tf.string))

        names = tf.strings.regex_replace(values.lines, r"\t.*", "")
        kinds = self._name_numbers(fingerprint(names))

        errors = [
            intents.error("intents"),
            values.error("values"),
            _unknown("intent", intents.pick(intents.lines, tf.equal(numbers, 0)), self.intents),
            _unknown(
                "slot",
                tf.where(tf.reduce_any(expected, 1) | tf.equal(slot, ""), "", _quoted(slot)),
                self.slots,
            ),
            _unknown("slot or type", values.pick(names, tf.equal(kinds, 0)), [*self.slots, *self.types]),
        ]
        return {
            "allowed": named | ~tf.reduce_any(named, 1, keepdims=True),
            "expected": expected,
            "error": tf.strings.strip(tf.strings.join(errors)),
            "sets": values.sets,
            "types_named": tf.constant(self._types_named),
            **_extra_values(values, kinds),
        }


class _Lines(NamedTuple):
    """The non-empty lines of a batch, which usually repeats one user's set of them on every row."""

    lines: Tensor
    owners: Tensor
    """Each line's set."""
    sets: Tensor
    """Each row's set."""
    count: Tensor
    refused: Tensor
    """For each set, whether its lines were left out."""

    @classmethod
    def of(cls, texts: Tensor) -> "_Lines":
        distinct, sets = tf.unique(texts)
        sizes = tf.strings.length(tf.strings.regex_replace(distinct, r"[^\r\n]+[\r\n]*|[\r\n]+", "."))
        refused = (sizes > SAFE_LINES) & (tf.reduce_sum(sizes) > MAX_LINES)
        lines = tf.raw_ops.StringSplit(
            input=tf.where(refused, "", distinct), delimiter="\r\n", skip_empty=True
        )
        return cls(lines.values, tf.cast(lines.indices[:, 0], tf.int32), sets, tf.size(distinct), refused)

    def pick(self, names: Tensor, wanted: Tensor) -> Tensor:
        """For each row, the quoted name on its last wanted line, or ""."""
        numbers = tf.where(wanted, tf.range(tf.size(names)) + 1, 0)
        last = tf.maximum(tf.math.unsorted_segment_max(numbers, self.owners, self.count), 0)
        quoted = _quoted(tf.gather(tf.concat([[""], names], 0), last))
        return tf.gather(tf.where(last > 0, quoted, ""), self.sets)

    def error(self, name: str) -> Tensor:
        message = (
            f"The batch has more than {MAX_LINES:,} {name}. Send at most {SAFE_LINES:,} with each text. "
        )
        return tf.gather(tf.where(self.refused, message, ""), self.sets)


def _extra_values(values: _Lines, names: Tensor) -> Tensors:
    texts = tf.strings.strip(tf.strings.regex_replace(values.lines, r"^[^\t]*\t?", ""))
    keys, longest = _keys_in_parts(texts)
    keys = scoped(keys, values.owners)
    distinct, repeats = tf.unique(scoped(keys, names))
    firsts = tf.math.unsorted_segment_min(tf.range(tf.size(keys)), repeats, tf.size(distinct))
    ascending = tf.math.top_k(tf.bitwise.invert(tf.gather(keys, firsts)), tf.size(firsts)).indices  # stable
    order = tf.gather(firsts, ascending)
    columns = {"keys": keys, "texts": texts, "names": names}
    return {name: tf.gather(column, order) for name, column in columns.items()} | {"longest": longest}


def _keys_in_parts(texts: Tensor) -> tuple[Tensor, Tensor]:
    """The texts' keys and the most words in any. Splitting takes a hundred times a text's size in memory."""
    offsets = tf.cumsum(tf.strings.length(texts), exclusive=True)

    def extend(keys: Tensor, longest: Tensor) -> tuple[Tensor, Tensor]:
        start = tf.size(keys)
        limit = tf.searchsorted(offsets, [offsets[start] + _BYTES_AT_ONCE])[0]
        more, counts = text_keys(texts[start:limit])
        return tf.concat([keys, more], 0), tf.maximum(longest, tf.reduce_max(counts))

    keys, longest = tf.while_loop(
        lambda keys, _: tf.size(keys) < tf.size(offsets),
        extend,
        (tf.zeros([0], tf.int64), tf.constant(1)),
        shape_invariants=(tf.TensorShape([None]), tf.TensorShape([])),
        parallel_iterations=1,
    )
    return keys, longest


def _quoted(names: Tensor) -> Tensor:
    return tf.strings.join(['"', tf.strings.substr(names, 0, _LONGEST_QUOTE, unit="UTF8_CHAR"), '"'])


def _unknown(kind: str, quoted: Tensor, known: Sequence[str]) -> Tensor:
    """For each row that has a quoted name, a message about it."""
    message = tf.strings.join([f"The model has no {kind} ", quoted, f". {_choices(known)} "])
    return tf.where(tf.equal(quoted, ""), "", message)


def _choices(names: Sequence[str]) -> str:
    return f"It has: {', '.join(sorted(set(names) - {''})) or 'none'}."
