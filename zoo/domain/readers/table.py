"""CSV and TSV files of text and intent."""

import re
from collections import Counter
from collections.abc import Container, Sequence
from typing import NamedTuple

from zoo.domain import markup
from zoo.domain.draft import Draft
from zoo.domain.readers import cells, tagged
from zoo.domain.sources import Refusal, Source, excerpt
from zoo.domain.types import Phrase, Place

TEXT_NAMES = ("text", "utterance", "phrase", "sentence", "query", "example", "question", "message", "input")
INTENT_NAMES = ("intent", "intent_name", "intent_label", "label", "category", "class")

_TAG_NAMES = ("tags", "slot_labels", "slot_tags", "iob", "bio")
_MARKED = re.compile(r"\]\(|\{[\w.-]+\}")
ADD_HEADER = "Add a header row that names the columns text and intent."

Row = tuple[Place, list[str]]


class _Columns(NamedTuple):
    text: int
    intent: int
    tags: int | None = None


def has_header(source: Source) -> bool:
    return _find_header(source) is not None


def recognises(source: Source) -> bool:
    separator = cells.likeliest_separator(source)
    return cells.find_header(source, separator, lambda row: len(row) > 1) is not None


def read(source: Source, draft: Draft) -> None:
    if found := _find_header(source):
        separator, header, columns = found
        rows, width = list(cells.rows(source, separator, after=header)), len(header.names)
        _report_unused(header, columns, draft)
    else:
        rows, width = list(cells.rows(source, cells.likeliest_separator(source))), 2
        columns = _infer_columns(rows)
    for place, row in rows:
        if len(row) > width:
            raise Refusal(place, f"this row has {len(row)} cells, not {width}. Put quotes around its text.")
        row += [""] * (width - len(row))
    _refuse_merged_cells(rows, columns)
    for place, row in rows:
        _add_row(place, row, columns, draft)


def first_of(names: Sequence[str], present: Container[str]) -> str | None:
    """The first of the names that is present, in the singular or the plural."""
    return next((form for name in names for form in (name, f"{name}s") if form in present), None)


def _find_header(source: Source) -> tuple[str, cells.Header, _Columns] | None:
    for separator in cells.SEPARATORS:
        header = cells.find_header(source, separator, lambda names: _columns(names) is not None)
        if header and (columns := _columns(header.names)):
            return separator, header, columns
    return None


def _columns(names: list[str]) -> _Columns | None:
    text, intent, tags = (first_of(choices, names) for choices in (TEXT_NAMES, INTENT_NAMES, _TAG_NAMES))
    if intent == "intent" and not text and len(names) == 2:
        text = names[1 - names.index(intent)] or None
    if not (text and intent):
        return None
    return _Columns(names.index(text), names.index(intent), names.index(tags) if tags else None)


def _report_unused(header: cells.Header, columns: _Columns, draft: Draft) -> None:
    used = (header.names[columns.text], header.names[columns.intent])
    if any(header.names.count(name) > 1 for name in used):
        raise Refusal(header.place, "two columns have the same name. Keep one for text and one for intent.")
    if unused := [
        excerpt(name) for column, name in enumerate(header.names) if name and column not in columns
    ]:
        draft.report(header.place, f"these columns are not carried over: {', '.join(unused)}.")


def _infer_columns(rows: list[Row]) -> _Columns:
    """Without a header, the intents are the column with fewer words and fewer distinct cells."""
    for place, row in rows:
        if len(row) > 2 or (len(row) < 2 and place == rows[0][0]):
            raise Refusal(place, f"expected a text and an intent, but found {len(row)} cells. {ADD_HEADER}")
        if any(len(cell.split()) > 1 and all(map(tagged.TAG.fullmatch, cell.split())) for cell in row):
            raise Refusal(place, "this row has IOB tags. Write the text, a tab and the tags, with no quotes.")
    pairs = [row for _, row in rows if len(row) == 2]
    first, second = ((len(set(column)), len(" ".join(column).split())) for column in zip(*pairs, strict=True))
    if (first[0] - second[0]) * (first[1] - second[1]) < 0:
        raise Refusal(rows[0][0], f"cannot tell which column has the intents. {ADD_HEADER}")
    columns = _Columns(0, 1) if second <= first else _Columns(1, 0)
    counts = Counter(row[columns.intent] for row in pairs)
    if len(counts) > 1 and [name for name in counts if counts[name] == 1] == [pairs[0][columns.intent]]:
        raise Refusal(rows[0][0], f"cannot tell whether this row is a header or a phrase. {ADD_HEADER}")
    return columns


def _refuse_merged_cells(rows: list[Row], columns: _Columns) -> None:
    """An empty intent means out of scope, unless each intent is named only once, above empty cells."""
    named = [row[columns.intent] for _, row in rows if row[columns.intent]]
    last_named = max((index for index, (_, row) in enumerate(rows) if row[columns.intent]), default=0)
    gap = next((place for place, row in rows[:last_named] if not row[columns.intent]), None)
    if gap and rows[0][1][columns.intent] and len(named) == len(set(named)):
        message = "this row's intent is empty, as in merged cells. Repeat the intent on each row"
        raise Refusal(gap, f"{message}, and put out-of-scope rows last.")


def _add_row(place: Place, row: list[str], columns: _Columns, draft: Draft) -> None:
    text, intent = row[columns.text], row[columns.intent] or None
    if text.startswith("```") and not intent:  # the end of a table pasted from Markdown
        return
    if "\n" in text + (intent or ""):
        draft.report(place, "this row runs over several lines. If it should not, close its quotes.")
    if intent is None:
        draft.report_once(place, "took this and any other row with no intent as out of scope.")
    if columns.tags is not None and row[columns.tags]:
        tagged.add_tagged(text.split(), row[columns.tags].split(), intent, place, draft)
    else:
        draft.add_phrase(
            markup.parse(text, intent, place) if _MARKED.search(text) else Phrase(text, intent, (), place)
        )
