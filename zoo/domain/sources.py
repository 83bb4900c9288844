"""Text files, read within limits."""

import codecs
import gzip
import os
import re
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from zoo.core.errors import DomainError
from zoo.domain.types import Place, Problem

MAX_FILE_BYTES = 200_000_000
MAX_FILES = 20_000

_NOT_TEXT = "this is not UTF-8 text. Save the file with the UTF-8 encoding; for a spreadsheet, as .xlsx."


class Refusal(DomainError):
    """A problem that keeps a file from being used."""

    def __init__(self, place: Place | None, message: str) -> None:
        super().__init__(place, message)
        self.problem = Problem(place, message)

    def __str__(self) -> str:
        return str(self.problem)


def excerpt(text: str) -> str:
    """The text in quotes for a message, shortened, and with no character that a terminal would act on."""
    shown = "".join(c if c.isprintable() else repr(c)[1:-1] for c in text[:60])
    return f'"{shown}..."' if len(text) > 60 else f'"{shown}"'


@dataclass(frozen=True)
class Source:
    """A file's text, with `\\n` for every line end."""

    path: Path
    text: str
    is_sheet: bool = False
    """The text is a workbook's sheet, as CSV."""

    @classmethod
    def read(cls, path: Path) -> "Source":
        return cls.decode(path, _read_bytes(path))

    @classmethod
    def try_read(cls, path: Path) -> "Source | None":
        """For a file that need not be data."""
        try:
            return cls.read(path)
        except Refusal:
            return None

    @classmethod
    def decode(cls, path: Path, data: bytes) -> "Source":
        is_utf16 = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
        try:
            text = data.decode("utf-16" if is_utf16 else "utf-8-sig")
        except UnicodeDecodeError as error:
            place = Place(str(path), data.count(b"\n", 0, error.start) + 1)
            raise Refusal(place, _NOT_TEXT) from None
        if "\0" in text:
            raise Refusal(Place(str(path)), _NOT_TEXT)
        return cls(path, text.replace("\r\n", "\n").replace("\r", "\n"))

    @cached_property
    def name(self) -> str:
        return str(self.path)

    @cached_property
    def lines(self) -> list[str]:
        return self.text.split("\n")

    @cached_property
    def has_hashes(self) -> bool:
        return re.search(r"[ \t]#\S", self.text) is not None

    def place(self, line: int = 0) -> Place:
        return Place(self.name, line)

    def rows(self) -> Iterator[tuple[Place, str]]:
        """The lines that are not blank."""
        return ((self.place(number), line) for number, line in enumerate(self.lines, 1) if line.strip())


def suffix(path: Path) -> str:
    """The file's extension in lower case, not counting `.gz`."""
    return Path(path.name.lower().removesuffix(".gz")).suffix


def stem(path: Path) -> str:
    return path.with_suffix("").stem if path.suffix.lower() == ".gz" else path.stem


def is_visible_within(path: Path, folder: Path) -> bool:
    """Whether the file, after following links, is in the folder and not in a hidden part of it."""
    real, root = Path(os.path.realpath(path)), folder.resolve()
    return real.is_relative_to(root) and not any(
        part.startswith(".") for part in real.relative_to(root).parts
    )


def _read_bytes(path: Path) -> bytes:
    place = Place(str(path))
    too_large = f"the file is larger than the limit of {MAX_FILE_BYTES:,} bytes. Split it into several."
    try:
        if path.stat().st_size > MAX_FILE_BYTES:
            raise Refusal(place, too_large)
        with gzip.open(path) if path.suffix.lower() == ".gz" else path.open("rb") as file:
            data = file.read(MAX_FILE_BYTES + 1)
    except FileNotFoundError:
        raise Refusal(place, "there is no such file or folder. Check the path.") from None
    except (OSError, EOFError, zlib.error) as error:
        raise Refusal(place, f"cannot read the file: {getattr(error, 'strerror', None) or error}.") from None
    if len(data) > MAX_FILE_BYTES:
        raise Refusal(place, too_large)
    return data
