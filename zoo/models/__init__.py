"""The models: one file each, around the shared `NluModel`."""

# ruff: noqa: E402

from zoo.core.backend import import_tensorflow

import_tensorflow()

from zoo.core.catalog import Card
from zoo.models.shared.assembly import build
from zoo.models.shared.keras_file import load_keras
from zoo.models.shared.labels import Labels
from zoo.models.shared.model import NluModel
from zoo.models.shared.recipe import Network, Recipe
from zoo.models.shared.registry import register_model
from zoo.pretrained.vectors import VECTOR_SETTINGS, load_vectors

__all__ = [
    "VECTOR_SETTINGS",
    "Card",
    "Labels",
    "Network",
    "NluModel",
    "Recipe",
    "build",
    "load_keras",
    "load_vectors",
    "register_model",
]
