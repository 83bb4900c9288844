"""Read what a request says beside its text."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import tensorflow as tf

from zoo.layers.base import Layer, Tensor, Tensors
from zoo.layers.lookup import fingerprint, phrase_key, scoped
from zoo.layers.words import name_table, split_words


class RequestContext(Layer):
    """Takes `intents`, `expected_slot` and `values`, each `[batch]` strings, empty if not wanted.

    `intents` has an allowed intent on each line. `values` has `name<TAB>value` on each line, where
    the name is a slot's or a type's. Returns `allowed` `[batch, intents]`, `expected`
    `[batch, slots]` and `error` `[batch]`, which names anything unknown; and the extra values for
    `ListMatcher` and `ValueLookup`: flat `keys` and `texts`, and the `longest` one's word count.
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
        batch = tf.size(request["intents"])

        intents, intent_rows = _lines(request["intents"])
        numbers = self._intent_numbers(fingerprint(intents))
        named = (
            tf.math.unsorted_segment_sum(tf.one_hot(numbers - 1, len(self.intents)), intent_rows, batch) > 0
        )

        slot = request["expected_slot"]
        expected = tf.equal(slot[:, None], tf.constant(list(self.slots), tf.string))

        lines, value_rows = _lines(request["values"])
        names = tf.strings.regex_replace(lines, r"\t.*", "")
        kinds = self._name_numbers(fingerprint(names))

        errors = [
            _unknown("intent", intents, intent_rows, tf.equal(numbers, 0), batch, self.intents),
            _unknown(
                "slot",
                slot,
                tf.range(batch),
                tf.not_equal(slot, "") & ~tf.reduce_any(expected, 1),
                batch,
                self.slots,
            ),
            _unknown(
                "slot or type", names, value_rows, tf.equal(kinds, 0), batch, [*self.slots, *self.types]
            ),
        ]
        return {
            "allowed": named | ~tf.reduce_any(named, 1, keepdims=True),
            "expected": expected,
            "error": tf.strings.strip(tf.strings.join(errors)),
            **self._extra_values(lines, value_rows, kinds),
        }

    def _extra_values(self, lines: Tensor, rows: Tensor, kinds: Tensor) -> Tensors:
        # A batch usually repeats one user's values on every row, so split each only once.
        distinct, repeats = tf.unique(lines)
        words = split_words(tf.strings.strip(tf.strings.regex_replace(distinct, r"^[^\t]*\t?", "")))
        line, kind = tf.unstack(tf.where(tf.gather(self._types_named, kinds)), 2, axis=1)
        value = tf.gather(repeats, line)
        return {
            "keys": scoped(scoped(tf.gather(phrase_key(words["keys"]), value), kind), tf.gather(rows, line)),
            "texts": tf.gather(words["text"], value),
            "longest": tf.shape(words["keys"])[1],
        }


def _lines(texts: Tensor) -> tuple[Tensor, Tensor]:
    """All the non-empty lines of a batch, and the row of each."""
    lines = tf.raw_ops.StringSplit(input=texts, delimiter="\r\n", skip_empty=True)
    return lines.values, lines.indices[:, 0]


def _unknown(
    kind: str, names: Tensor, rows: Tensor, unknown: Tensor, batch: Tensor, known: Sequence[str]
) -> Tensor:
    """For each row, a message about one of its unknown names, or ""."""
    culprit = tf.math.unsorted_segment_max(tf.where(unknown, tf.range(tf.size(names)) + 1, 0), rows, batch)
    name = tf.gather(tf.concat([[""], names], 0), tf.maximum(culprit, 0))
    message = tf.strings.join([f'The model has no {kind} "', name, f'". {_choices(known)} '])
    return tf.where(culprit > 0, message, "")


def _choices(names: Sequence[str]) -> str:
    return f"It has: {', '.join(sorted(set(names) - {''})) or 'none'}."
