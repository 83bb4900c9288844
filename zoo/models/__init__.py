"""The models: one file each, around the shared `NluModel`."""

from zoo.core.backend import import_tensorflow

import_tensorflow()

from zoo.models.shared.keras_file import load_keras  # noqa: E402

__all__ = ["load_keras"]
