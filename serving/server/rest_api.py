"""TensorFlow Serving's REST calls: predict, status and metadata."""

import asyncio
import json
from collections.abc import Callable
from functools import partial
from typing import Any, TypeVar

from google.protobuf.json_format import MessageToDict
from grpc import StatusCode

from zoo.serving.protocol import ModelRef, ServingError
from zoo.serving.server import json_tensors
from zoo.serving.server.http_server import Action
from zoo.serving.server.models import Models
from zoo.serving.server.monitor import Monitor
from zoo.serving.server.settings import Settings

T = TypeVar("T")
_QUICK = 10_000  # bytes or values that take less time to convert than a thread takes to start on them


class RestApi:
    def __init__(self, models: Models, monitor: Monitor, settings: Settings) -> None:
        self._models, self._monitor, self._settings = models, monitor, settings
        self.actions: dict[tuple[str, str], Action] = {
            ("POST", ":predict"): self._predict,
            ("POST", ":classify"): _unimplemented,
            ("POST", ":regress"): _unimplemented,
            ("GET", ""): self._status,
            ("GET", "/metadata"): self._metadata,
        }

    async def _predict(self, model: ModelRef, body: bytes) -> bytes:
        with self._monitor.measure(model.name, "predict", "REST"):
            read = partial(json_tensors.read_body, body, self._settings.max_request_bytes)
            request = await _convert(read, len(body))
            signature, by_row = request["signature_name"], "instances" in request
            with self._models.use(model) as servable:
                expected = servable.signature(signature).inputs
                inputs = await _convert(partial(json_tensors.read_inputs, request, expected), len(body))
                del request
                outputs = await asyncio.wrap_future(servable.submit(signature, inputs))
            if servable.is_zoo:
                self._monitor.record_tensors(model.name, inputs, outputs)
            values = sum(array.size for array in outputs.values())
            return await _convert(partial(json_tensors.write_outputs, outputs, by_row), values)

    async def _status(self, model: ModelRef, _: bytes) -> bytes:
        return _json(self._models.status(model))

    async def _metadata(self, model: ModelRef, _: bytes) -> bytes:
        return _json(self._models.metadata(model))


async def _unimplemented(*_: object) -> bytes:
    raise ServingError("This server answers only :predict and :parse.", StatusCode.UNIMPLEMENTED)


async def _convert(conversion: Callable[[], T], size: int) -> T:
    return conversion() if size < _QUICK else await asyncio.to_thread(conversion)


def _json(message: Any) -> bytes:
    fields = MessageToDict(
        message, always_print_fields_with_no_presence=True, preserving_proto_field_name=True
    )
    for packed in fields.get("metadata", {}).values():
        del packed["@type"]
    return json.dumps(fields, indent=1).encode()
