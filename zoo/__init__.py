"""Intent and slot models from a few dozen phrases. Names load on first use, so importing is instant."""

import os
from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from zoo.domain import load_domain as load_domain
    from zoo.domain.types import Domain as Domain
    from zoo.errors import ZooError as ZooError
    from zoo.parse import Parse as Parse
    from zoo.parse import Slot as Slot

os.environ.setdefault("TF_CPP_MIN_LOG_LEVEL", "3")

_HOMES = {
    "Domain": "zoo.domain.types",
    "Parse": "zoo.parse",
    "Slot": "zoo.parse",
    "ZooError": "zoo.errors",
    "load_domain": "zoo.domain",
}
__all__ = list(_HOMES)


def __getattr__(name: str) -> Any:
    if name in ("layers", "serving"):
        return import_module(f"zoo.{name}")
    if name not in _HOMES:
        raise AttributeError(f"module 'zoo' has no attribute {name!r}")
    return getattr(import_module(_HOMES[name]), name)
