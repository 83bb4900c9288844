"""The clients' calls over gRPC. Nothing here imports TensorFlow."""

import io
import math
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import grpc

from zoo.serving import messages
from zoo.serving.protocol import TLS, ModelRef, ServingError, VersionStatus
from zoo.serving.signatures import Outputs

_CHANNEL_OPTIONS = [
    ("grpc.max_receive_message_length", -1),
    ("grpc.lb_policy_name", "round_robin"),  # use every replica that the name resolves to
    ("grpc.initial_reconnect_backoff_ms", 100),  # reconnect within the span of our retries
    ("grpc.max_reconnect_backoff_ms", 1000),
    ("grpc.use_local_subchannel_pool", 1),
]


class _Channel:
    def __init__(self, address: str, tls: TLS | None, api: Any) -> None:
        if tls:
            files = (tls.ca, tls.key, tls.cert)
            credentials = grpc.ssl_channel_credentials(*(file and Path(file).read_bytes() for file in files))
            self._channel = api.secure_channel(address, credentials, _CHANNEL_OPTIONS)
        else:
            self._channel = api.insecure_channel(address, _CHANNEL_OPTIONS)
        self._predict = self._channel.unary_unary(
            "/tensorflow.serving.PredictionService/Predict",
            messages.PredictRequest.SerializeToString,
            messages.PredictResponse.FromString,
        )
        self._status = self._channel.unary_unary(
            "/tensorflow.serving.ModelService/GetModelStatus",
            messages.StatusRequest.SerializeToString,
            messages.StatusResponse.FromString,
        )


class Transport(_Channel):
    def __init__(self, address: str, tls: TLS | None) -> None:
        super().__init__(address, tls, grpc)

    def predict(
        self, model: ModelRef, signature: str, inputs: Mapping[str, list[bytes]], timeout: float
    ) -> Outputs:
        return _outputs(self._call(self._predict, _predict_request(model, signature, inputs), timeout))

    def status(self, model: ModelRef, timeout: float) -> list[VersionStatus]:
        return _statuses(self._call(self._status, _about(model, messages.StatusRequest()), timeout))

    def close(self) -> None:
        self._channel.close()

    def _call(self, method: Any, request: Any, timeout: float) -> Any:
        try:
            return method(request, timeout=timeout)
        except grpc.RpcError as error:
            raise ServingError(error.details(), error.code()) from None


class AsyncTransport(_Channel):
    def __init__(self, address: str, tls: TLS | None) -> None:
        super().__init__(address, tls, grpc.aio)

    async def predict(
        self, model: ModelRef, signature: str, inputs: Mapping[str, list[bytes]], timeout: float
    ) -> Outputs:
        return _outputs(await self._call(self._predict, _predict_request(model, signature, inputs), timeout))

    async def status(self, model: ModelRef, timeout: float) -> list[VersionStatus]:
        return _statuses(await self._call(self._status, _about(model, messages.StatusRequest()), timeout))

    async def close(self) -> None:
        await self._channel.close()

    async def _call(self, method: Any, request: Any, timeout: float) -> Any:
        try:
            return await method(request, timeout=timeout)
        except grpc.RpcError as error:
            raise ServingError(error.details(), error.code()) from None


def _about(model: ModelRef, request: Any) -> Any:
    spec = request.model_spec
    spec.name, spec.version_label = model.name, model.label or ""
    if model.version is not None:
        spec.version.SetInParent()
        spec.version.value = model.version
    return request


def _predict_request(model: ModelRef, signature: str, inputs: Mapping[str, list[bytes]]) -> Any:
    request = _about(model, messages.PredictRequest())
    request.model_spec.signature_name = signature
    for name, strings in inputs.items():
        tensor = request.inputs.add(key=name).value
        tensor.dtype = messages.DT_STRING
        tensor.tensor_shape.dim.add(size=len(strings))
        tensor.string_val.extend(strings)
    return request


def _outputs(response: Any) -> Outputs:
    return {
        entry.key: _nested(entry.value) for entry in response.outputs if entry.value.dtype in messages.DTYPES
    }


def _nested(tensor: Any) -> list[Any]:
    field, layout = messages.DTYPES[tensor.dtype]
    content = tensor.tensor_content
    values: list[Any] = getattr(tensor, field)[:]
    if content:
        values = _unpacked(content, layout, math.prod(dim.size for dim in tensor.tensor_shape.dim))
    shape = [dim.size for dim in tensor.tensor_shape.dim]
    while len(shape) > 1:
        width = shape.pop()
        values = [values[row * width : (row + 1) * width] for row in range(math.prod(shape))]
    return values


def _unpacked(content: bytes, layout: Any, count: int) -> list[Any]:
    """What --enable_serialization_as_tensor_content sends. Strings follow all their lengths, as varints."""
    if layout:
        return memoryview(content).cast(layout).tolist()
    stream = io.BytesIO(content)
    lengths = [_varint(stream) for _ in range(count)]
    return [stream.read(length) for length in lengths]


def _varint(stream: io.BytesIO) -> int:
    [byte] = stream.read(1)
    return byte if byte < 0x80 else byte - 0x80 + (_varint(stream) << 7)


def _statuses(response: Any) -> list[VersionStatus]:
    return [
        VersionStatus(entry.version, messages.STATES.get(entry.state, "UNKNOWN"), entry.status.error_message)
        for entry in response.model_version_status
    ]
