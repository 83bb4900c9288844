"""Find the domains and test sets to compare models on."""

import re
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from zoo.core.errors import DomainError
from zoo.core.settings import StrPath
from zoo.domain import load_domain
from zoo.domain.names import is_held_out
from zoo.domain.types import Domain, Phrase
from zoo.evaluation.held_out import read_test
from zoo.evaluation.splits import folds

_HELD_OUT = 5  # one part in this many


class Task(NamedTuple):
    name: str
    domain: Domain
    test: Sequence[Phrase] | None = None

    def split(self, seed: int) -> tuple[Domain, Sequence[Phrase]]:
        """What to train and test on. Without a test set, that is the seed's first fold."""
        return next(folds(self.domain, _HELD_OUT, seed)) if self.test is None else (self.domain, self.test)


def find_tasks(sources: Iterable[Task | Domain | StrPath]) -> list[Task]:
    """A path is a folder with `domain` and `test` in it, a folder of such folders, or any domain."""
    tasks = []
    for source in sources:
        if isinstance(source, Task | Domain):
            tasks.append(source if isinstance(source, Task) else Task(source.name, source))
        else:
            path = Path(source)
            inner = [] if _entry(path, "domain") else sorted(path.glob("*/"))
            folders = [folder for folder in inner if _entry(folder, "domain")]
            tasks += map(_load, folders or [path])
    names = [task.name for task in tasks]
    return [
        task._replace(name=f"{task.name} ({names[: n + 1].count(task.name)})")
        if task.name in names[:n]
        else task
        for n, task in enumerate(tasks)
    ]


def _load(path: Path) -> Task:
    domain, test = _entry(path, "domain"), _entry(path, "test")
    if domain and test:
        # The folder's other files, such as lists, belong to a domain file, as they do for `zoo train FOLDER`.
        source = path if domain.is_file() and is_held_out(test, path) else domain
        return Task(path.resolve().name, load_domain(source), read_test(test))
    whole = load_domain(path)
    return Task(whole.name, whole)


def _entry(folder: Path, name: str) -> Path | None:
    """The file or folder called `name`, with any ending. A Rasa project's `tests` is something else."""
    entries = sorted(folder.iterdir()) if folder.is_dir() else ()
    found = [path for path in entries if re.fullmatch(f"{name}(?!s$).*", path.name, re.IGNORECASE)]
    if len(found) > 1:
        raise DomainError(
            f"{folder} has both {found[0].name} and {found[1].name}. Keep one {name} in a task."
        )
    return found[0] if found else None
