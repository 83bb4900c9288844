"""The registry of models. A model is `configs/NAME.yaml`, and `build` in `zoo/models/NAME.py`."""

from collections.abc import Mapping
from contextlib import suppress
from functools import cache
from importlib.resources import files
from os import PathLike
from pathlib import Path
from typing import Any, TypeAlias

import yaml

from zoo.core.errors import ModelError, suggest

DEFAULT_MODEL = "transformer_crf"
Settings: TypeAlias = Mapping[str, Any]
StrPath: TypeAlias = str | PathLike[str]

_CONFIGS = files("zoo.configs")
_KINDS = {bool: "true or false", int: "a whole number", float: "a number", str: "text"}


def list_models() -> list[str]:
    """The names that `build` and `train` take, the default first."""
    names = [entry.name.removesuffix(".yaml") for entry in _CONFIGS.iterdir() if entry.name.endswith(".yaml")]
    return sorted(names, key=lambda name: (name != DEFAULT_MODEL, name))


def describe(model: str) -> str:
    return str(_shipped(f"{model}.yaml")["description"])


def resolve(model: str | None, config: StrPath | None, overrides: Settings) -> tuple[str, dict[str, Any]]:
    """A model's name and settings: its defaults, then a config file's, then the overrides."""
    given = read_yaml(Path(config)) if config else {}
    if unknown := given.keys() - {"model", "description", "settings"}:
        raise ModelError(f'{config}: unknown key "{min(map(str, unknown))}". Put settings under "settings:".')
    model = str(model or given.get("model") or DEFAULT_MODEL)
    if model not in list_models():
        raise ModelError(f'There is no model "{model}". {suggest(model, list_models())}')
    if not isinstance(configured := given.get("settings") or {}, dict):
        raise ModelError(f'{config}: "settings" must hold lines of the form "name: value".')
    defaults = _shipped("common/training.yaml")["settings"] | _shipped(f"{model}.yaml")["settings"]
    settings = dict(defaults)
    for name, value in (configured | dict(overrides)).items():
        if name not in defaults:
            raise ModelError(f'{model} has no setting "{name}". {suggest(str(name), defaults)}')
        settings[name] = _checked(name, value, defaults[name])
    return model, settings


def placeholder_sizes() -> dict[str, int]:
    return dict(_shipped("common/training.yaml")["without_domain"])


def read_yaml(path: Path) -> dict[str, Any]:
    """A config or a search space."""
    try:
        with path.open("rb") as file:
            content = yaml.safe_load(file)
    except (OSError, yaml.YAMLError) as error:
        raise ModelError(f"Cannot read {path}: {error}") from error
    if not isinstance(content, dict):
        raise ModelError(f'{path} must hold lines of the form "name: value".')
    return content


@cache
def _shipped(name: str) -> dict[str, Any]:
    return read_yaml(Path(str(_CONFIGS / name)))


def _checked(name: str, value: Any, default: Any) -> Any:
    kind = type(default)
    if isinstance(value, PathLike):
        value = str(value)
    if kind is float and type(value) in (int, str):
        with suppress(ValueError):
            value = float(value)  # YAML reads 1e-3 as text
    if name == "pretrained" and isinstance(value, str):  # true, false or a trunk's folder
        return value
    if not isinstance(value, kind) or isinstance(value, bool) != (kind is bool):
        raise ModelError(f'The setting "{name}" must be {_KINDS[kind]}, such as {default}, not {value!r}.')
    if kind in (int, float):
        lowest = 1 if kind is int and default else 0
        limit = 1 if name.endswith(("dropout", "_share", "growth")) else float("inf")
        if not lowest <= value < limit:
            raise ModelError(
                f'The setting "{name}" must be at least {lowest}{" and below 1" * (limit == 1)}.'
            )
    return value
