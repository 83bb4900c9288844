"""Intent and slot models from a few dozen phrases. Names load on first use, so importing is instant."""

import sys
from importlib import import_module
from typing import TYPE_CHECKING, Any

from zoo.backend import import_tensorflow

if TYPE_CHECKING:
    from zoo import evaluation as evaluation
    from zoo import serving as serving
    from zoo.datasets import dataset as dataset
    from zoo.domain import load_domain as load_domain
    from zoo.domain import load_phrases as load_phrases
    from zoo.domain.types import Domain as Domain
    from zoo.errors import ZooError as ZooError
    from zoo.fleet import train_fleet as train_fleet
    from zoo.models import load_keras as load_keras
    from zoo.models.assembly import build as build
    from zoo.parse import Parse as Parse
    from zoo.parse import Slot as Slot
    from zoo.parser import Parser as Parser
    from zoo.parser import load as load
    from zoo.pretraining import pretrain as pretrain
    from zoo.settings import list_models as list_models
    from zoo.similarity import source_similarity as source_similarity
    from zoo.training import train as train
    from zoo.tuning import tune as tune

_HOMES = {
    "Domain": "zoo.domain.types",
    "Parse": "zoo.parse",
    "Parser": "zoo.parser",
    "Slot": "zoo.parse",
    "ZooError": "zoo.errors",
    "build": "zoo.models.assembly",
    "dataset": "zoo.datasets",
    "list_models": "zoo.settings",
    "load": "zoo.parser",
    "load_domain": "zoo.domain",
    "load_keras": "zoo.models",
    "load_phrases": "zoo.domain",
    "pretrain": "zoo.pretraining",
    "source_similarity": "zoo.similarity",
    "train": "zoo.training",
    "train_fleet": "zoo.fleet",
    "tune": "zoo.tuning",
}
_NEED_TENSORFLOW = (
    "Parser",
    "build",
    "dataset",
    "load",
    "load_keras",
    "pretrain",
    "source_similarity",
    "train",
)
__all__ = list(_HOMES)


def __getattr__(name: str) -> Any:
    if name in ("evaluation", "fleet", "layers", "serving", "tuning"):
        return import_module(f"zoo.{name}")
    if name not in _HOMES:
        raise AttributeError(f"module 'zoo' has no attribute {name!r}")
    if name in _NEED_TENSORFLOW:
        import_tensorflow()
    return getattr(import_module(_HOMES[name]), name)


if "keras" in sys.modules:  # the slow part is done, so register our layers for `keras.saving.load_model`
    import_module("zoo.models")
