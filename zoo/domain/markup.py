"""Phrases with their slots marked inside: `[text](slot)` and `{slot}`."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from zoo.domain.sources import excerpt, refusal
from zoo.domain.types import Phrase, Place, Span

_PLAIN = r"(?:\\.|[^\\\[\]{}])"
_NAME = r"(?:\\.|[^\\\[\]{}()])"
_MARK = re.compile(
    rf"\[(?P<text>{_PLAIN}++)\]\((?P<slot>{_NAME}++)\)|\{{(?P<blank>{_PLAIN}++)\}}|(?P<plain>{_PLAIN}++|\\)",
    re.DOTALL,
)


class Piece(NamedTuple):
    """A run of a phrase's text, and the slot that it fills, if any."""

    text: str
    slot: str = ""
    is_blank: bool = False


def blank(slot: str) -> Piece:
    return Piece(f"{{{slot}}}", slot, is_blank=True)


def join(pieces: Iterable[Piece], intent: str | None, place: Place) -> Phrase:
    text, spans = "", []
    for piece in pieces:
        if piece.slot:
            spans.append(Span(piece.slot, len(text), len(text) + len(piece.text), piece.is_blank))
        text += piece.text
    return Phrase(text, intent, tuple(spans), place)


def parse(marked: str, intent: str | None, place: Place) -> Phrase:
    pieces, position = [], 0
    while position < len(marked):
        match = _MARK.match(marked, position)
        name = _unescape(match["slot"] or match["blank"] or "").strip() if match else ""
        if not match or not (name or match["plain"]):
            raise refusal(
                place,
                f"cannot read the slot at {excerpt(marked[position:])}. Write [text](slot) or {{slot}}, "
                "or put a backslash before a literal bracket.",
            )
        pieces.append(
            blank(name) if match["blank"] else Piece(_unescape(match["text"] or match["plain"]), name)
        )
        position = match.end()
    return join(pieces, intent, place)


def render(phrase: Phrase) -> str:
    marked, position = "", 0
    for span in phrase.spans:
        name = re.sub(r"[\\\[\]{}()]", r"\\\g<0>", span.slot)
        marked += _escape(phrase.text[position : span.start])
        marked += f"{{{name}}}" if span.blank else f"[{_escape(phrase.text[span.start : span.end])}]({name})"
        position = span.end
    return marked + _escape(phrase.text[position:])


def _escape(text: str) -> str:
    return re.sub(r"[\\\[\]{}]", r"\\\g<0>", text)


def _unescape(text: str) -> str:
    return re.sub(r"\\([\\\[\]{}()])", r"\1", text)
