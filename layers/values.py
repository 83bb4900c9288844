"""Resolve a slot's text to the canonical value of its type's list."""

import unicodedata
from collections.abc import Sequence
from typing import Any

import numpy as np
import tensorflow as tf

from zoo.layers.base import Layer, Tensor, Tensors
from zoo.layers.lookup import Table, find_ranges, fingerprint, ranges, scoped
from zoo.layers.words import phrase_keys, strings, text_keys

Entry = Sequence[Any]
"""A canonical value, its synonyms and its identifier."""


class ValueLookup(Layer):
    """Looks spans up in their own type's list, so that types can share a synonym.

    Takes `text`, `key`, `type` and `row`, each `[spans]`. Returns `value` (the text, if unlisted),
    `id` and `listed`. Case and accents count only where they tell two entries apart. Beyond that
    a canonical value beats another's synonym, and the first entry beats later ones.
    """

    def __init__(self, entries: Sequence[Sequence[Entry]], **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self._keep(entries=entries)
        flat = [entry for listed in entries for entry in listed]
        self._values = np.array(["", *(entry[0] for entry in flat)], object)
        self._ids = np.array(["", *(entry[2] for entry in flat)] if any(e[2] for e in flat) else [""], object)
        forms = [*self._values[1:], *(synonym for entry in flat for synonym in entry[1])]
        numbers = np.arange(len(flat))
        numbers = np.append(numbers, np.repeat(numbers, [len(entry[1]) for entry in flat]))
        types = np.repeat(np.arange(len(entries)), [len(listed) for listed in entries])[numbers]
        keys = scoped(phrase_keys(forms)[0], types).numpy()
        self._by_words = Table(keys, numbers + 1)

        _, group, sizes = np.unique(keys, return_inverse=True, return_counts=True)
        alike = np.flatnonzero(sizes[group] > 1)
        spellings = [unicodedata.normalize(form, forms[i]) for i in alike for form in ("NFC", "NFD")]
        alike = np.repeat(alike, 2)
        exact, caseless = _spelling_keys(strings(spellings), types[alike])
        self._by_spelling = Table(np.append(exact, caseless), np.tile(numbers[alike] + 1, 2))
        self.built = True

    def call(self, spans: Tensors, extra: Tensors | None = None) -> Tensors:
        key = scoped(spans["key"], spans["type"])
        exact, caseless = tf.unstack(
            self._by_spelling(tf.stack(_spelling_keys(spans["text"], spans["type"]))), 2
        )
        number = tf.where(exact > 0, exact, tf.where(caseless > 0, caseless, self._by_words(key)))
        listed = number > 0
        value = tf.where(listed, tf.gather(self._values, number), spans["text"])
        if extra is not None:
            typed, _ = text_keys(spans["text"])
            # A value that the request gave, and that was typed just so, is no slip for a listed one.
            given = tf.where(listed & tf.equal(typed, spans["key"]), 0, _given(typed, spans, extra))
            value = tf.where(given > 0, tf.gather(tf.concat([[""], extra["texts"]], 0), given), value)
            number, listed = tf.where(given > 0, 0, number), listed | (given > 0)
        return {
            "value": value,
            "id": tf.gather(self._ids, tf.minimum(number, len(self._ids) - 1)),
            "listed": listed,
        }


def _given(keys: Tensor, spans: Tensors, extra: Tensors) -> Tensor:
    """Each span's position among the request's values for its type, plus 1, or 0."""
    entry, span = ranges(*find_ranges(extra["keys"], scoped(keys, tf.gather(extra["sets"], spans["row"]))))
    pairs = tf.stack([tf.gather(extra["names"], entry), tf.cast(tf.gather(spans["type"], span), tf.int32)], 1)
    own = tf.where(tf.gather_nd(extra["types_named"], pairs), span, -1)
    first = tf.math.unsorted_segment_min(entry + 1, own, tf.size(keys))
    return tf.where(first <= tf.size(extra["keys"]), first, 0)


def _spelling_keys(texts: Tensor, types: Tensor) -> tuple[Tensor, Tensor]:
    caseless = scoped(fingerprint(tf.strings.lower(texts, encoding="utf-8")), types)
    return scoped(fingerprint(texts), types), scoped(caseless, 1)
