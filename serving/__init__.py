"""Export models, call a server, or run one. Names load on first use: the clients need no TensorFlow."""

from typing import Any

import lazy_loader

from zoo.core.backend import import_tensorflow

_load, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)


def __getattr__(name: str) -> Any:
    if name in ("Server", "export", "export_bundle"):
        import_tensorflow()
    return _load(name)
