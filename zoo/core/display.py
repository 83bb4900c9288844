"""Show users' text without letting it steer a terminal or reorder a page."""

import json
import re
from collections.abc import Iterable, Iterator
from typing import Protocol, TypeVar

# Control characters, line separators, direction overrides and lone surrogates.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


class Stretch(Protocol):
    """A part of a text, such as a parse's slot or a phrase's span."""

    @property
    def start(self) -> int: ...
    @property
    def end(self) -> int: ...


S = TypeVar("S", bound=Stretch)


def printable(text: str) -> str:
    return _UNPRINTABLE.sub(lambda character: ascii(character[0])[1:-1], text)


def json_line(value: object) -> str:
    """JSON that leaves every script readable, and is one line by any definition of a line."""
    return _UNPRINTABLE.sub(lambda found: f"\\u{ord(found[0]):04x}", json.dumps(value, ensure_ascii=False))


def pieces(text: str, spans: Iterable[S]) -> Iterator[tuple[str, S | None]]:
    """The text in printable pieces, each with the slot that it is, if any."""
    position = 0
    for span in spans:
        yield printable(text[position : span.start]), None
        yield printable(text[span.start : span.end]), span
        position = span.end
    yield printable(text[position:]), None


def figure(value: float | None) -> str:
    return "–" if value is None else f"{value:.1f}"
