"""The labelled utterances that the page sends."""

from typing import Any

from zoo.core.errors import ZooError
from zoo.core.parse import MAX_CHARACTERS
from zoo.domain.types import Phrase, Span
from zoo.review.logs import one_line


def read_label(label: Any) -> Phrase:
    """From `text`, `intent` and `slots`, as in a parse. An out-of-scope phrase keeps no slots."""
    match label:
        case {"text": str(text), "intent": str() | None as intent, "slots": list(slots)}:
            if not 0 < len(text) <= MAX_CHARACTERS or text != one_line(text):
                raise ZooError(f"An utterance is one line of 1 to {MAX_CHARACTERS:,} characters.")
            if intent is None:
                return Phrase(text, None)
            spans = sorted(map(_span, slots), key=lambda span: span.start)
            edges = [0, *(edge for span in spans for edge in (span.start, span.end)), len(text)]
            if edges != sorted(edges):
                raise ZooError("The slots overlap, or lie outside the text.")
            return Phrase(text, _name(intent), tuple(spans))
    raise ZooError("A label needs a text, an intent and slots.")


def _span(slot: Any) -> Span:
    match slot:
        case {"slot": str(name), "start": int(start), "end": int(end)} if start < end:
            return Span(_name(name), start, end)
    raise ZooError("A slot needs a name, a start and a later end.")


def _name(name: str) -> str:
    if not (name := one_line(name)):
        raise ZooError("An intent or a slot has no name. Give it one.")
    return name
