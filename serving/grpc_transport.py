"""The clients' calls over gRPC."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import grpc
import numpy as np
from tensorflow_serving.apis.get_model_status_pb2 import GetModelStatusRequest, ModelVersionStatus
from tensorflow_serving.apis.model_pb2 import ModelSpec
from tensorflow_serving.apis.model_service_pb2_grpc import ModelServiceStub
from tensorflow_serving.apis.predict_pb2 import PredictRequest
from tensorflow_serving.apis.prediction_service_pb2_grpc import PredictionServiceStub

from zoo.serving import tensors
from zoo.serving.protocol import ServingError, Target, VersionStatus
from zoo.serving.signatures import Outputs

_CHANNEL_OPTIONS = [
    ("grpc.max_receive_message_length", -1),
    ("grpc.lb_policy_name", "round_robin"),  # use every replica that the name resolves to
    ("grpc.initial_reconnect_backoff_ms", 100),  # reconnect within the span of our retries
    ("grpc.max_reconnect_backoff_ms", 1000),
    ("grpc.use_local_subchannel_pool", 1),
]


class _Channel:
    def __init__(self, target: Target, api: Any) -> None:
        if target.tls:
            files = (target.tls.ca, target.tls.key, target.tls.cert)
            credentials = grpc.ssl_channel_credentials(*(file and Path(file).read_bytes() for file in files))
            self._channel = api.secure_channel(target.address, credentials, _CHANNEL_OPTIONS)
        else:
            self._channel = api.insecure_channel(target.address, _CHANNEL_OPTIONS)
        self._predict = PredictionServiceStub(self._channel).Predict
        self._status = ModelServiceStub(self._channel).GetModelStatus
        self._spec = ModelSpec(name=target.name, version_label=target.label)
        if target.version is not None:
            self._spec.version.value = target.version

    def _request(self, signature: str, inputs: Mapping[str, list[bytes]]) -> PredictRequest:
        request = PredictRequest(model_spec=self._spec)
        request.model_spec.signature_name = signature
        for name, strings in inputs.items():
            tensors.fill(request.inputs[name], np.array(strings, object))
        return request


class Transport(_Channel):
    def __init__(self, target: Target) -> None:
        super().__init__(target, grpc)

    def predict(self, signature: str, inputs: Mapping[str, list[bytes]], timeout: float) -> Outputs:
        return _outputs(self._call(self._predict, self._request(signature, inputs), timeout))

    def status(self, timeout: float) -> list[VersionStatus]:
        return _statuses(self._call(self._status, GetModelStatusRequest(model_spec=self._spec), timeout))

    def close(self) -> None:
        self._channel.close()

    def _call(self, method: Any, request: Any, timeout: float) -> Any:
        try:
            return method(request, timeout=timeout)
        except grpc.RpcError as error:
            raise ServingError(error.details(), error.code()) from None


class AsyncTransport(_Channel):
    def __init__(self, target: Target) -> None:
        super().__init__(target, grpc.aio)

    async def predict(self, signature: str, inputs: Mapping[str, list[bytes]], timeout: float) -> Outputs:
        return _outputs(await self._call(self._predict, self._request(signature, inputs), timeout))

    async def status(self, timeout: float) -> list[VersionStatus]:
        request = GetModelStatusRequest(model_spec=self._spec)
        return _statuses(await self._call(self._status, request, timeout))

    async def close(self) -> None:
        await self._channel.close()

    async def _call(self, method: Any, request: Any, timeout: float) -> Any:
        try:
            return await method(request, timeout=timeout)
        except grpc.RpcError as error:
            raise ServingError(error.details(), error.code()) from None


def _outputs(response: Any) -> Outputs:
    outputs = response.outputs
    return {name: tensors.to_array(outputs[name]).tolist() for name in outputs}


def _statuses(response: Any) -> list[VersionStatus]:
    return [
        VersionStatus(entry.version, ModelVersionStatus.State.Name(entry.state), entry.status.error_message)
        for entry in response.model_version_status
    ]
