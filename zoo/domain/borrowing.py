"""Which of the other intents' slots an intent may have too, although none of its phrases shows them."""

import re
from collections import defaultdict
from collections.abc import Iterator

from zoo.domain.builtin_hints import builtin_samples
from zoo.domain.grammar import annotated_values, wording
from zoo.domain.patterns import word_spans
from zoo.domain.types import Domain, Intent

_ENOUGH_PHRASES = 30  # so many would have shown a slot that the intent takes
_MOST_VALUES = 500  # of each list
_LONGEST_VALUE = 4  # in words

Words = tuple[str, ...]
Slot = tuple[str, str]
"""A name and a type."""


def borrowable_slots(domain: Domain) -> dict[str, set[Slot]]:
    """For each intent, the slots whose values it has no other use for.

    "Cancel my alarm" can borrow a date from "set an alarm for tomorrow". "Events in Oslo" cannot borrow
    a destination, since its own slot holds cities, nor "how is the traffic" the obstacle "traffic".
    """
    borrowers = {
        name: intent
        for name, intent in domain.intents.items()
        if domain.share_slots and len(intent.phrases) < _ENOUGH_PHRASES and not domain.has_free_text(intent)
    }
    if not borrowers:
        return {}
    typical, known = _values(domain)
    types_with = defaultdict(set)
    for kind, values in typical.items():
        for value in values:
            types_with[value].add(kind)
    rivals = {kind: {kind}.union(*(types_with[value] for value in values)) for kind, values in known.items()}
    slots = {slot for intent in domain.intents.values() for slot in intent.slots.items()}
    slots = {(name, kind) for name, kind in slots if typical[kind] and not domain.types[kind].free_text}
    borrowable = {}
    for name, intent in borrowers.items():
        taken = {rival for kind in intent.slots.values() for rival in rivals[kind]}
        taken |= {kind for run in _runs_of_wording(intent) for kind in types_with.get(run, ())}
        borrowable[name] = {
            (slot, kind) for slot, kind in slots if slot not in intent.slots and kind not in taken
        }
    return borrowable


def _values(domain: Domain) -> tuple[dict[str, set[Words]], dict[str, set[Words]]]:
    """Each type's typical values, which are the annotated ones if it has any, and all that are known."""
    typical, known = {}, {}
    for kind, annotated in annotated_values(domain).items():
        listed = [value.text for value in domain.types[kind].values[:_MOST_VALUES]]
        others = set(map(_words, (*listed, *builtin_samples(domain, kind, annotated))))
        typical[kind] = set(map(_words, set(annotated))) or others
        known[kind] = typical[kind] | others
    return typical, known


def _runs_of_wording(intent: Intent) -> Iterator[Words]:
    for words in (_words(wording(phrase)) for phrase in intent.phrases):
        for length in range(1, _LONGEST_VALUE + 1):
            yield from (words[start : start + length] for start in range(len(words)))


def _words(text: str) -> Words:
    """All numbers are alike."""
    text = re.sub(r"\d+", "0", text.casefold())
    return tuple(text[start:end] for start, end in word_spans(text))
