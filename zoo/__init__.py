"""Intent and slot models from a few dozen phrases. Names load on first use, so importing is instant."""

import sys
from importlib import import_module
from typing import TYPE_CHECKING, Any

from zoo.core.backend import import_tensorflow

if TYPE_CHECKING:
    from zoo import evaluation as evaluation
    from zoo import serving as serving
    from zoo.core.errors import ZooError as ZooError
    from zoo.core.parse import Parse as Parse
    from zoo.core.parse import Slot as Slot
    from zoo.core.settings import list_models as list_models
    from zoo.domain import load_domain as load_domain
    from zoo.domain import load_phrases as load_phrases
    from zoo.domain.types import Domain as Domain
    from zoo.fleet import train_fleet as train_fleet
    from zoo.models import load_keras as load_keras
    from zoo.models.shared.assembly import build as build
    from zoo.serving.parser import Parser as Parser
    from zoo.serving.parser import load as load
    from zoo.training.datasets import dataset as dataset
    from zoo.training.loop import train as train
    from zoo.training.pretraining import pretrain as pretrain
    from zoo.training.similarity import source_similarity as source_similarity
    from zoo.tuning import tune as tune

_HOMES = {
    "Domain": "zoo.domain.types",
    "Parse": "zoo.core.parse",
    "Parser": "zoo.serving.parser",
    "Slot": "zoo.core.parse",
    "ZooError": "zoo.core.errors",
    "build": "zoo.models.shared.assembly",
    "dataset": "zoo.training.datasets",
    "list_models": "zoo.core.settings",
    "load": "zoo.serving.parser",
    "load_domain": "zoo.domain",
    "load_keras": "zoo.models",
    "load_phrases": "zoo.domain",
    "pretrain": "zoo.training.pretraining",
    "source_similarity": "zoo.training.similarity",
    "train": "zoo.training.loop",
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
