"""A progress bar on standard error. Off a terminal it is one line a stage."""

from typing import Self

from rich import progress
from rich.console import Console


class Progress:
    """One bar that moves through named stages. It is a context manager."""

    def __init__(self, shown: bool) -> None:
        console = Console(stderr=True, quiet=not shown, markup=False, emoji=False, highlight=False)
        self._bar = progress.Progress(
            progress.TextColumn("{task.description}", markup=False),
            progress.BarColumn(),
            progress.TaskProgressColumn(),
            progress.TimeElapsedColumn(),
            console=console,
            transient=True,
            refresh_per_second=5,
            disable=not (shown and console.is_terminal),
        )
        self._task = self._bar.add_task("", total=None)

    def __enter__(self) -> Self:
        if not self._bar.disable:
            self._bar.start()
        return self

    def __exit__(self, *_: object) -> None:
        if not self._bar.disable:
            self._bar.stop()

    def stage(self, name: str) -> None:
        self._bar.remove_task(self._task)
        self._task = self._bar.add_task(name, total=None)
        if self._bar.disable:
            self._bar.console.print(name)

    def note(self, line: str) -> None:
        """Off a terminal, print a line in place of the bar's movement."""
        if self._bar.disable:
            self._bar.console.print(line, soft_wrap=True)

    def update(self, done: int, total: int) -> None:
        self._bar.update(self._task, completed=done, total=total)
