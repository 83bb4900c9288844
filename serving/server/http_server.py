"""The REST port: routes, admission, deadlines and draining, on aiohttp in a thread of its own."""

import asyncio
import re
import threading
from collections.abc import Awaitable, Callable, Coroutine, Mapping
from typing import Any, TypeVar
from urllib.parse import unquote

from aiohttp import web
from grpc import StatusCode

from zoo.core.errors import ZooError
from zoo.serving.protocol import HTTP_STATUS, ModelRef, ServingError, host_and_port
from zoo.serving.server.connections import Connections
from zoo.serving.server.limits import MAX_CALLS, MAX_ERROR_BYTES
from zoo.serving.server.settings import Settings

T = TypeVar("T")
Action = Callable[[ModelRef, bytes], Awaitable[bytes]]
"""From a model and a request's body to a JSON reply."""
Page = Callable[[], tuple[bytes, str]]
"""A body and its content type."""

RASA_PATH = "/model/parse"
_ROUTE = re.compile(
    r"/v1/models/(?P<name>[^/:]+)(/versions/(?P<version>0*[0-9]{1,18})|/labels/(?P<label>[^/:]+))?"
    rf"(?P<action>:[a-z]+|/metadata|{RASA_PATH}|)",
    re.IGNORECASE,
)
_LAST_WRITES_SECONDS = 0.25


class HttpServer:
    """`actions` are by method and by what follows the model in the path, and `pages` are by path."""

    def __init__(
        self, actions: Mapping[tuple[str, str], Action], pages: Mapping[str, Page], settings: Settings
    ) -> None:
        self._actions, self._pages, self._settings = actions, pages, settings
        self._deadlines: set[asyncio.Timeout] = set()
        self._listener: asyncio.Server | None = None
        self._draining = False
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever, name="rest", daemon=True)

    def start(self, port: int) -> str:
        """Listen, and return the URL."""
        self._thread.start()
        try:
            port = self._run(self._listen(port))
        except OSError as error:
            raise ZooError(f"Cannot listen for REST: {error}. Choose another --rest_api_port.") from None
        return f"http://{host_and_port(self._settings.host, port)}"

    def stop(self, finish: Callable[[], Coroutine[Any, Any, None]] | None = None) -> None:
        """Refuse new requests, wait for the running ones, and then run `finish` on the server's loop."""
        if self._thread.is_alive():
            self._run(self._drain())
            if finish:
                self._run(finish())
            self._loop.call_soon_threadsafe(self._loop.stop)
            self._thread.join()
        self._loop.close()

    def _run(self, step: Coroutine[Any, Any, T]) -> T:
        return asyncio.run_coroutine_threadsafe(step, self._loop).result()

    async def _listen(self, port: int) -> int:
        application = web.Application(client_max_size=self._settings.max_request_bytes)
        application.router.add_route("*", "/{path:.*}", self._handle)
        self._runner = web.AppRunner(
            application, handler_cancellation=True, shutdown_timeout=_LAST_WRITES_SECONDS
        )
        await self._runner.setup()
        assert self._runner.server
        self._connections = Connections(self._runner.server)
        self._listener = await self._connections.listen(self._settings.host, port)
        return int(self._listener.sockets[0].getsockname()[1])

    async def _drain(self) -> None:
        if self._listener is None:
            return
        self._draining = True
        self._listener.close()
        end = self._loop.time() + self._settings.drain_seconds
        for deadline in self._deadlines:
            if not deadline.expired():
                deadline.reschedule(min(deadline.when() or end, end))
        while self._deadlines:
            await asyncio.sleep(0.01)
        await self._runner.cleanup()

    async def _handle(self, request: web.Request) -> web.Response:
        if page := self._pages.get(request.path):
            body, content_type = page()
            return web.Response(body=body, content_type=content_type)
        if not request.path.lower().startswith("/v1/") and request.path != RASA_PATH:
            raise web.HTTPNotFound
        try:
            with self._connections.busy(request.protocol):
                return web.Response(body=await self._answer(request), content_type="application/json")
        except ServingError as error:
            status, message = HTTP_STATUS.get(error.code, 500), str(error)
        except web.HTTPRequestEntityTooLarge:
            status, message = 413, f"The request is over {self._settings.max_request_bytes} bytes. Split it."
        except web.RequestPayloadError:
            status, message = 400, "The request's body does not match its length or its encoding."
        return web.json_response({"error": message[:MAX_ERROR_BYTES]}, status=status)

    async def _answer(self, request: web.Request) -> bytes:
        action, model = self._route(request)
        if self._draining or len(self._deadlines) >= MAX_CALLS:
            raise ServingError("The server is overloaded or stopping. Retry later.", StatusCode.UNAVAILABLE)
        deadline = asyncio.timeout(self._settings.rest_api_timeout_in_ms / 1000)
        self._deadlines.add(deadline)
        try:
            async with deadline:
                return await action(model, await request.read())
        except TimeoutError:
            code = StatusCode.UNAVAILABLE if self._draining else StatusCode.DEADLINE_EXCEEDED
            raise ServingError("Deadline Exceeded", code) from None
        finally:
            self._deadlines.remove(deadline)

    def _route(self, request: web.Request) -> tuple[Action, ModelRef]:
        suffix, model = request.path, ModelRef("")
        if route := _ROUTE.fullmatch(request.rel_url.raw_path):
            version = int(route["version"].lstrip("0") or 0) if route["version"] else None
            model = ModelRef(unquote(route["name"]), version, route["label"] and unquote(route["label"]))
            suffix = route["action"].lower()
        if action := self._actions.get((request.method, suffix)):
            return action, model
        raise ServingError(f"Malformed request: {request.method} {request.path}")
