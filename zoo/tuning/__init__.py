"""Search for a model's settings with KerasTuner."""

from zoo.core.backend import import_tensorflow

import_tensorflow()

from zoo.tuning.hypermodel import HyperModel  # noqa: E402
from zoo.tuning.search import Search, Trial, tune  # noqa: E402

__all__ = ["HyperModel", "Search", "Trial", "tune"]
