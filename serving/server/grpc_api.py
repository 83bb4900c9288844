"""The gRPC side: PredictionService, ModelService and health."""

import math
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import wraps
from typing import Any

import grpc
from grpc_health.v1 import health, health_pb2, health_pb2_grpc
from tensorflow_serving.apis import model_service_pb2_grpc, prediction_service_pb2_grpc
from tensorflow_serving.apis.model_management_pb2 import ReloadConfigResponse

from zoo.core.errors import ZooError
from zoo.serving.protocol import ServingError
from zoo.serving.server import config_files
from zoo.serving.server.batching import MAX_WAITING
from zoo.serving.server.loader import Loader
from zoo.serving.server.metrics import Metrics
from zoo.serving.server.models import Models
from zoo.serving.server.settings import Settings

_MAX_CALLS = 2 * MAX_WAITING  # so that one model's full queue leaves threads for the rest
_MAX_ERROR_BYTES = 1024

_Method = Callable[[Any, Any, Any], Any]


def _with_status(method: _Method) -> _Method:
    @wraps(method)
    def answer(self: Any, request: Any, context: Any) -> Any:
        try:
            return method(self, request, context)
        except ServingError as error:
            context.abort(error.code, str(error).encode()[:_MAX_ERROR_BYTES].decode(errors="ignore"))

    return answer


class _Services:
    def __init__(self, models: Models, loader: Loader, metrics: Metrics) -> None:
        self._models, self._loader, self._metrics = models, loader, metrics

    @_with_status
    def Predict(self, request: Any, context: Any) -> Any:
        spec = request.model_spec
        with self._metrics.measure(spec.name, "GRPC"), self._models.use(spec) as servable:
            left = context.time_remaining()
            return servable.predict(request, math.inf if left is None else left)

    @_with_status
    def GetModelMetadata(self, request: Any, _: Any) -> Any:
        if set(request.metadata_field) != {"signature_def"}:
            raise ServingError('metadata_field must be ["signature_def"]')
        return self._models.metadata(request.model_spec)

    @_with_status
    def GetModelStatus(self, request: Any, _: Any) -> Any:
        return self._models.status(request.model_spec)

    @_with_status
    def HandleReloadConfigRequest(self, request: Any, _: Any) -> Any:
        self._loader.reload(request.config)
        return ReloadConfigResponse(status={})

    def __getattr__(self, name: str) -> Any:
        """Every other method of the two services, such as Classify."""
        return lambda _, context: context.abort(grpc.StatusCode.UNIMPLEMENTED, f"Use Predict, not {name}.")


class GrpcApi:
    """Takes its port when made, and answers after `start`."""

    def __init__(self, models: Models, loader: Loader, metrics: Metrics, settings: Settings) -> None:
        options = [
            ("grpc.max_receive_message_length", settings.max_request_bytes),
            ("grpc.so_reuseport", 0),  # or a second server would silently share the port
        ]
        self._threads = ThreadPoolExecutor(_MAX_CALLS, "grpc")
        self._server = grpc.server(self._threads, options=options, maximum_concurrent_rpcs=_MAX_CALLS)
        services = _Services(models, loader, metrics)
        prediction_service_pb2_grpc.add_PredictionServiceServicer_to_server(services, self._server)
        model_service_pb2_grpc.add_ModelServiceServicer_to_server(services, self._server)
        self._health = health.HealthServicer()
        for service in ("ModelService", "PredictionService"):
            self._health.set(service, health_pb2.HealthCheckResponse.SERVING)
        if settings.enable_grpc_healthcheck_service:
            health_pb2_grpc.add_HealthServicer_to_server(self._health, self._server)
        self.port = self._bind(settings)

    def start(self) -> None:
        self._server.start()

    def stop(self, grace: float) -> None:
        """Refuse new calls, and wait for the running ones."""
        self._health.enter_graceful_shutdown()
        self._server.stop(grace).wait()
        self._threads.shutdown(wait=False)

    def _bind(self, settings: Settings) -> int:
        address = host_and_port(settings.host, settings.port)
        try:
            if settings.ssl_config_file is None:
                return int(self._server.add_insecure_port(address))
            ssl = config_files.read("SSLConfig", settings.ssl_config_file)
            pairs = [(ssl.server_key, ssl.server_cert)]
            credentials = grpc.ssl_server_credentials(pairs, ssl.custom_ca or None, ssl.client_verify)
            return int(self._server.add_secure_port(address, credentials))
        except (RuntimeError, ValueError):
            tls = ", or correct --ssl_config_file" if settings.ssl_config_file else ""
            raise ZooError(f"Cannot listen on {address}. Choose another --port or --host{tls}.") from None


def host_and_port(host: str, port: int) -> str:
    return f"[{host}]:{port}" if ":" in host else f"{host}:{port}"
