"""Phrases with their slots marked inside: `[text](slot)` and `{slot}`."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from zoo.domain.sources import Refusal, excerpt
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


def join(pieces: Iterable[Piece], intent: str | None, place: Place | None) -> Phrase:
    text, spans = "", []
    for piece in pieces:
        if piece.slot:
            spans.append(Span(piece.slot, len(text), len(text) + len(piece.text), piece.is_blank))
        text += piece.text
    return Phrase(text, intent, tuple(spans), place)


def split(phrase: Phrase) -> list[Piece]:
    pieces, position = [], 0
    for span in phrase.spans:
        pieces.append(Piece(phrase.text[position : span.start]))
        pieces.append(Piece(phrase.text[span.start : span.end], span.slot, span.blank))
        position = span.end
    return [*pieces, Piece(phrase.text[position:])]


def parse(marked: str, intent: str | None, place: Place) -> Phrase:
    pieces, position = [], 0
    while position < len(marked):
        match = _MARK.match(marked, position)
        name = _unescape(match["slot"] or match["blank"] or "").strip() if match else ""
        if not match or not (name or match["plain"]):
            raise Refusal(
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
    return "".join(map(_render, split(phrase)))


def _render(piece: Piece) -> str:
    name = re.sub(r"[\\\[\]{}()]", r"\\\g<0>", piece.slot)
    if piece.is_blank:
        return f"{{{name}}}"
    return f"[{_escape(piece.text)}]({name})" if name else _escape(piece.text)


def _escape(text: str) -> str:
    return re.sub(r"[\\\[\]{}]", r"\\\g<0>", text)


def _unescape(text: str) -> str:
    return re.sub(r"\\([\\\[\]{}()])", r"\1", text)
