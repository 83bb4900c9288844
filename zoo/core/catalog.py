"""What is known of each model without TensorFlow: its settings, presets and search space."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache
from importlib.metadata import EntryPoints, entry_points
from importlib.resources import files
from pathlib import Path
from typing import Any

import yaml

from zoo.core.backend import import_tensorflow
from zoo.core.errors import ModelError, suggest

DEFAULT_MODEL = "transformer_crf"
ENTRY_POINT_GROUP = "zoo.models"
CONFIGS = Path(str(files("zoo.configs")))


@dataclass(frozen=True, kw_only=True)
class Card:
    """The data of a model's registration. Its fields are keyword arguments of `register_model`."""

    description: str = ""
    """One line, for `zoo models`."""
    settings: Mapping[str, Any] = field(default_factory=dict)
    """Its own settings with their defaults, and any changes to the common ones."""
    presets: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)
    """Named sets of settings."""
    search_space: Mapping[str, Any] = field(default_factory=dict)
    """What `zoo tune` varies by default."""
    beyond_paper: str = ""
    """What its defaults add to its paper."""
    small_ops: bool = True
    """Whether a request is quickest on one thread. False suits a large network."""
    trains_on_one_thread: bool = False
    """Whether each op of a training step is quickest on one thread."""
    shares_steps: bool = False
    """Whether its training step reads all that differs between domains from variables, not constants.

    A fleet then compiles one step for all the domains whose weights have the same shapes.
    """


_registered: dict[str, Card] = {}


def list_models() -> list[str]:
    """The names that `build` and `train` take, the default first. Installed plug-ins are among them."""
    names = {*shipped_models(), *_registered, *_plugins().names}
    return sorted(names, key=lambda name: (name != DEFAULT_MODEL, name))


def find_card(model: str) -> Card:
    """This imports a plug-in, but none of our own models."""
    if model not in _registered:
        if model in shipped_models():
            return Card(**shipped_card(model))
        if model not in _plugins().names:
            raise ModelError(f'There is no model "{model}". {suggest(model, list_models())}')
        _load_plugin(model)
    return _registered[model]


def add_card(model: str, card: Card) -> None:
    _registered[model] = card


@cache
def shipped_models() -> frozenset[str]:
    return frozenset(path.stem for path in CONFIGS.glob("*.yaml"))


@cache
def shipped_card(model: str) -> dict[str, Any]:
    """The fields of one of our models' cards, from its files in `configs/`."""
    fields = read_yaml(CONFIGS / f"{model}.yaml")
    fields["search_space"] = read_yaml(CONFIGS / "search" / f"{model}.yaml")["space"]
    if (paper := CONFIGS / "papers" / f"{model}.yaml").exists():
        fields["presets"] = {"paper": read_yaml(paper)["settings"]}
    return fields


def shipped_pretraining(model: str) -> dict[str, Any]:
    """What `zoo pretrain` changes in the settings of one of our models."""
    return dict(read_yaml(CONFIGS / "pretraining" / f"{model}.yaml")["settings"])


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


def _plugins() -> EntryPoints:
    return entry_points(group=ENTRY_POINT_GROUP)


def _load_plugin(model: str) -> None:
    point = _plugins()[model]
    import_tensorflow()
    try:
        point.load()
    except Exception as error:  # it is another package's code
        raise ModelError(
            f'The model "{model}" cannot be loaded from {point.value}: {error!r}. Repair or uninstall it.'
        ) from error
    if model not in _registered:
        raise ModelError(
            f'{point.value} registers no model "{model}". Name the entry point after the function that has '
            "@zoo.register_model."
        )
