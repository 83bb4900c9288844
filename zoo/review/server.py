"""Serve the page and its data on loopback, to the one browser tab that has the key."""

import asyncio
import secrets
import socket
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib.resources import files
from pathlib import PurePath
from typing import Any

from aiohttp import web
from aiohttp.typedefs import Handler

from zoo.core.errors import ZooError
from zoo.review import views
from zoo.review.labels import read_label
from zoo.review.session import Session

_HOST = "127.0.0.1"
_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
        "base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'"
    ),
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}


@asynccontextmanager
async def serving(session: Session, port: int = 0) -> AsyncIterator[str]:
    """Yields the page's address. The key is its fragment, which a browser sends to no one."""
    key = secrets.token_urlsafe(24)
    try:
        listener = socket.create_server((_HOST, port))
    except (OSError, OverflowError) as error:
        raise ZooError(
            f"Cannot listen on port {port} ({error}). Choose another, or leave out --port."
        ) from None
    runner = web.AppRunner(_application(session, key), access_log=None, shutdown_timeout=1)
    await runner.setup()
    try:
        await web.SockSite(runner, listener).start()
        yield f"http://{_HOST}:{listener.getsockname()[1]}/#{key}"
    finally:
        await runner.cleanup()


def _application(session: Session, key: str) -> web.Application:
    page = {file.name: file.read_bytes() for file in files("zoo.review").joinpath("page").iterdir()}

    @web.middleware
    async def guard(request: web.Request, handler: Handler) -> web.StreamResponse:
        # Another site's name can be made to resolve to loopback, so the name is checked too.
        is_local = request.host.partition(":")[0] in (_HOST, "localhost")
        if not is_local or request.headers.get("Origin") not in (None, f"http://{request.host}"):
            return _refusal("Only the review page itself may ask.", 403)
        return await handler(request)

    async def send_file(request: web.Request) -> web.Response:
        if (name := request.match_info["name"] or "index.html") not in page:
            raise web.HTTPNotFound
        kind = _TYPES[PurePath(name).suffix]
        return web.Response(body=page[name], content_type=kind, charset="utf-8", headers=_HEADERS)

    async def act(request: web.Request) -> web.Response:
        given = request.headers.get("Authorization", "").encode(errors="replace")
        if not secrets.compare_digest(given, f"Bearer {key}".encode()):
            return _refusal("Open the whole address that `zoo review` printed, with the part after #.", 403)
        try:
            body = await request.json()
        except ValueError:
            return _refusal("The request is not JSON.", 400)
        try:
            answer = await asyncio.to_thread(_answer, session, request.match_info["action"], body)
        except ZooError as error:
            return _refusal(str(error), 400)
        return web.json_response(answer, headers=_HEADERS)

    application = web.Application(middlewares=[guard])
    application.add_routes([web.get("/{name:[^/]*}", send_file), web.post("/api/{action}", act)])
    return application


def _refusal(message: str, status: int) -> web.Response:
    return web.json_response({"error": message}, status=status, headers=_HEADERS)


def _answer(session: Session, action: str, body: Any) -> views.Json:
    """A question gets its answer, and a change gets the state after it."""
    result: views.Json = {}
    match action, body:
        case "progress", _:
            return views.progress(session)
        case "explain", {"text": str(text)}:
            return views.explanation(session, text)
        case "test", _:
            return views.test_results(session)
        case "state", _:
            pass
        case "add", {"to": "domain" | "test" as target, "labels": [_, *_] as labels}:
            result["file"] = str(session.add(list(map(read_label, labels)), target))
        case "skip", {"text": str(text)}:
            session.skip(text)
        case "undo", _:
            result["undone"] = session.undo()
        case "reload", _:
            session.workspace.reload()
        case "retrain", _:
            session.retrain()
        case "publish", _:
            session.publish()
        case _:
            raise ZooError("The request is not one that the review page makes.")
    return views.state(session) | result
