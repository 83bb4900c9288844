"""The REST side: predict, status, metadata and metrics, on aiohttp in a thread of its own."""

import asyncio
import json
import re
import threading
from collections.abc import Coroutine
from concurrent.futures import ThreadPoolExecutor
from typing import Any
from urllib.parse import unquote

from aiohttp import web
from google.protobuf.json_format import MessageToDict
from grpc import StatusCode
from tensorflow_serving.apis.model_pb2 import ModelSpec

from zoo.core.errors import ZooError
from zoo.serving.protocol import HTTP_STATUS, ServingError
from zoo.serving.server import config_files, json_tensors
from zoo.serving.server.batching import MAX_WAITING
from zoo.serving.server.metrics import PATH, Metrics
from zoo.serving.server.models import Models
from zoo.serving.server.settings import Settings

_MAX_CALLS = 2 * MAX_WAITING
_ROUTE = re.compile(
    r"/v1/models/(?P<name>[^/:]+)(/versions/(?P<version>0*[0-9]{1,18})|/labels/(?P<label>[^/:]+))?"
    r"(?P<action>:predict|:classify|:regress|/metadata|)",
    re.IGNORECASE,
)


class RestApi:
    def __init__(self, models: Models, metrics: Metrics, settings: Settings) -> None:
        self._models, self._metrics, self._settings = models, metrics, settings
        self._metrics_path = _metrics_path(settings)
        self._calls = 0
        self._threads = ThreadPoolExecutor(_MAX_CALLS, "rest")
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever, name="rest", daemon=True)
        application = web.Application(client_max_size=settings.max_request_bytes)
        application.router.add_route("*", "/{path:.*}", self._handle)
        self._runner = web.AppRunner(application, access_log=None, shutdown_timeout=settings.drain_seconds)

    def start(self, port: int) -> int:
        """Listen, and return the port."""
        self._thread.start()
        try:
            self._run(self._listen(port))
        except OSError as error:
            raise ZooError(f"Cannot listen for REST: {error}. Choose another --rest_api_port.") from None
        return int(self._runner.addresses[0][1])

    def stop(self) -> None:
        """Refuse new requests, and wait for the running ones."""
        if self._thread.is_alive():
            self._run(self._runner.cleanup())
            self._loop.call_soon_threadsafe(self._loop.stop)
            self._thread.join()
        self._loop.close()
        self._threads.shutdown(wait=False)

    def _run(self, step: Coroutine[Any, Any, None]) -> None:
        asyncio.run_coroutine_threadsafe(step, self._loop).result()

    async def _listen(self, port: int) -> None:
        await self._runner.setup()
        await web.TCPSite(self._runner, self._settings.host, port, backlog=_MAX_CALLS).start()

    async def _handle(self, request: web.Request) -> web.Response:
        if request.path == self._metrics_path:
            return web.Response(body=self._metrics.text(), content_type="text/plain")
        if not request.path.lower().startswith("/v1/"):
            raise web.HTTPNotFound
        try:
            return web.Response(body=await self._answer(request), content_type="application/json")
        except ServingError as error:
            return web.json_response({"error": str(error)[:1024]}, status=HTTP_STATUS.get(error.code, 500))
        except web.HTTPRequestEntityTooLarge:
            message = f"The request is over {self._settings.max_request_bytes} bytes. Split it."
            return web.json_response({"error": message}, status=413)

    async def _answer(self, request: web.Request) -> bytes:
        route = _ROUTE.fullmatch(request.rel_url.raw_path)
        match route and (request.method, route["action"].lower(), _spec(route)):
            case "POST", ":predict", spec:
                return await self._admit(request, spec)
            case "GET", "", spec:
                return _json(self._models.status(spec))
            case "GET", "/metadata", spec:
                return _json(self._models.metadata(spec))
            case "POST", ":classify" | ":regress", _:
                raise ServingError("This server answers only :predict.", StatusCode.UNIMPLEMENTED)
        raise ServingError(f"Malformed request: {request.method} {request.path}")

    async def _admit(self, request: web.Request, spec: ModelSpec) -> bytes:
        if self._calls >= _MAX_CALLS:
            raise ServingError("The server is overloaded. Retry later.", StatusCode.UNAVAILABLE)
        self._calls += 1
        try:
            async with asyncio.timeout(self._settings.rest_api_timeout_in_ms / 1000):
                body = await request.read()
            return await asyncio.wrap_future(self._threads.submit(self._predict, spec, body))
        except TimeoutError:
            raise ServingError("The request's body did not arrive.", StatusCode.DEADLINE_EXCEEDED) from None
        finally:
            self._calls -= 1

    def _predict(self, spec: ModelSpec, body: bytes) -> bytes:
        with self._metrics.measure(spec.name, "REST"):
            request = json_tensors.read_body(body)
            signature, timeout = request["signature_name"], self._settings.rest_api_timeout_in_ms / 1000
            with self._models.use(spec) as servable:
                inputs = json_tensors.read_inputs(request, servable.signature(signature).inputs)
                outputs = servable.run(signature, inputs, timeout)
            return json_tensors.write_outputs(outputs, by_row="instances" in request)


def _metrics_path(settings: Settings) -> str | None:
    if settings.monitoring_config_file is None:
        return PATH
    prometheus = config_files.read("MonitoringConfig", settings.monitoring_config_file).prometheus_config
    return (prometheus.path or PATH) if prometheus.enable else None


def _spec(route: re.Match[str]) -> ModelSpec:
    spec = ModelSpec(name=unquote(route["name"]), version_label=route["label"] and unquote(route["label"]))
    if route["version"]:
        spec.version.value = int(route["version"].lstrip("0") or 0)
    return spec


def _json(message: Any) -> bytes:
    fields = MessageToDict(
        message, always_print_fields_with_no_presence=True, preserving_proto_field_name=True
    )
    for packed in fields.get("metadata", {}).values():
        del packed["@type"]
    return json.dumps(fields, indent=1).encode()
