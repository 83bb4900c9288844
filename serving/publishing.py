"""Add a version to a folder in one step. Nothing here imports TensorFlow."""

import errno
import fcntl
import hashlib
import os
import shutil
import time
import uuid
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path

from zoo.core.errors import ModelError
from zoo.core.files import sync
from zoo.serving.versions import GRAPH, RETIRED, versions

CHECKSUMS = "assets.extra/SHA256SUMS"
_LOCKED = ".locked"
_UNLOCKED_LIFE_SECONDS = 86_400


@dataclass
class Draft:
    """A version in the making."""

    folder: Path
    """The empty folder to fill. Servers skip it, because its name is not a number."""
    path: Path = field(init=False)
    """The published version, once the `with` block has ended."""


@contextmanager
def publish(base: str | Path) -> Iterator[Draft]:
    """Fill a draft, which then becomes the next version under `base` in one step, or not at all."""
    base = Path(base)
    if (base / GRAPH).exists():
        raise ModelError(f"{base} is one version of a model. Give the folder that holds the versions.")
    existed = base.exists()
    draft = Draft(base / f".draft-{uuid.uuid4().hex}")
    try:
        clear_abandoned(base)
        draft.folder.mkdir(parents=True)
        with ExitStack() as held:
            with suppress(OSError):  # some network disks cannot lock a folder
                held.enter_context(_lock(draft.folder))
                draft.folder = draft.folder.rename(draft.folder.with_suffix(_LOCKED))
            yield draft
            (draft.folder / CHECKSUMS).parent.mkdir(exist_ok=True)
            (draft.folder / CHECKSUMS).write_bytes(b"".join(_checksums(draft.folder)))
            for path in (*draft.folder.rglob("*"), draft.folder):
                sync(path)
            draft.path = _rename_to_next(draft.folder)
        sync(base)
    except OSError as error:
        full = error.errno in (errno.ENOSPC, errno.EDQUOT)
        remedy = "Free some space" if full else "Check the path and its permissions"
        raise ModelError(
            f"Cannot write a version in {base}: {error}. {remedy}; earlier versions are untouched."
        ) from error
    finally:
        shutil.rmtree(draft.folder, ignore_errors=True)
        if not existed:
            with suppress(OSError):  # it goes only if it is empty
                base.rmdir()


def clear_abandoned(base: Path) -> None:
    """Delete the drafts of writers that were killed: a living writer holds its draft's lock."""
    for draft in base.glob(".draft-*"):
        with suppress(OSError):
            if draft.suffix == _LOCKED:
                with _lock(draft):
                    shutil.rmtree(draft)
            elif time.time() - draft.stat().st_mtime > _UNLOCKED_LIFE_SECONDS:
                shutil.rmtree(draft)


def is_intact(version: Path) -> bool:
    """Whether every file that a version was published with is still as it was."""
    try:
        recorded = (version / CHECKSUMS).read_bytes().splitlines(keepends=True)
        return bool(recorded) and set(recorded) <= set(_checksums(version))
    except OSError:
        return False


def refuse_links(version: Path) -> None:
    """A copy that followed a link would publish whatever file the link names."""
    for path in version.rglob("*"):
        if path.is_symlink() or not (path.is_file() or path.is_dir()):
            raise ModelError(
                f"{path} is a link or a special file, so the model was not copied. "
                "Delete it, or put the file itself in its place."
            )


def copy_version(version: Path, folder: Path) -> None:
    """Fill a draft with a version's files."""
    refuse_links(version)
    for path in sorted(version.rglob("*")):
        copy = folder / path.relative_to(version)
        if path.is_dir():
            copy.mkdir()
        else:
            shutil.copyfile(path, copy)


def _checksums(version: Path) -> Iterator[bytes]:
    """The lines that `sha256sum` would write."""
    for path in sorted(version.rglob("*")):
        if path.is_file() and path != version / CHECKSUMS:
            with path.open("rb") as file:
                digest = hashlib.file_digest(file, "sha256").hexdigest()
            yield os.fsencode(f"{digest}  {path.relative_to(version)}\n")


@contextmanager
def _lock(folder: Path) -> Iterator[None]:
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
        yield
    finally:
        os.close(descriptor)


def _rename_to_next(draft: Path) -> Path:
    number = max([0, *versions(draft.parent), *versions(draft.parent / RETIRED)])
    while True:
        number += 1
        try:
            return draft.rename(draft.with_name(str(number)))
        except OSError as error:  # a rename never replaces a folder with content, so a rival's work is safe
            if error.errno not in (errno.ENOTEMPTY, errno.EEXIST, errno.ENOTDIR):
                raise
