"""An evaluation as one HTML page, with no scripts and no other files."""

import os
from importlib.resources import files
from pathlib import Path
from typing import NamedTuple

from zoo.core.display import figure, pieces, printable
from zoo.domain.types import Place
from zoo.evaluation.changes import Changes
from zoo.evaluation.scores import LABEL_TITLES, TITLES, Evaluation


class Cell(NamedTuple):
    """A count in the confusion matrix. Empty cells are not written, as 150 intents have 22,000 of them."""

    skipped: int
    predicted: str | None
    phrases: int
    share: float


def write_report(
    evaluation: Evaluation,
    path: str | os.PathLike[str],
    title: str = "Evaluation",
    against: Changes | None = None,
) -> None:
    from jinja2 import Environment, StrictUndefined

    environment = Environment(
        autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    environment.filters |= {"figure": figure, "printable": printable, "short": _short}
    environment.globals |= {"titles": TITLES, "columns": LABEL_TITLES, "pieces": pieces}
    template = environment.from_string(files(__package__).joinpath("report.html").read_text("utf-8"))
    confused = [(pair, count) for pair, count in evaluation.confusion.most_common() if pair[0] != pair[1]]
    page = template.render(
        title=title, evaluation=evaluation, matrix=_matrix(evaluation), confused=confused, against=against
    )
    Path(path).write_text(page, encoding="utf-8")


def _short(place: Place) -> str:
    """A page that is passed on should not give away its author's folders."""
    return str(place._replace(file=Path(place.file).name))


def _matrix(evaluation: Evaluation) -> dict[str | None, list[Cell]]:
    """A row for each intent, in the order of the columns, with out of scope last."""
    names = {name for pair in evaluation.confusion for name in pair}
    columns = {name: n for n, name in enumerate(sorted(names, key=lambda name: (name is None, name)))}
    counts: dict[str | None, dict[str | None, int]] = {name: {} for name in columns}
    for (expected, predicted), count in evaluation.confusion.items():
        counts[expected][predicted] = count
    rows: dict[str | None, list[Cell]] = {name: [] for name in columns}
    for expected, row in counts.items():
        position, total = 0, sum(row.values())
        for predicted in sorted(row, key=columns.__getitem__):
            rows[expected].append(
                Cell(columns[predicted] - position, predicted, row[predicted], row[predicted] / total)
            )
            position = columns[predicted] + 1
    return rows
