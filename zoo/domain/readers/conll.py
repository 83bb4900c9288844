"""CoNLL: a word and its tag on each line, and a blank line between sentences."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice
from statistics import mode

from zoo.domain.draft import Draft
from zoo.domain.readers.tagged import TAG, add_tagged, check_tag, mostly
from zoo.domain.sources import Refusal, Source
from zoo.domain.types import Place

_COMMENT = re.compile(r"#\s*([\w-]+)\s*[:=]\s*(.*)")


@dataclass
class _Sentence:
    rows: list[tuple[Place, list[str]]] = field(default_factory=list)
    comments: dict[str, str] = field(default_factory=dict)


def recognises(source: Source) -> bool:
    return _tag_column(source) is not None


def read(source: Source, draft: Draft) -> None:
    tag_column = _tag_column(source) or 0
    for sentence in _sentences(source, tag_column):
        rows, intent = sentence.rows, sentence.comments.get("intent", draft.default_intent) or None
        if len(rows) > 1 and len(rows[-1][1]) == 1:
            [intent] = rows.pop()[1]
        for place, cells in rows:
            if len(cells) < 2:
                raise Refusal(place, "this line has a word or a tag, but not both. Add the other.")
            check_tag(cells[tag_column], place)
        numbered = all(len(cells) > 2 and cells[0] == str(n) for n, (_, cells) in enumerate(rows, 1))
        words = [cells[int(numbered or tag_column == 0)] for _, cells in rows]
        tags = [cells[tag_column] for _, cells in rows]
        add_tagged(words, tags, intent, rows[0][0], draft, sentence.comments.get("text", ""))


def _cells(line: str) -> list[str]:
    return (
        [cell.strip() for cell in line.split("\t") if cell.strip()] if "\t" in line.strip() else line.split()
    )


def _tag_column(source: Source) -> int | None:
    """The last column, or the first."""
    widths = [len(_cells(line)) for _, line in islice(source.rows(), 200) if line[0] != "#"]
    width = mode(widths or [0])
    if width > 1 and mostly(
        source, lambda line: len(cells := _cells(line)) == width and TAG.fullmatch(cells[-1])
    ):
        return -1
    if mostly(source, lambda line: len(cells := _cells(line)) == 2 and TAG.fullmatch(cells[0])):
        return 0
    return None


def _sentences(source: Source, tag_column: int) -> Iterator[_Sentence]:
    sentence = _Sentence()
    for number, line in enumerate((*source.lines, ""), 1):
        cells = _cells(line)
        if not cells or cells[0] == "-DOCSTART-":
            if sentence.rows:
                yield sentence
                sentence = _Sentence()
        elif comment := _COMMENT.match(line.strip()):
            sentence.comments[comment[1].lower()] = comment[2]
        elif not line.startswith("#") or TAG.fullmatch(cells[tag_column]):
            sentence.rows.append((source.place(number), cells))
