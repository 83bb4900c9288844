"""Search spaces: which settings to vary, and over what."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import keras_tuner

from zoo.core.catalog import find_card, read_yaml
from zoo.core.errors import ModelError
from zoo.core.settings import Settings, StrPath, resolve

_DEFAULT_MODEL = "encoder_custom_decoder"


@dataclass(frozen=True)
class Space:
    """Each of `ranges` is a list of choices, or `min` and `max` with an optional `step` and `sampling`."""

    model: str
    ranges: Mapping[str, Any]
    settings: Settings
    """Those that stay fixed."""

    @classmethod
    def read(
        cls,
        space: StrPath | Mapping[str, Any] | None,
        model: str | None,
        config: StrPath | None,
        settings: Settings,
    ) -> "Space":
        """From a file, from the ranges themselves, or else the model's own space."""
        configured = read_yaml(Path(config)) if config else {}
        model = model or configured.get("model")
        if space is None:
            model = model or _DEFAULT_MODEL
            if not (space := find_card(model).search_space):
                raise ModelError(f"{model} has no search space of its own. Give one with --space FILE.")
        content: dict[str, Any] = {"space": space} if isinstance(space, Mapping) else read_yaml(Path(space))
        where = "The search space" if isinstance(space, Mapping) else str(space)
        ranges = content.get("space")
        if not ranges or not isinstance(ranges, Mapping) or content.keys() - {"model", "space"}:
            raise ModelError(
                f'{where} must hold "space:", with lines like "units: [64, 128]", and may hold "model:".'
            )
        model, fixed = resolve(model or content.get("model") or _DEFAULT_MODEL, config, settings)
        ranges = {name: _checked(model, name, ranges[name], where) for name in ranges if name not in settings}
        if not ranges:
            raise ModelError(
                f"{where} has nothing left to vary, since each of its settings was given a value."
            )
        return cls(model, ranges, {name: value for name, value in fixed.items() if name not in ranges})

    def choose(self, hp: keras_tuner.HyperParameters) -> dict[str, Any]:
        """Declare the ranges to KerasTuner, and return this trial's value of each."""
        return {name: _declare(hp, name, values) for name, values in self.ranges.items()}


def _checked(model: str, name: str, values: Any, where: str) -> Any:
    def setting(value: Any) -> Any:
        return resolve(model, None, {name: value})[1][name]

    try:
        if isinstance(values, list | tuple) and values:
            values = list(dict.fromkeys(map(setting, values)))
        else:
            values = {**values, "min": setting(values["min"]), "max": setting(values["max"])}
        _declare(keras_tuner.HyperParameters(), name, values)
    except ModelError as error:
        raise ModelError(f"{where}: {error}") from None
    except (KeyError, TypeError, ValueError) as error:
        raise ModelError(
            f'{where}: "{name}" must be a list of choices, or {{min: A, max: B}} with an optional step and '
            f"sampling ({error})."
        ) from None
    return values


def _declare(hp: keras_tuner.HyperParameters, name: str, values: Any) -> Any:
    if isinstance(values, list):
        if len(values) == 1:
            hp.Fixed(name, values[0])
            return values[0]
        return bool(hp.Boolean(name)) if isinstance(values[0], bool) else hp.Choice(name, values)
    options = {key: value for key, value in values.items() if key not in ("min", "max")}
    if isinstance(values["min"], int):
        return int(hp.Int(name, values["min"], values["max"], **options))
    return float(f"{hp.Float(name, values['min'], values['max'], **options):.6g}")
