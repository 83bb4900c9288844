"""Publish versions so that a later run can clear away what a killed one left."""

import fcntl
import os
import shutil
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from zoo.serving.versions import Draft, publish

_LOCKED = ".locked"


@contextmanager
def publish_tidily(base: Path) -> Iterator[Draft]:
    """`publish`. Its draft is locked for as long as its writer lives, and named so."""
    for abandoned in base.glob(f".*{_LOCKED}"):
        with suppress(OSError), _lock(abandoned):
            shutil.rmtree(abandoned)
    with ExitStack() as held, publish(base) as draft:
        with suppress(OSError):  # some network disks cannot lock a folder
            held.enter_context(_lock(draft.folder))
            draft.folder = draft.folder.rename(draft.folder.with_suffix(_LOCKED))
        yield draft


@contextmanager
def _lock(folder: Path) -> Iterator[None]:
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
        yield
    finally:
        os.close(descriptor)
