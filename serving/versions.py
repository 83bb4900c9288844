"""Numbered version folders, as TensorFlow Serving reads them. Nothing here imports TensorFlow."""

import errno
import json
import re
import shutil
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from zoo.core.errors import ModelError
from zoo.core.files import sync
from zoo.core.formats import MODEL_FORMAT

GRAPH = "saved_model.pb"
MANIFEST = "assets.extra/zoo.json"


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
        draft.folder.mkdir(parents=True)
        yield draft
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


def versions(base: str | Path) -> dict[int, Path]:
    """The version folders under `base`, oldest first. There are none if it does not exist."""
    children = Path(base).iterdir() if Path(base).is_dir() else ()
    numbered = (child for child in children if re.fullmatch("0*[0-9]{1,18}", child.name))
    return dict(sorted((int(child.name), child) for child in numbered if child.is_dir()))


def find_version(path: str | Path) -> Path:
    """`path` itself if it holds a SavedModel, else the newest version under it."""
    path = Path(path)
    if (path / GRAPH).is_file():
        return path
    if found := versions(path):
        return found[max(found)]
    cause = "holds no model" if path.exists() else "does not exist"
    raise ModelError(f"{path} {cause}. Give a folder written by `zoo train DOMAIN --out FOLDER`.")


def read_manifest(version: str | Path) -> dict[str, Any]:
    """What a version records about itself: its domain, model, settings, labels and sample phrases."""
    path = Path(version) / MANIFEST
    if not path.is_file():
        raise ModelError(f"{version} is not a zoo model: it has no {MANIFEST}. Make one with `zoo train`.")
    try:
        manifest: dict[str, Any] = json.loads(path.read_bytes())
        newer = manifest["format"] > MODEL_FORMAT
    except (ValueError, KeyError, TypeError) as error:
        raise ModelError(f"{path} is damaged ({error}). Copy or train the model again.") from error
    if newer:
        raise ModelError(
            f"{version} has model format {manifest['format']}, and this release reads up to {MODEL_FORMAT}. "
            "Upgrade nlu-zoo."
        )
    return manifest


def _rename_to_next(draft: Path) -> Path:
    number = max(versions(draft.parent), default=0)
    while True:
        number += 1
        try:
            return draft.rename(draft.with_name(str(number)))
        except OSError as error:  # a rename never replaces a folder with content, so a rival's work is safe
            if error.errno not in (errno.ENOTEMPTY, errno.EEXIST, errno.ENOTDIR):
                raise
