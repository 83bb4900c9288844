"""Phrases with their slots marked inside: `[text](slot)`, `[text](slot=value)` and `{slot}`."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from zoo.domain.sources import Refusal, excerpt
from zoo.domain.types import Phrase, Place, Span

_PLAIN = r"(?:\\.|[^\\\[\]{}])"
_NAME = r"(?:\\.|[^\\\[\]{}()])"
_VALUED = re.compile(r"((?:\\.|[^\\=])*)=(.*)", re.DOTALL)
_MARK = re.compile(
    rf"\[(?P<text>{_PLAIN}++)\]\((?P<slot>{_NAME}++)\)|\{{(?P<blank>{_PLAIN}++)\}}|(?P<plain>{_PLAIN}++|\\)",
    re.DOTALL,
)


class Piece(NamedTuple):
    """A run of a phrase's text, and the slot that it fills, if any."""

    text: str
    slot: str = ""
    is_blank: bool = False
    value: str | None = None


def blank(slot: str) -> Piece:
    return Piece(f"{{{slot}}}", slot, is_blank=True)


def join(pieces: Iterable[Piece], intent: str | None, place: Place | None) -> Phrase:
    text, spans = "", []
    for piece in pieces:
        if piece.slot:
            spans.append(
                Span(piece.slot, len(text), len(text) + len(piece.text), piece.is_blank, piece.value)
            )
        text += piece.text
    return Phrase(text, intent, tuple(spans), place)


def split(phrase: Phrase) -> list[Piece]:
    pieces, position = [], 0
    for span in phrase.spans:
        pieces.append(Piece(phrase.text[position : span.start]))
        pieces.append(Piece(phrase.text[span.start : span.end], span.slot, span.blank, span.value))
        position = span.end
    return [*pieces, Piece(phrase.text[position:])]


def parse(marked: str, intent: str | None, place: Place, *, with_values: bool = True) -> Phrase:
    """Without `with_values`, an = is part of the slot's name."""
    pieces, position = [], 0
    while position < len(marked):
        match = _MARK.match(marked, position)
        name, value = (match["slot"] or match["blank"] or "") if match else "", None
        if match and match["slot"] and with_values and (valued := _VALUED.fullmatch(name)):
            name, value = valued[1], _unescape_name(valued[2]) or None
        name = _unescape_name(name)
        if not match or not (name or match["plain"]):
            raise Refusal(
                place,
                f"cannot read the slot at {excerpt(marked[position:])}. Write [text](slot) or {{slot}}, "
                "optional words as (words|), or a backslash before a literal bracket.",
            )
        text = _unescape(match["text"] or match["plain"] or "")
        pieces.append(blank(name) if match["blank"] else Piece(text, name, value=value))
        position = match.end()
    return join(pieces, intent, place)


def render(phrase: Phrase) -> str:
    # Round brackets are literal unless they hold a bar.
    special = r"[\\\[\]{}()]" if "|" in phrase.text else r"[\\\[\]{}]"
    return "".join(_render(piece, re.sub(special, r"\\\g<0>", piece.text)) for piece in split(phrase))


def _render(piece: Piece, text: str) -> str:
    name = _escape_name(piece.slot)
    if piece.is_blank:
        return f"{{{name}}}"
    value = "" if piece.value is None else f"={_escape_name(piece.value)}"
    return f"[{text}]({name}{value})" if name else text


def _escape_name(name: str) -> str:
    return re.sub(r"[\\\[\]{}()=|]", r"\\\g<0>", name)


def _unescape_name(name: str) -> str:
    return re.sub(r"\\([\\\[\]{}()=|])", r"\1", name).strip()


def _unescape(text: str) -> str:
    return re.sub(r"\\([\\\[\]{}()])", r"\1", text)
