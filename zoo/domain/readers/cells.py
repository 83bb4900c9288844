"""The rows of a CSV or TSV file, whatever its separator."""

import csv
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from zoo.core.errors import DomainError
from zoo.domain.sources import Refusal, Source
from zoo.domain.types import Place

SEPARATORS = "\t,;|"

_TITLE_ROWS = 20


class Header(NamedTuple):
    place: Place
    names: list[str]
    """In lower case, with `_` between words."""


def rows(source: Source, separator: str, after: Header | None = None) -> Iterator[tuple[Place, list[str]]]:
    """The rows that have any text, with their cells trimmed and the empty ones at their end dropped."""
    first = line = after.place.line if after else 0
    lines: Iterator[str] = islice(source.lines, first, None)
    if separator == "\t":  # most tools write tab-separated text unquoted
        lines = (re.sub(r'(?<![^\t])"[^\t]*', _quote_literal, text) for text in lines)
    reader = csv.reader(
        (f"{text.rstrip(' ')}\n" for text in lines), delimiter=separator, skipinitialspace=True, strict=True
    )
    try:
        for row in reader:
            place, line = source.place(line + 1), first + reader.line_num
            row = [cell.strip() for cell in row]
            while row and not row[-1]:
                row.pop()
            if row and not (after and _names(row) == after.names):
                yield place, row
    except csv.Error as error:
        raise Refusal(source.place(line + 1), f"cannot read this row: {error}. Check its quotes.") from None


def find_header(source: Source, separator: str, is_header: Callable[[list[str]], bool]) -> Header | None:
    """The header, which may be below a title."""
    for place, row in _first_rows(source, separator):
        if is_header(names := _names(row)):
            return Header(place, names)
    return None


def likeliest_separator(source: Source) -> str:
    """The one that splits the most of the first rows."""
    return max(SEPARATORS, key=lambda sep: sum(len(row) > 1 for _, row in _first_rows(source, sep)))


def _first_rows(source: Source, separator: str) -> list[tuple[Place, list[str]]]:
    found = []
    with suppress(DomainError):  # a wrong separator can break quotes; a real fault is met again in reading
        for row in islice(rows(source, separator), _TITLE_ROWS):
            found.append(row)
    return found


def _names(row: list[str]) -> list[str]:
    return ["_".join(cell.lower().split()) for cell in row]


def _quote_literal(cell: re.Match[str]) -> str:
    text = cell[0]
    return text if re.fullmatch(r'"(?:[^"]|"")*" *', text) else '"' + text.replace('"', '""') + '"'
