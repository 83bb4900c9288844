"""Slow work in the background, one job at a time, with progress for the page."""

import logging
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from threading import Lock

from zoo.core.errors import ZooError
from zoo.core.progress import Progress
from zoo.core.reuse import Kept, reusing


class _Stopped(Exception):
    pass


class Jobs(Progress):
    """It is also the bar that the running job moves."""

    def __init__(self) -> None:
        super().__init__(shown=False)
        self.doing: str | None = None
        self.share: float | None = None
        self.error: str | None = None
        """Why the last job failed."""
        self._thread, self._starting, self._is_closed = ThreadPoolExecutor(1), Lock(), False
        self._kept: Kept = {}

    def start(self, job: Callable[[], None]) -> None:
        with self._starting:
            if self.doing:
                raise ZooError(f"{self.doing} is still going on. Wait for it to end.")
            self.doing, self.share, self.error = "Starting", None, None
        self._thread.submit(self._run, job)

    def close(self) -> None:
        """End the running job at its next step."""
        self._is_closed = True
        self._thread.shutdown()

    def stage(self, name: str) -> None:
        self.doing = name
        self.update(0, 0)

    def update(self, done: int, total: int) -> None:
        if self._is_closed:
            raise _Stopped
        self.share = done / total if total else None

    def _run(self, job: Callable[[], None]) -> None:
        try:
            with reusing(self._kept):
                job()
        except _Stopped:
            pass
        except (ZooError, OSError) as error:
            self.error = str(error)
        except Exception as error:  # the page would otherwise wait for ever
            logging.getLogger(__name__).exception("%s failed", self.doing)
            self.error = f"{self.doing} failed with {type(error).__name__}. The terminal has the details."
        finally:
            self.doing = None
