"""What LUIS and CLU share: labels that count UTF-16 units, may nest, and leave out exact matches."""

from bisect import bisect_left
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import accumulate
from typing import NamedTuple

from zoo.domain.draft import Draft
from zoo.domain.readers.matching import Matcher
from zoo.domain.sources import Refusal, excerpt
from zoo.domain.summary import amount
from zoo.domain.types import Phrase, Place, Span

NONE = "None"


class Label(NamedTuple):
    slot: str
    start: int
    end: int
    place: Place


def intent_named(name: str) -> str | None:
    return None if name in (NONE, "") else name


def phrase(text: str, intent: str | None, labels: Sequence[Label], place: Place, draft: Draft) -> Phrase:
    """Of nested labels the innermost is kept, and of two on the same words the later."""
    starts = [0, *accumulate(1 + (ord(character) > 0xFFFF) for character in text)]
    spans: list[Span] = []
    longest_first = sorted(labels, key=lambda label: label.start - label.end)
    for label in reversed(longest_first):
        if not label.start <= label.end <= starts[-1]:
            where = f"the label {excerpt(label.slot)} is not within its text of {starts[-1]} characters."
            raise Refusal(label.place, f"{where} Mend its offsets.")
        span = Span(label.slot, bisect_left(starts, label.start), bisect_left(starts, label.end))
        if not any(other.start < span.end and span.start < other.end for other in spans):
            spans.append(span)
        else:
            message = f"left out labels of {excerpt(label.slot)} that hold or overlap another."
            draft.report_once(label.place, f"{message} Of nested entities the innermost is kept.")
    return Phrase(text, intent, tuple(spans) if intent else (), place)


def add_phrases(phrases: Sequence[Phrase], matched: Iterable[str], place: Place, draft: Draft) -> None:
    """`matched` are the entities that the engine finds by a list, regex or prebuilt type alone."""
    types = {name: draft.types[draft.slots.get(name, name)] for name in matched}
    matcher = Matcher(types, draft.language or "en")
    count = 0
    for one in phrases:
        found = matcher.find(one) if one.intent else []
        draft.add_phrase(replace(one, spans=(*one.spans, *found)))
        count += len(found)
    if count:
        message = "of list, regex or prebuilt entities, which an export leaves unlabelled"
        draft.report(place, f"labelled {amount(count, 'value')} {message}. See them with zoo convert.")
    used = {span.slot for phrase in draft.phrases for span in phrase.spans}
    for name in sorted(name for name, type_ in types.items() if type_.builtin and name not in used):
        draft.report(place, f"no utterance has a value of {excerpt(name)}, so it is not learned. Add some.")
