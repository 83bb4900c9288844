"""Export models, call a server, or run one. Names load on first use: REST needs no TensorFlow."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from zoo.core.backend import import_tensorflow

if TYPE_CHECKING:
    from zoo.serving.bundle.exporting import export_bundle as export_bundle
    from zoo.serving.client import AsyncClient as AsyncClient
    from zoo.serving.client import Client as Client
    from zoo.serving.exporting import export as export
    from zoo.serving.protocol import TLS as TLS
    from zoo.serving.protocol import ServingError as ServingError
    from zoo.serving.protocol import VersionStatus as VersionStatus
    from zoo.serving.repository import Repository as Repository
    from zoo.serving.server.lifecycle import Server as Server

_HOMES = {
    "AsyncClient": "client",
    "Client": "client",
    "Repository": "repository",
    "Server": "server.lifecycle",
    "ServingError": "protocol",
    "TLS": "protocol",
    "VersionStatus": "protocol",
    "export": "exporting",
    "export_bundle": "bundle.exporting",
}
__all__ = list(_HOMES)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    if name in ("Server", "export", "export_bundle"):
        import_tensorflow()
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
