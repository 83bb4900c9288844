"""Intent and slot models from a few dozen phrases.

The public names are listed in `__init__.pyi`. They load on first use, so importing is instant.
"""

from typing import Any

import lazy_loader

from zoo.core.backend import import_tensorflow
from zoo.core.import_hooks import after_import

_load, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
_NEED_TENSORFLOW = ("Parser", "dataset", "load", "pretrain", "source_similarity", "train")


def __getattr__(name: str) -> Any:
    if name in _NEED_TENSORFLOW:
        import_tensorflow()  # quietly, before their modules do
    return _load(name)


class _DeferredModel:
    """Stands for `NluModel` in Keras's registry until a file asks for one."""

    @staticmethod
    def from_config(config: dict[str, Any]) -> Any:
        return _load("NluModel").from_config(config)


def _register_with_keras(keras: Any) -> None:
    """Let `keras.saving.load_model` open our files, whichever of the two packages is imported first."""
    keras.saving.get_custom_objects().setdefault("zoo>NluModel", _DeferredModel)


after_import("keras", _register_with_keras)
