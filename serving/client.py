"""Parse on TensorFlow Serving or `zoo serve`, with the same results as in process."""

import asyncio
import random
import time
from collections.abc import Awaitable, Callable, Iterator, Sequence
from functools import cached_property, partial
from importlib import import_module
from types import ModuleType
from typing import Any, Self, TypeVar, Unpack

from grpc import StatusCode

from zoo.core.parse import Options, Parse
from zoo.core.threads import map_in_threads
from zoo.serving import signatures
from zoo.serving.pieces import IN_FLIGHT, split
from zoo.serving.protocol import TLS, ModelRef, ServingError, VersionStatus

T = TypeVar("T")

_FIRST_PAUSE = 0.1
_REMEDIES = {
    StatusCode.UNAVAILABLE: "Check that a server is running there and is not overloaded, that `tls` matches "
    "it, and that the address is HOST:PORT for gRPC or http://HOST:PORT for REST.",
    StatusCode.DEADLINE_EXCEEDED: "Raise `timeout`, or lower `batch_size`.",
    StatusCode.NOT_FOUND: "Check the name and version against the server's models.config.",
    StatusCode.RESOURCE_EXHAUSTED: "Lower `batch_size`, or send fewer requests at once.",
    StatusCode.INVALID_ARGUMENT: "Check that the label exists, that it is a zoo model (a bundle, for "
    "`domain`), and that `batch_size` is within the server's max_batch_size.",
    StatusCode.FAILED_PRECONDITION: "Check that it is a zoo model, published by `zoo export` "
    "(with --bundle, for `domain`).",
}


def transport_module(address: str) -> ModuleType:
    is_rest = address.lower().startswith(("http://", "https://"))
    return import_module("zoo.serving.rest_transport" if is_rest else "zoo.serving.grpc_transport")


class _BaseClient:
    def __init__(
        self,
        address: str,
        name: str,
        *,
        version: int | None = None,
        label: str | None = None,
        timeout: float = 10.0,
        retries: int = 4,
        tls: TLS | bool = False,
        batch_size: int = 32,
    ) -> None:
        """
        Args:
            address: `HOST:PORT` for gRPC, or an `http://` or `https://` URL for REST.
            name: The model's name on the server.
            version: The version to ask. With no version or label, it is the newest.
            label: A version label, such as "stable".
            timeout: Seconds for each request, its retries included.
            retries: How often to repeat a request that found the server unavailable.
            tls: True to encrypt and trust the public authorities, or a `TLS` with your own files.
            batch_size: The most texts in one request. Longer lists are split, and sent four at a time.
        """
        if version is not None and label:
            raise ServingError("Give a version or a label, not both.")
        if tls and address.lower().startswith("http://"):
            raise ServingError(f"{address} would not be encrypted. With `tls`, start it with https://.")
        if timeout <= 0 or batch_size < 1 or retries < 0:
            raise ServingError("`timeout` and `batch_size` must be above 0, and `retries` at least 0.")
        self._tls = tls if isinstance(tls, TLS) else TLS() if tls else None
        self._address, self._model = address, ModelRef(name, version, label or None)
        self._timeout, self._retries, self._batch_size = timeout, retries, batch_size
        self._protocol = transport_module(address)

    def _requests(self, texts: Sequence[str], options: Options) -> Iterator[tuple[ModelRef, str, Any]]:
        signature, inputs = signatures.encode(texts, options)
        for piece in split(inputs, self._batch_size):
            yield self._model, signature, {name: column[piece.rows] for name, column in inputs.items()}

    def _decode(
        self, texts: Sequence[str], replies: list[signatures.Outputs], options: Options
    ) -> list[Parse]:
        if not all("slot_count" in reply for reply in replies):
            raise self._explained(ServingError("its reply has no slots", StatusCode.FAILED_PRECONDITION))
        if len(replies) != 1:
            names = replies[0] if replies else ()
            replies = [{name: [row for reply in replies for row in reply[name]] for name in names}]
        return signatures.decode(texts, replies[0], options)

    def _pause(self, error: ServingError, attempt: int, deadline: float) -> float:
        """Seconds to wait before the next attempt. Raises if there is to be none."""
        pause: float = _FIRST_PAUSE * 2**attempt * random.uniform(0.75, 1.25)
        retry = error.code == StatusCode.UNAVAILABLE and attempt < self._retries
        if not retry or time.monotonic() + pause >= deadline:
            raise self._explained(error) from None
        return pause

    def _explained(self, error: ServingError) -> ServingError:
        model = self._model
        which = f' (label "{model.label}")' if model.label else ""
        which += "" if model.version is None else f" (version {model.version})"
        remedy = _REMEDIES.get(error.code, "See the server's log.")
        cause = f"{error.code.name}: {str(error).rstrip('.')}"
        return ServingError(f'Model "{model.name}"{which} at {self._address}: {cause}. {remedy}', error.code)


def _left(deadline: float) -> float:
    return max(deadline - time.monotonic(), 1e-3)


class Client(_BaseClient):
    """A model on a server. It connects on first use, and many threads may share it."""

    @cached_property
    def _transport(self) -> Any:
        return self._protocol.Transport(self._address, self._tls)

    def parse(self, text: str, **options: Unpack[Options]) -> Parse:
        return self.parse_batch([text], **options)[0]

    def parse_batch(self, texts: Sequence[str], **options: Unpack[Options]) -> list[Parse]:
        calls = [partial(self._transport.predict, *request) for request in self._requests(texts, options)]
        return self._decode(texts, map_in_threads(self._call, calls, IN_FLIGHT), options)

    def status(self) -> list[VersionStatus]:
        """The state of the chosen version, or else of every version the server knows, newest first."""
        return list(self._call(partial(self._transport.status, self._model)))

    def close(self) -> None:
        if transport := vars(self).pop("_transport", None):
            transport.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _call(self, call: Callable[[float], T]) -> T:
        deadline, attempt = time.monotonic() + self._timeout, 0
        while True:
            try:
                return call(_left(deadline))
            except ServingError as error:
                time.sleep(self._pause(error, attempt, deadline))
                attempt += 1


class AsyncClient(_BaseClient):
    """`Client` for asyncio. It belongs to the event loop that first uses it."""

    @cached_property
    def _transport(self) -> Any:
        return self._protocol.AsyncTransport(self._address, self._tls)

    async def parse(self, text: str, **options: Unpack[Options]) -> Parse:
        return (await self.parse_batch([text], **options))[0]

    async def parse_batch(self, texts: Sequence[str], **options: Unpack[Options]) -> list[Parse]:
        calls = [partial(self._transport.predict, *request) for request in self._requests(texts, options)]
        replies = []
        for start in range(0, len(calls), IN_FLIGHT):
            replies += await asyncio.gather(*map(self._call, calls[start : start + IN_FLIGHT]))
        return self._decode(texts, replies, options)

    async def status(self) -> list[VersionStatus]:
        """See `Client.status`."""
        return list(await self._call(partial(self._transport.status, self._model)))

    async def close(self) -> None:
        if transport := vars(self).pop("_transport", None):
            await transport.close()

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()

    async def _call(self, call: Callable[[float], Awaitable[T]]) -> T:
        deadline, attempt = time.monotonic() + self._timeout, 0
        while True:
            try:
                return await call(_left(deadline))
            except ServingError as error:
                await asyncio.sleep(self._pause(error, attempt, deadline))
                attempt += 1
