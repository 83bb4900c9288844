"""Files that hold several sources: zipped exports and Excel workbooks. Nothing is unpacked to disk."""

import csv
import io
import lzma
import warnings
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path, PurePosixPath
from zipfile import BadZipFile, ZipFile

from zoo.domain import sources
from zoo.domain.sources import Refusal, Source, suffix
from zoo.domain.types import Place

_DAMAGE = (BadZipFile, OSError, EOFError, RuntimeError, ValueError, zlib.error, lzma.LZMAError)


def is_zip(path: Path) -> bool:
    """Workbooks are zips too."""
    if not path.is_file():
        return False
    try:
        with path.open("rb") as file:
            return file.read(4) in (b"PK\x03\x04", b"PK\x05\x06")
    except OSError:
        return False  # reading it as text names the cause


def is_workbook(path: Path) -> bool:
    if not is_zip(path):
        return False
    with _opened(path) as archive:
        return "xl/workbook.xml" in archive.namelist()


def members(path: Path) -> tuple[list[Source], list[Path]]:
    """A zip's JSON files, and the paths of its others."""
    documents, others = [], []
    with _opened(path) as archive:
        for member in sorted(archive.infolist(), key=lambda member: member.filename):
            parts = [part for part in PurePosixPath(member.filename.replace("\\", "/")).parts if part != "/"]
            if member.is_dir() or not parts or any(part[0] == "." or part == "__MACOSX" for part in parts):
                continue
            if suffix(inner := path.joinpath(*parts)) == ".json":
                documents.append(Source.decode(inner, archive.read(member)))
            else:
                others.append(inner)
    return documents, others


def sheets(path: Path) -> list[Source]:
    """A workbook's sheets that have any text, as CSV. Of several, each has its title added to its path."""
    import openpyxl

    try:
        with warnings.catch_warnings(action="ignore"), path.open("rb") as file:
            texts = {}
            for sheet in openpyxl.load_workbook(file, read_only=True, data_only=True).worksheets:
                sheet.reset_dimensions()  # some writers state a wrong size
                texts[sheet.title] = _as_csv(sheet.iter_rows(values_only=True))
    except (*_DAMAGE, LookupError, SyntaxError, TypeError) as error:
        raise Refusal(Place(str(path)), f"cannot read the workbook: {error}. Save it again.") from None
    texts = {title: text for title, text in texts.items() if text.strip()}
    return [
        Source(path / title if len(texts) > 1 else path, text, is_sheet=True) for title, text in texts.items()
    ]


def _as_csv(rows: Iterable[Iterable[object]]) -> str:
    text = io.StringIO()
    writer = csv.writer(text, quoting=csv.QUOTE_ALL, lineterminator="\n")
    for row in rows:
        cells = ["" if cell is None else str(cell) for cell in row]
        while cells and not cells[-1]:
            cells.pop()
        writer.writerow(cells)
        if text.tell() > sources.MAX_FILE_BYTES:
            raise ValueError(f"a sheet holds more than {sources.MAX_FILE_BYTES:,} characters")
    return text.getvalue()


@contextmanager
def _opened(path: Path) -> Iterator[ZipFile]:
    place = Place(str(path))
    try:
        with ZipFile(path) as archive:
            if len(archive.infolist()) > sources.MAX_FILES:
                raise Refusal(place, f"it holds more than {sources.MAX_FILES:,} files. Zip only the export.")
            # A member is never read past the size that it states.
            if sum(member.file_size for member in archive.infolist()) > sources.MAX_FILE_BYTES:
                limit = f"unzipped, it is larger than the limit of {sources.MAX_FILE_BYTES:,} bytes."
                raise Refusal(place, f"{limit} Give its contents as several files in a folder.")
            yield archive
    except _DAMAGE as error:
        raise Refusal(place, f"cannot unzip the file: {error}. Export or save it again.") from None
