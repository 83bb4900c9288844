"""The parse endpoints alone, in front of another server. Nothing here imports TensorFlow."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import cached_property
from typing import Any

from grpc import StatusCode

from zoo.core.errors import ZooError
from zoo.serving.client import transport_module
from zoo.serving.protocol import ModelRef, ServingError
from zoo.serving.server.http_server import HttpServer
from zoo.serving.server.monitor import Monitor
from zoo.serving.server.parse_api import ParseApi, Predict
from zoo.serving.server.service import Service
from zoo.serving.server.settings import GATEWAY_SETTINGS, REST_PORT, Settings
from zoo.serving.signatures import Outputs


class Gateway(Service):
    """`zoo serve --upstream`. When the constructor returns, the port is open.

    `upstream` is HOST:PORT for gRPC, or a URL for REST. The keywords are those of `Server` that concern REST.
    """

    rest_address: str
    """http://HOST:PORT"""

    def __init__(self, upstream: str, **settings: Any) -> None:
        super().__init__()
        if unused := settings.keys() - GATEWAY_SETTINGS:
            raise ZooError(f"--{min(unused)} has no meaning with --upstream. Give it to the upstream server.")
        given = Settings(**settings)
        self._upstream = _Upstream(upstream, given.rest_api_timeout_in_ms / 1000)
        self._monitor = Monitor(self._upstream.answered, given)
        api = ParseApi(self._upstream, self._monitor, given)
        self._http = HttpServer(api.actions, api.pages | self._monitor.pages, given)
        try:
            self.rest_address = self._http.start(
                REST_PORT if given.rest_api_port is None else given.rest_api_port
            )
        except BaseException:
            self.stop()
            raise

    def _close(self) -> None:
        self._http.stop(self._upstream.close)
        self._monitor.close()


class _Upstream:
    max_batch_size = 32  # as in the clients

    def __init__(self, address: str, timeout: float) -> None:
        self._address, self._timeout = address, timeout
        self._protocol = transport_module(address)
        self.answered: set[str] = set()

    @cached_property
    def _transport(self) -> Any:
        return self._protocol.AsyncTransport(self._address, None)

    def names(self) -> list[str]:
        return []  # the stock server has no call that lists its models

    @contextmanager
    def open(self, model: ModelRef) -> Iterator[Predict]:
        async def predict(signature: str, inputs: Mapping[str, list[bytes]]) -> Outputs:
            try:
                outputs: Outputs = await self._transport.predict(model, signature, inputs, self._timeout)
            except ServingError as error:
                if error.code == StatusCode.UNAVAILABLE:
                    raise ServingError(f"The upstream server is unavailable: {error}", error.code) from None
                raise
            self.answered.add(model.name)
            return outputs

        yield predict

    async def close(self) -> None:
        if transport := vars(self).pop("_transport", None):
            await transport.close()
