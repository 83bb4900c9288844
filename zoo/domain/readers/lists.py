"""List files: one value a line, followed by its synonyms after tabs, or in the next cells of a row."""

import re
from itertools import islice
from pathlib import Path

from zoo.domain import archives
from zoo.domain.draft import Draft, TypeDraft
from zoo.domain.names import bare_name
from zoo.domain.readers import cells
from zoo.domain.sources import Refusal, Source, excerpt, stem, suffix
from zoo.domain.types import Place

_VALUE = re.compile(r"(slot_|entity_|reference_)?values?|canonical(_form|_value|_name)?")
_NAME = re.compile(r"names?|label|title")
_ID = re.compile(r"id|identifier|code|key|\w+_id")
_SYNONYM = re.compile(r"(synonym|alias|alternative|variant)(e?s)?_?\d*")


def read(path: Path, name: str, draft: Draft) -> None:
    """Add a file's values to the type of that name."""
    source, type_ = _source(path), draft.type(name, Place(str(path)))
    if not source.text.strip():
        draft.report(source.place(), "this list file is empty. Add values, or remove it.")
    own_names = {bare_name(name), bare_name(stem(path))} - {""}
    if source.is_sheet or suffix(path) in (".csv", ".tsv"):
        separator = "\t" if suffix(path) == ".tsv" else cells.likeliest_separator(source)
        _read_table(source, separator, own_names, type_, draft)
    elif "\t" in source.text and cells.find_header(source, "\t", lambda row: _known(row, own_names) > 1):
        _read_table(source, "\t", own_names, type_, draft)
    else:
        _read_lines(source, own_names, type_, draft)


def _source(path: Path) -> Source:
    if not archives.is_workbook(path):
        return Source.read(path)
    first, *others = archives.sheets(path) or [Source(path, "")]
    if others:
        raise Refusal(Place(str(path)), "this workbook has several sheets. Give each list a file of its own.")
    return first


def _read_lines(source: Source, own_names: set[str], type_: TypeDraft, draft: Draft) -> None:
    for place, line in islice(source.rows(), 1):
        if bare_name(line) in own_names:
            message = f"read {excerpt(line)} as a value. If it is a heading, remove it; if not, move it down."
            draft.report(place, message)
    if "\t" not in source.text:
        type_.extend(source.lines)
        return
    for place, line in source.rows():
        text, *synonyms = line.strip().split("\t")
        draft.add_value(type_, place, text, synonyms)


def _read_table(source: Source, separator: str, own_names: set[str], type_: TypeDraft, draft: Draft) -> None:
    header = _header(source, separator, own_names, draft)
    names = header.names if header else ["value"]
    value = _value_column(names, own_names)
    if (
        header
        and (_ID.fullmatch(names[value]) or _SYNONYM.fullmatch(names[value]))
        and bare_name(names[value]) not in own_names
    ):
        raise Refusal(header.place, "no column holds the values. Name that column value.")
    id_ = next((n for n, name in enumerate(names) if n != value and _ID.fullmatch(name)), None)
    # Beside a column named `value`, all others are synonyms, whatever their names.
    others = [n for n, name in enumerate(names) if name and n not in (value, id_) and names[value] != "value"]
    unused = [n for n in others if not _SYNONYM.fullmatch(names[n])]
    if header and unused:
        columns = ", ".join(excerpt(names[n]) for n in unused)
        draft.report(
            header.place, f"these columns are not carried over: {columns}. Name synonyms' columns so."
        )
    packed = [n for n, name in enumerate(names) if name.endswith(("synonyms", "aliases"))]
    for place, row in cells.rows(source, separator, after=header):
        row += [""] * (len(names) - len(row))
        synonyms = []
        for n, cell in enumerate(row):
            if n not in (value, id_, *unused):
                synonyms += _unpack(cell, place, draft) if n in packed else [cell]
        draft.add_value(type_, place, row[value], synonyms, "" if id_ is None else row[id_])


def _header(source: Source, separator: str, own_names: set[str], draft: Draft) -> cells.Header | None:
    """Two known names make a header. One could be a value, so it counts only at the top."""
    if header := cells.find_header(source, separator, lambda row: _known(row, own_names) > 1):
        return header
    top = list(islice(cells.rows(source, separator), 2))
    header = cells.find_header(source, separator, lambda row: _known(row, own_names) > 0)
    if not header or header.place > top[-1][0]:
        return None
    is_first = header.place == top[0][0]
    is_plain = any(_VALUE.fullmatch(name) or bare_name(name) in own_names for name in header.names)
    if not is_first and not (is_plain and len(top[0][1]) == 1):
        return None
    if not is_first or not is_plain:
        message = (
            f"read {excerpt(top[0][1][0])} as a heading. If it is a value, add a first row that says value."
        )
        draft.report(top[0][0], message)
    return header


def _known(names: list[str], own_names: set[str]) -> int:
    """How many kinds of column the names stand for. `name,title` can be a value and its synonym."""
    has_value = any(_VALUE.fullmatch(n) or _NAME.fullmatch(n) or bare_name(n) in own_names for n in names)
    return has_value + sum(any(map(kind.fullmatch, names)) for kind in (_ID, _SYNONYM))


def _value_column(names: list[str], own_names: set[str]) -> int:
    def rank(name: str) -> tuple[bool, ...]:
        is_other = not name or bool(_ID.fullmatch(name) or _SYNONYM.fullmatch(name))
        return (
            not _VALUE.fullmatch(name),
            bare_name(name) not in own_names,
            not _NAME.fullmatch(name),
            is_other,
        )

    return names.index(min(names, key=rank))


def _unpack(cell: str, place: Place, draft: Draft) -> list[str]:
    if len(synonyms := re.split(r"[|;\n]", cell)) > 1 or "," not in cell:
        return synonyms
    draft.report_once(place, "split synonyms at commas. To keep a comma, name the column synonym.")
    return cell.split(",")
