"""List files: one value a line, followed by its synonyms after tabs, or in the next cells of a CSV row."""

from pathlib import Path

from zoo.domain.draft import Draft, TypeDraft
from zoo.domain.readers import cells
from zoo.domain.sources import Source, suffix


def read(path: Path, type_: TypeDraft, draft: Draft) -> None:
    source = Source.read(path)
    if suffix(path) in (".csv", ".tsv"):
        _read_table(source, type_, draft)
    elif "\t" in source.text:
        for place, line in source.rows():
            text, *synonyms = line.strip().split("\t")
            draft.add_value(type_, place, text, synonyms)
    else:
        type_.extend(source.lines)


def _read_table(source: Source, type_: TypeDraft, draft: Draft) -> None:
    separator = "\t" if suffix(source.path) == ".tsv" else cells.likeliest_separator(source)
    header = cells.find_header(source, separator, lambda names: "value" in names)
    names = header.names if header else ["value"]
    for place, row in cells.rows(source, separator, after=header):
        fields = dict(zip(names, row, strict=False))
        synonyms = [
            cell for column, cell in enumerate(row) if names[column : column + 1] not in (["value"], ["id"])
        ]
        draft.add_value(type_, place, fields.get("value", ""), synonyms, fields.get("id", ""))
