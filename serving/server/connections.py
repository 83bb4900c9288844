"""Keep idle HTTP connections from using up the process's files."""

import asyncio
import logging
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from aiohttp import web
from aiohttp.http import HttpProcessingError

from zoo.serving.protocol import log
from zoo.serving.server.limits import MAX_CALLS, max_connections

_ACCEPTED_AT_ONCE = 8
_REPEAT_SECONDS = 60

_access_log = logging.Logger("unused", logging.CRITICAL)
_http_log = logging.getLogger("zoo.serving.http")
# A caller's malformed request gets its 400, and no traceback in our log.
_MALFORMED = (HttpProcessingError, web.RequestPayloadError)
_http_log.addFilter(lambda record: not (record.exc_info and isinstance(record.exc_info[1], _MALFORMED)))


class Connections:
    """Past the limit, each new connection closes the one that has been idle longest."""

    def __init__(self, server: web.Server) -> None:
        self._server, self._loop, self._limit = server, asyncio.get_running_loop(), max_connections()
        self._open: dict[web.RequestHandler, bool] = {}
        """Whether each is busy, the least recently used first."""
        self._quiet_until = 0.0

    async def listen(self, host: str, port: int) -> asyncio.Server:
        self._loop.set_exception_handler(self._report)
        # asyncio accepts `backlog` connections before any can be closed, so only the kernel's queue is long.
        listener = await self._loop.create_server(
            lambda: _Connection(self, self._server, self._loop), host, port, backlog=_ACCEPTED_AT_ONCE
        )
        for socket in listener.sockets:
            with socket.dup() as same:
                same.listen(4 * MAX_CALLS)
        return listener

    @contextmanager
    def busy(self, connection: web.RequestHandler) -> Iterator[None]:
        self._mark(connection, True)
        try:
            yield
        finally:
            self._mark(connection, False)

    def add(self, connection: web.RequestHandler) -> None:
        self._open[connection] = False
        if len(self._open) > self._limit:
            oldest = next(known for known, is_busy in self._open.items() if not is_busy)
            self.discard(oldest)
            if oldest.transport:
                oldest.transport.abort()

    def discard(self, connection: web.RequestHandler) -> None:
        self._open.pop(connection, None)

    def _mark(self, connection: web.RequestHandler, is_busy: bool) -> None:
        if self._open.pop(connection, None) is not None:
            self._open[connection] = is_busy

    def _report(self, loop: asyncio.AbstractEventLoop, context: dict[str, Any]) -> None:
        """asyncio would log a traceback for every connection that it fails to accept."""
        if "socket" not in context:
            loop.default_exception_handler(context)
        elif loop.time() >= self._quiet_until:
            self._quiet_until = loop.time() + _REPEAT_SECONDS
            log.warning("Cannot accept REST connections: %s", context.get("exception"))


class _Connection(web.RequestHandler):
    def __init__(self, connections: Connections, server: web.Server, loop: asyncio.AbstractEventLoop) -> None:
        super().__init__(server, loop=loop, access_log=_access_log, logger=_http_log)
        self._connections = connections

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        super().connection_made(transport)
        self._connections.add(self)

    def connection_lost(self, exc: BaseException | None) -> None:
        self._connections.discard(self)
        super().connection_lost(exc)
