"""Cut a request into runs of bounded memory. Nothing here imports TensorFlow.

A run pads every text and each of its possible clauses to the longest text, and copies each row's context.
"""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any, NamedTuple, Self

import re2

from zoo.core.cues import joiners
from zoo.core.parse import MAX_CHARACTERS, MAX_REQUESTS, MAX_SPLIT_CHARACTERS

IN_FLIGHT = 4
"""How many pieces of one request run at once, so that it uses several cores or replicas."""
_PADDED_CHARACTERS = 2048
_ROW_OVERHEAD = 8
_CONTEXT_BYTES = 1 << 20


class Size(NamedTuple):
    rows: int = 0
    longest_text: int = 0
    context_bytes: int = 0
    clauses: int = 0

    def plus(self, other: Self) -> "Size":
        longest = max(self.longest_text, other.longest_text)
        context_bytes = self.context_bytes + other.context_bytes
        return Size(self.rows + other.rows, longest, context_bytes, self.clauses + other.clauses)

    def fits(self, max_rows: int) -> bool:
        return (
            self.rows <= max_rows
            and self.clauses * self.longest_text <= _PADDED_CHARACTERS
            and self.context_bytes <= _CONTEXT_BYTES
        )


class Piece(NamedTuple):
    rows: slice
    size: Size


def split(inputs: Mapping[str, Sequence[bytes]], max_rows: int) -> list[Piece]:
    """A zoo model's rows in order, in pieces that fit one run. A row that does not fit is a piece alone."""
    context = [column for name, column in inputs.items() if name != "text"]
    pieces, start, size = [], 0, Size()
    for row, text in enumerate(inputs["text"]):
        length = min(len(text), MAX_CHARACTERS) + _ROW_OVERHEAD
        own = Size(1, length, sum(len(column[row]) for column in context), _possible_clauses(text))
        if size.rows and not size.plus(own).fits(max_rows):
            pieces.append(Piece(slice(start, row), size))
            start, size = row, Size()
        size = size.plus(own)
    return [*pieces, Piece(slice(start, start + size.rows), size)] if size.rows else []


def at_once(pieces: Sequence[Piece]) -> int:
    """How many of a request's pieces may run together."""
    return IN_FLIGHT if all(piece.size.context_bytes <= _CONTEXT_BYTES for piece in pieces) else 1


def _possible_clauses(text: bytes) -> int:
    """At most how many rows the graph makes of a text."""
    may_split = len(text) <= 4 * MAX_SPLIT_CHARACTERS
    parts = min(len(_joiners().findall(text)) + 1, MAX_REQUESTS) if may_split else 1
    return parts * (parts + 1) // 2


@cache
def _joiners() -> Any:
    return re2.compile(joiners().encode())
