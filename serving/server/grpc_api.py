"""The gRPC side: PredictionService, ModelService, health and reflection."""

from collections.abc import Callable
from concurrent.futures import CancelledError, ThreadPoolExecutor
from functools import wraps
from typing import Any

import grpc
from grpc_health.v1 import health, health_pb2, health_pb2_grpc
from grpc_reflection.v1alpha import reflection  # type: ignore[import-untyped]
from tensorflow_serving.apis import (
    model_service_pb2,
    model_service_pb2_grpc,
    prediction_service_pb2,
    prediction_service_pb2_grpc,
)
from tensorflow_serving.apis.model_management_pb2 import ReloadConfigResponse

from zoo.core.errors import ZooError
from zoo.serving.protocol import ModelRef, ServingError, host_and_port
from zoo.serving.server import config_files
from zoo.serving.server.limits import MAX_CALLS, MAX_ERROR_BYTES, max_connections
from zoo.serving.server.loader import Loader
from zoo.serving.server.models import Models
from zoo.serving.server.monitor import Monitor
from zoo.serving.server.settings import Settings

_SERVICES = [
    prediction_service_pb2.DESCRIPTOR.services_by_name["PredictionService"].full_name,
    model_service_pb2.DESCRIPTOR.services_by_name["ModelService"].full_name,
    reflection.SERVICE_NAME,
]

_Method = Callable[[Any, Any, Any], Any]


def _with_status(method: _Method) -> _Method:
    @wraps(method)
    def answer(self: Any, request: Any, context: Any) -> Any:
        try:
            return method(self, request, context)
        except ServingError as error:
            context.abort(error.code, str(error).encode()[:MAX_ERROR_BYTES].decode(errors="ignore"))

    return answer


class _Services:
    def __init__(self, models: Models, loader: Loader, monitor: Monitor) -> None:
        self._models, self._loader, self._monitor = models, loader, monitor

    @_with_status
    def Predict(self, request: Any, context: Any) -> Any:
        model = _model(request)
        with self._monitor.measure(model.name, "Predict", "GRPC"), self._models.use(model) as servable:
            signature, inputs = servable.read_request(request)
            running = servable.submit(signature, inputs)
            if not context.add_callback(running.cancel):  # at the deadline, or if the caller or server leaves
                running.cancel()
            try:
                outputs = running.result()
            except CancelledError:
                raise ServingError("Deadline Exceeded", grpc.StatusCode.DEADLINE_EXCEEDED) from None
            if servable.is_zoo:
                self._monitor.record_tensors(model.name, inputs, outputs)
            return servable.write_response(request, outputs)

    @_with_status
    def GetModelMetadata(self, request: Any, _: Any) -> Any:
        if set(request.metadata_field) != {"signature_def"}:
            raise ServingError('metadata_field must be ["signature_def"]')
        return self._models.metadata(_model(request))

    @_with_status
    def GetModelStatus(self, request: Any, _: Any) -> Any:
        return self._models.status(_model(request))

    @_with_status
    def HandleReloadConfigRequest(self, request: Any, _: Any) -> Any:
        self._loader.reload(request.config)
        return ReloadConfigResponse(status={})

    def __getattr__(self, name: str) -> Any:
        """Every other method of the two services, such as Classify."""
        return lambda _, context: context.abort(grpc.StatusCode.UNIMPLEMENTED, f"Use Predict, not {name}.")


class GrpcApi:
    """Takes its port when made, and answers after `start`."""

    def __init__(self, models: Models, loader: Loader, monitor: Monitor, settings: Settings) -> None:
        options = [
            ("grpc.max_receive_message_length", settings.max_request_bytes),
            ("grpc.so_reuseport", 0),  # or a second server would silently share the port
            ("grpc.max_allowed_incoming_connections", max_connections()),
            ("grpc.server_handshake_timeout_ms", 5_000),  # these two free the places of idle connections
            ("grpc.max_connection_idle_ms", 300_000),
        ]
        self._threads = ThreadPoolExecutor(MAX_CALLS, "grpc")
        self._server = grpc.server(self._threads, options=options, maximum_concurrent_rpcs=MAX_CALLS)
        services = _Services(models, loader, monitor)
        prediction_service_pb2_grpc.add_PredictionServiceServicer_to_server(services, self._server)
        model_service_pb2_grpc.add_ModelServiceServicer_to_server(services, self._server)
        self._health = health.HealthServicer()
        for service in ("ModelService", "PredictionService"):
            self._health.set(service, health_pb2.HealthCheckResponse.SERVING)
        if settings.enable_grpc_healthcheck_service:
            health_pb2_grpc.add_HealthServicer_to_server(self._health, self._server)
        healthy = [health.SERVICE_NAME] if settings.enable_grpc_healthcheck_service else []
        reflection.enable_server_reflection([*_SERVICES, *healthy], self._server)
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


def _model(request: Any) -> ModelRef:
    spec = request.model_spec
    return ModelRef(spec.name, spec.version.value if spec.HasField("version") else None, spec.version_label)
