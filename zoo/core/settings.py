"""A model's settings: its defaults, then a preset, a config file and single overrides."""

from collections.abc import Collection, Mapping
from contextlib import suppress
from functools import cache
from hashlib import sha256
from math import inf
from os import PathLike
from pathlib import Path
from typing import Any, Self, TypeAlias

from zoo.core.catalog import CONFIGS, DEFAULT_MODEL, Card, find_card, read_yaml, shipped_pretraining
from zoo.core.errors import ModelError, suggest

Settings: TypeAlias = Mapping[str, Any]
StrPath: TypeAlias = str | PathLike[str]

ENCODER = "encoder"
"""What `zoo pretrain` makes that is not a model: an encoder, with its tagger."""

_KINDS = {bool: "true or false", int: "a whole number", float: "a number", str: "text"}


class VectorsInMemory(str):
    """A gensim `KeyedVectors` as a setting. Its text is a digest, so that it can be recorded and compared."""

    PREFIX = "KeyedVectors:"
    keyed: Any

    @classmethod
    def of(cls, keyed: Any) -> Self:
        digest = sha256(repr(keyed.index_to_key).encode())
        digest.update(keyed.vectors.tobytes())
        setting = cls(cls.PREFIX + digest.hexdigest()[:16])
        setting.keyed = keyed
        return setting


def resolve(model: str | None, config: StrPath | None, overrides: Settings) -> tuple[str, dict[str, Any]]:
    """A model's name and all its settings. Among the overrides, `preset` names one of its presets."""
    given = read_yaml(Path(config)) if config else {}
    if unknown := given.keys() - {"model", "preset", "settings", *vars(Card())}:
        raise ModelError(f'{config}: unknown key "{min(map(str, unknown))}". Put settings under "settings:".')
    model = str(model or given.get("model") or DEFAULT_MODEL)
    if not isinstance(configured := given.get("settings") or {}, dict):
        raise ModelError(f'{config}: "settings" must hold lines of the form "name: value".')
    defaults = common_settings() | dict(find_card(model).settings)
    overrides = dict(overrides)
    preset = _preset(model, overrides.pop("preset", None) or given.get("preset"))
    return model, _overridden(model, defaults, {**preset, **configured, **overrides})


def encoder_settings(overrides: Settings) -> dict[str, Any]:
    """All the settings of `zoo pretrain --model encoder`."""
    return _overridden(ENCODER, shipped_pretraining(ENCODER), overrides)


def choice(settings: Settings, name: str, choices: Collection[str]) -> str:
    """A setting that must be one of a few words."""
    if (value := str(settings[name])) not in choices:
        raise ModelError(f'The setting "{name}" cannot be "{value}". {suggest(value, choices)}')
    return value


def common_settings() -> dict[str, Any]:
    """Those that every model has, with their defaults."""
    return dict(_common()["settings"])


def placeholder_sizes() -> dict[str, int]:
    return dict(_common()["without_domain"])


@cache
def _common() -> dict[str, Any]:
    return read_yaml(CONFIGS / "common/training.yaml")


def _overridden(model: str, defaults: Settings, overrides: Settings) -> dict[str, Any]:
    settings = dict(defaults)
    for name, value in overrides.items():
        if name not in defaults:
            raise ModelError(f'{model} has no setting "{name}". {suggest(str(name), defaults)}')
        settings[name] = _checked(name, value, defaults[name])
    return settings


def _preset(model: str, name: object) -> Settings:
    if name is None:
        return {}
    presets = find_card(model).presets
    if str(name) not in presets:
        raise ModelError(f'{model} has no preset "{name}". {suggest(str(name), presets)}')
    return presets[str(name)]


def _checked(name: str, value: Any, default: Any) -> Any:
    kind = type(default)
    if isinstance(value, PathLike):
        value = str(value)
    if name.endswith("vectors") and hasattr(value, "index_to_key"):
        value = VectorsInMemory.of(value)
    if kind is float and type(value) in (int, str):
        with suppress(ValueError):
            value = float(value)  # YAML reads 1e-3 as text
    if name == "pretrained" and isinstance(value, str):  # true, false or a trunk's folder
        return value
    if kind not in _KINDS:
        return value
    if not isinstance(value, kind) or isinstance(value, bool) != (kind is bool):
        raise ModelError(f'The setting "{name}" must be {_KINDS[kind]}, such as {default}, not {value!r}.')
    if kind in (int, float):
        _check_range(name, value, default)
    return value


def _check_range(name: str, value: float, default: float) -> None:
    lowest = 1 if isinstance(default, int) and default > 0 else 0 if default >= 0 else -inf
    if name.endswith(("dropout", "growth")):
        fits, limit = value < 1, " and below 1"
    elif name.endswith("_share"):
        fits, limit = value <= 1, " and at most 1"
    else:
        fits, limit = value < inf, ""
    if not (fits and value >= lowest):
        raise ModelError(f'The setting "{name}" must be at least {lowest}{limit}.')
