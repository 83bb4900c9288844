"""List files: one value a line, followed by its synonyms after tabs."""

import os
from pathlib import Path

from zoo.domain.draft import Draft, TypeDraft
from zoo.domain.sources import Source
from zoo.domain.types import Value


def read(path: Path, type_: TypeDraft, draft: Draft) -> None:
    source = Source.read(path)
    draft.list_files.add(path.resolve())
    values = type_.values
    for number, line in enumerate(source.lines, 1):
        if "\t" in line.strip():
            text, *synonyms = line.strip().split("\t")
            draft.add_value(type_, source.place(number), text, synonyms)
        elif (text := line.strip()) and text not in values:
            values[text] = Value(text)


def is_visible_within(path: Path, folder: Path) -> bool:
    """Whether the file, after following links, is in the folder and not in a hidden part of it."""
    real, root = Path(os.path.realpath(path)), folder.resolve()
    return real.is_relative_to(root) and not any(
        part.startswith(".") for part in real.relative_to(root).parts
    )
