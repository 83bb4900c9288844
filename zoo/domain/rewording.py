"""Small changes of wording that keep a phrase's labels, so that a model does not learn positions."""

import re
from collections.abc import Collection
from dataclasses import replace
from itertools import pairwise
from random import Random

from zoo.core.cues import cues_of
from zoo.domain.types import Phrase, Span

# In English, German, French and Spanish.
_PREPOSITION = re.compile(
    r"(?<!\S)(from|to|in|at|on|for|by|with|near|until|von|nach|um|bis|für|mit|depuis|vers|pour|desde|para) $",
    re.IGNORECASE,
)


def reworded(phrase: Phrase, language: str, chance: float, random: Random) -> Phrase:
    """By chance, swap two neighbouring parts, hesitate before a value, and add filler words at either end."""
    if random.random() < 2 * chance:
        phrase = _swapped(phrase, random)
    cues = cues_of(language)
    if not cues.openings or not phrase.text.strip():
        return phrase
    if cues.hesitations and phrase.spans and random.random() < chance / 4:
        phrase = _hesitating(phrase, random.choice(phrase.spans), random.choice(cues.hesitations.split("|")))
    body, space = phrase.text.rstrip("?.! 。！？"), " " * cues.spaced
    if random.random() < chance and all(span.end <= len(body) for span in phrase.spans):
        phrase = replace(phrase, text=body + space + random.choice(cues.closings.split("|")))
    if random.random() < chance:
        phrase = prefixed(phrase, random.choice(cues.openings.split("|")) + space)
    return phrase


def prefixed(phrase: Phrase, opening: str) -> Phrase:
    first = phrase.text[:1].lower() if phrase.text[:1].isascii() else phrase.text[:1]
    return _inserted(replace(phrase, text=first + phrase.text[1:]), 0, opening)


def lengthened(phrase: Phrase, series: Collection[str], language: str, random: Random) -> Phrase:
    """Put further blanks before a slot that takes a series: "add milk" becomes "add _, _ milk"."""
    if not (spans := [span for span in phrase.spans if span.slot in series]):
        return phrase
    first, gap = spans[0], random.choice((" ", ", ") if cues_of(language).spaced else ("", "、"))
    blank = Span(first.slot, first.start, first.start + 1, blank=True)
    for _ in range(random.randint(1, 2)):
        phrase = _inserted(phrase, first.start, f"_{gap}")
        phrase = replace(phrase, spans=tuple(sorted([*phrase.spans, blank], key=lambda span: span.start)))
    return phrase


def _hesitating(phrase: Phrase, before: Span, sound: str) -> Phrase:
    follows_space = phrase.text[: before.start].endswith(" ")
    return _inserted(phrase, before.start, f"{sound} ") if follows_space else phrase


def _inserted(phrase: Phrase, place: int, text: str) -> Phrase:
    spans = tuple(_moved(span, len(text) * (span.start >= place)) for span in phrase.spans)
    return replace(phrase, text=phrase.text[:place] + text + phrase.text[place:], spans=spans)


def _swapped(phrase: Phrase, random: Random) -> Phrase:
    """Turns "from Oslo to Rome" into "to Rome from Oslo"."""
    text, pairs = phrase.text, []
    for (before, one), (_, other) in pairwise(pairwise((Span("", 0, 0), *phrase.spans))):
        first = _PREPOSITION.search(text, before.end, one.start)
        if first and one.slot != other.slot and _PREPOSITION.fullmatch(text, one.end + 1, other.start):
            pairs.append((first.start(), one, other))
    if not pairs:
        return phrase
    start, one, other = random.choice(pairs)
    text = f"{text[:start]}{text[one.end + 1 : other.end]} {text[start : one.end]}{text[other.end :]}"
    moved = {one: _moved(other, start - one.end - 1), other: _moved(one, other.end - one.end)}
    return replace(phrase, text=text, spans=tuple(moved.get(span, span) for span in phrase.spans))


def _moved(span: Span, by: int) -> Span:
    return span._replace(start=span.start + by, end=span.end + by)
