"""What the clients and the server share of TensorFlow Serving's protocol."""

import logging
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from grpc import StatusCode

from zoo.core.errors import ZooError

log = logging.getLogger("zoo.serving")

HTTP_STATUS = {
    StatusCode.INVALID_ARGUMENT: 400,
    StatusCode.FAILED_PRECONDITION: 400,
    StatusCode.OUT_OF_RANGE: 400,
    StatusCode.UNAUTHENTICATED: 401,
    StatusCode.PERMISSION_DENIED: 403,
    StatusCode.NOT_FOUND: 404,
    StatusCode.RESOURCE_EXHAUSTED: 429,
    StatusCode.INTERNAL: 500,
    StatusCode.UNIMPLEMENTED: 501,
    StatusCode.UNAVAILABLE: 503,
    StatusCode.DEADLINE_EXCEEDED: 504,
}


class ServingError(ZooError):
    """A failed request. `code` is its gRPC status, over REST too."""

    def __init__(self, message: str, code: StatusCode = StatusCode.INVALID_ARGUMENT) -> None:
        super().__init__(message)
        self.code = code


class VersionStatus(NamedTuple):
    version: int
    state: str
    """START, LOADING, AVAILABLE, UNLOADING or END."""
    error: str = ""
    """Why the version failed to load."""


@dataclass(frozen=True)
class TLS:
    """The PEM files for an encrypted connection."""

    ca: str | Path | None = None
    """The authorities to trust, instead of the usual public ones."""
    cert: str | Path | None = None
    """The client's certificate, for a server that asks for one."""
    key: str | Path | None = None
    """The private key of `cert`."""


class ModelRef(NamedTuple):
    """A model on a server. With no version or label, its newest version."""

    name: str
    version: int | None = None
    label: str | None = None


def host_and_port(host: str, port: int) -> str:
    return f"[{host}]:{port}" if ":" in host else f"{host}:{port}"
