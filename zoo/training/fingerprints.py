"""Tell whether a version was trained on the same data and settings. Nothing here imports TensorFlow."""

import json
from dataclasses import fields, is_dataclass
from hashlib import sha256
from importlib.metadata import version
from pathlib import Path
from typing import Any

from zoo.core.settings import Settings
from zoo.domain.types import Domain

_MAY_BE_PATHS = ("encoder", "vectors", "pretrained")


def fingerprint(domain: Domain, model: str, settings: Settings, seed: int) -> str:
    """It ignores comments, layout and file names. A file that a setting names counts by size and date."""
    files = [file.stat() for path in named_paths(settings).values() for file in files_in(path)]
    stamps = [(file.st_size, file.st_mtime_ns) for file in files]
    everything = [version("nlu-zoo"), domain, model, sorted(settings.items()), seed, stamps]
    return sha256(json.dumps(everything, default=_compared).encode()).hexdigest()


def named_paths(settings: Settings) -> dict[str, Path]:
    """The settings that name a file or a folder, such as an encoder's."""
    paths = {
        name: Path(text).expanduser()
        for name, text in settings.items()
        if name.endswith(_MAY_BE_PATHS) and isinstance(text, str) and text not in ("", "auto")
    }
    return {name: path for name, path in paths.items() if path.exists()}


def files_in(path: Path) -> list[Path]:
    return [path] if path.is_file() else sorted(file for file in path.rglob("*") if file.is_file())


def _compared(value: Any) -> Any:
    return (
        [getattr(value, field.name) for field in fields(value) if field.compare]
        if is_dataclass(value)
        else list(value)
    )
