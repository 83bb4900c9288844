"""The samples and patterns that a type takes from the built-in types."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from random import Random

from zoo import builtins
from zoo.domain.types import Domain, Phrase


def builtin_samples(domain: Domain, name: str, annotated: Sequence[str]) -> Sequence[str]:
    """A range is one value, unless an intent has two slots to hold its ends."""
    if not (kind := _kind(domain, name, annotated)):
        return ()
    counts = (
        sum(domain.types[other].builtin == kind for other in intent.slots.values())
        for intent in domain.intents.values()
    )
    return builtins.samples(kind, domain.language, ranges=max(counts, default=0) < 2)


def builtin_patterns(domain: Domain, name: str, annotated: Sequence[str]) -> Sequence[str]:
    kind = _kind(domain, name, annotated)
    return builtins.patterns(kind) if kind else ()


def with_short_range(phrase: Phrase, domain: Domain, random: Random) -> Phrase:
    """Now and then, "from {start} to {end}" becomes "from june 4 to 9" or "from june 4-9"."""
    types = domain.intents[phrase.intent].slots if phrase.intent else {}
    for index, (first, second) in enumerate(pairwise(phrase.spans if types else ())):
        kind, other = (domain.types[types[span.slot]].builtin for span in (first, second))
        joiner = phrase.text[first.end : second.start]
        ends = builtins.range_ends(kind, joiner, domain.language) if kind and kind == other else ()
        if ends and random.random() < 0.3:
            (start, end), joiner = random.choice(ends), random.choice((joiner, "-", "-", " - "))
            text = phrase.text[: first.start] + start + joiner + end
            shift = len(text) - second.end
            spans = (
                *phrase.spans[:index],
                first._replace(end=first.start + len(start)),
                second._replace(start=len(text) - len(end), end=len(text)),
                *(s._replace(start=s.start + shift, end=s.end + shift) for s in phrase.spans[index + 2 :]),
            )
            return replace(phrase, text=text + phrase.text[second.end :], spans=spans)
    return phrase


def _kind(domain: Domain, name: str, annotated: Sequence[str]) -> builtins.Builtin | None:
    """An open list of phone numbers or addresses learns from that type too, but is not resolved by it."""
    own = domain.types[name]
    if own.builtin or own.closed or own.free_text or own.patterns:
        return own.builtin
    return builtins.lookalike([*annotated, *(value.text for value in own.values[:100])])
