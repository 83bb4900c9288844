"""Tables and messages that hold users' text."""

import io
import sys
from collections.abc import Iterable, Sequence

from rich.console import Console
from rich.table import Column, Table

from zoo.core.display import json_line, printable


def console() -> Console:
    """It reads no markup or emoji codes in what it prints, and cuts nothing short when piped."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    return Console(markup=False, emoji=False, highlight=False, width=None if sys.stdout.isatty() else 1000)


def table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> Table:
    """A column of names, then columns of figures."""
    names, *figures = map(printable, header)
    columns = (Column(name, justify="right", no_wrap=True) for name in figures)
    result = Table(Column(names, overflow="fold"), *columns, box=None, pad_edge=False)
    for row in rows:
        result.add_row(*(printable(str(cell)) for cell in row))
    return result


def print_json(*values: object) -> None:
    """One line each, in UTF-8 whatever the locale."""
    sys.stdout.buffer.write("".join(f"{json_line(value)}\n" for value in values).encode())
    sys.stdout.buffer.flush()


def note(message: str) -> None:
    print(printable(message), file=sys.stderr)
