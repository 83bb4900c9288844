"""The one way in which a model, ours or a user's, joins the zoo."""

import inspect
from collections.abc import Callable
from dataclasses import dataclass
from importlib import import_module
from typing import TYPE_CHECKING, Any, TypeAlias, overload

import numpy as np
import numpy.typing as npt

from zoo.core.catalog import Card, add_card, find_card, list_models, shipped_models
from zoo.core.errors import ModelError
from zoo.models.shared.pretraining import Pretraining
from zoo.models.shared.recipe import Builder

if TYPE_CHECKING:
    from zoo.models.shared.model import NluModel

Centroids: TypeAlias = Callable[["NluModel"], npt.NDArray[np.float32]]


@dataclass(frozen=True)
class Entry:
    """A registered model."""

    build: Builder
    card: Card
    centroids: Centroids | None = None
    pretraining: Pretraining | None = None


_entries: dict[str, Entry] = {}


@overload
def register_model(build: Builder, /) -> Builder: ...
@overload
def register_model(
    *, centroids: Centroids | None = None, pretraining: Pretraining | None = None, **card: Any
) -> Callable[[Builder], Builder]: ...
def register_model(
    build: Builder | None = None,
    /,
    *,
    centroids: Centroids | None = None,
    pretraining: Pretraining | None = None,
    **card: Any,
) -> Any:
    """A decorator that makes a function from a `Recipe` to a `Network` a model, under the function's name.

    Args:
        centroids: From a trained model to each intent's mean `sentence` feature, flattened and of length 1.
            A bundle routes by these, so a model without them cannot join one.
        pretraining: What `zoo pretrain` needs of the model.
        card: The fields of `Card`, such as `settings`. The default description is the docstring's.
    """

    def register(build: Builder) -> Builder:
        name = build.__name__
        earlier = _entries[name].build.__module__ if name in _entries else None
        owner = _shipped_module(name) if name in shipped_models() else earlier
        if owner not in (None, build.__module__):  # the same module may run again, as in a notebook
            raise ModelError(f'{owner} already has a model "{name}". Give the function another name.')
        summary = (inspect.getdoc(build) or "").partition("\n")[0].removesuffix(".")
        _entries[name] = Entry(build, Card(**{"description": summary, **card}), centroids, pretraining)
        add_card(name, _entries[name].card)
        return build

    return register(build) if build else register


def find_entry(name: str) -> Entry:
    """Imports the model's module if need be."""
    if name in shipped_models():
        import_module(_shipped_module(name))
    else:
        find_card(name)
    return _entries[name]


def entry_if_known(name: str) -> Entry | None:
    """A `.keras` file can be used where its model is not registered."""
    return find_entry(name) if name in list_models() else None


def _shipped_module(name: str) -> str:
    return f"zoo.models.{name}"
