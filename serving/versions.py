"""Numbered version folders, as TensorFlow Serving reads them. Nothing here imports TensorFlow."""

import json
import os
import re
from pathlib import Path
from typing import Any

from zoo.core.errors import ModelError
from zoo.core.formats import GRAPH as GRAPH
from zoo.core.formats import MANIFEST as MANIFEST
from zoo.core.formats import MODEL_FORMAT

RETIRED = "retired"
"""The folder, beside a model's versions, of those that servers are not to load."""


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


def model_name(source: Path) -> str:
    """What a `.keras` file, a model's folder or one of its versions is called on a server."""
    source = Path(os.path.abspath(source))  # noqa: PTH100 (a link keeps its own name)
    if source.is_file():
        return source.stem
    version = find_version(source)
    base = version.parent if version.name.isdecimal() else version
    return base.parent.name if base.name == RETIRED and versions(base.parent) else base.name
