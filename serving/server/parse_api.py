"""`:parse` and Rasa's `/model/parse`: whole answers in JSON, from a model here or on another server."""

import asyncio
import json
from collections.abc import AsyncGenerator, Awaitable, Callable, Coroutine, Mapping, Sequence
from contextlib import AbstractContextManager, aclosing
from functools import cache
from typing import Any, Protocol

from grpc import StatusCode

from zoo.core.errors import ZooError
from zoo.core.formats import CONTEXT_INPUTS
from zoo.core.parse import Options, Parse
from zoo.serving import signatures
from zoo.serving.pieces import Piece, at_once, split
from zoo.serving.protocol import ModelRef, ServingError
from zoo.serving.server import openapi, rasa
from zoo.serving.server.http_server import RASA_PATH, Action, Page
from zoo.serving.server.monitor import Monitor
from zoo.serving.server.parse_requests import ParseRequest, RasaRequest, read_request
from zoo.serving.server.settings import Settings

Predict = Callable[[str, Mapping[str, list[bytes]]], Awaitable[signatures.Outputs]]
"""From a signature's name and its inputs."""
NOT_ZOO = "It is not a zoo model, so it cannot parse."


class Backend(Protocol):
    max_batch_size: int

    def names(self) -> Sequence[str]:
        """The models that are known to be served."""

    def open(self, model: ModelRef) -> AbstractContextManager[Predict]:
        """The model, for the length of one request."""


class ParseApi:
    def __init__(self, backend: Backend, monitor: Monitor, settings: Settings) -> None:
        self._backend, self._monitor, self._settings = backend, monitor, settings
        self._roles = rasa.read_roles(settings.rasa_domain) if settings.rasa_domain else {}
        self.actions: dict[tuple[str, str], Action] = {
            ("POST", ":parse"): self._parse,
            ("POST", RASA_PATH): self._parse_for_rasa,
        }
        self.pages: dict[str, Page] = {
            "/openapi.json": cache(lambda: (json.dumps(openapi.describe()).encode(), "application/json"))
        }

    async def _parse(self, model: ModelRef, body: bytes) -> bytes:
        with self._monitor.measure(model.name, "parse", "REST"):
            request, options = read_request(body, ParseRequest)
            if (request.text is None) == (request.texts is None):
                raise ServingError("Give either `text`, a string, or `texts`, a list of strings.")
            texts = [request.text] if request.texts is None else request.texts
            async with aclosing(self._parses(model, texts, options)) as parses:
                joined = b", ".join([_json(parse.to_dict()) async for parse in parses])
            return joined if request.texts is None else b"[%b]" % joined

    async def _parse_for_rasa(self, model: ModelRef, body: bytes) -> bytes:
        model = model if model.name else ModelRef(self._only_model())
        with self._monitor.measure(model.name, "rasa", "REST"):
            request, given = read_request(body, RasaRequest)
            if payload := rasa.read_payload(request.text):
                return _json(payload)
            options = Options(top=rasa.RANKING_LENGTH)
            if self._settings.rasa_min_confidence:
                options["min_confidence"] = self._settings.rasa_min_confidence
            [parse] = [parse async for parse in self._parses(model, [request.text], options | given)]
            return _json(rasa.to_message(parse, self._roles))

    def _only_model(self) -> str:
        names = [self._settings.model_name] if self._settings.model_name else self._backend.names()
        if len(names) != 1:
            raise ServingError(
                f"Name the model: use /v1/models/NAME{RASA_PATH}, or start the server with --model_name."
            )
        return names[0]

    async def _parses(
        self, model: ModelRef, texts: list[str], options: Options
    ) -> AsyncGenerator[Parse, None]:
        """Piece by piece, so that a large request holds few tensors, and the loop serves others between."""
        try:
            signature, inputs = signatures.encode(texts, options)
        except ZooError as error:
            raise ServingError(str(error)) from None
        pieces = split(inputs, self._backend.max_batch_size)
        with self._backend.open(model) as predict:

            async def answer(piece: Piece) -> list[Parse]:
                try:
                    outputs = await predict(signature, {name: inputs[name][piece.rows] for name in inputs})
                except ServingError as error:
                    raise _explained(error, options) from None
                return _decode(texts[piece.rows], outputs, options)

            step = at_once(pieces)
            for start in range(0, len(pieces), step):
                for parses in await _together(list(map(answer, pieces[start : start + step]))):
                    self._monitor.record(model.name, parses)
                    for parse in parses:
                        yield parse


async def _together(calls: list[Coroutine[Any, Any, list[Parse]]]) -> list[list[Parse]]:
    """The results in order. The first failure cancels the rest."""
    if len(calls) == 1:
        return [await calls[0]]
    tasks = list(map(asyncio.create_task, calls))
    try:
        return await asyncio.gather(*tasks)
    finally:
        for task in tasks:
            task.cancel()


def _explained(error: ServingError, options: Options) -> ServingError:
    if error.code == StatusCode.FAILED_PRECONDITION and "domain" in options:
        return ServingError("`domain` is only for a bundle. Leave it out for this model.", error.code)
    return error


def _decode(texts: list[str], outputs: signatures.Outputs, options: Options) -> list[Parse]:
    if "slot_count" not in outputs:
        raise ServingError(NOT_ZOO, StatusCode.FAILED_PRECONDITION)
    try:
        return signatures.decode(texts, outputs, options)
    except ZooError as error:
        fields = [f"`{name}`" for name in ("domain", *CONTEXT_INPUTS) if name in options]
        raise ServingError(f"{error} Check {' and '.join(fields) or 'the options'}.") from None


def _json(value: object) -> bytes:
    return json.dumps(value, ensure_ascii=False).encode(errors="backslashreplace")
