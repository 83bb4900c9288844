"""Start the server's parts, watch the disk, and drain."""

import threading
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any

from zoo.core.errors import ZooError
from zoo.serving.protocol import ModelRef, host_and_port, log
from zoo.serving.server import config_files
from zoo.serving.server.batching import Limits
from zoo.serving.server.grpc_api import GrpcApi
from zoo.serving.server.http_server import HttpServer
from zoo.serving.server.loader import Loader
from zoo.serving.server.models import Models
from zoo.serving.server.monitor import Monitor
from zoo.serving.server.parse_api import ParseApi, Predict
from zoo.serving.server.rest_api import RestApi
from zoo.serving.server.service import Service
from zoo.serving.server.settings import Settings


class Server(Service):
    """A running server: when the constructor returns, the models are loaded and the ports are open.

    `path` is a repository, a model's folder or one version. The keywords are the fields of `Settings`.
    A port of 0 picks a free one.
    """

    address: str
    """HOST:PORT for gRPC."""
    rest_address: str | None = None
    """http://HOST:PORT, if `rest_api_port` was given."""

    def __init__(self, path: str | Path | None = None, **settings: Any) -> None:
        super().__init__()
        self._path = None if path is None else Path(path).resolve()
        self._settings = given = Settings(**settings)
        self._config = config_files.read_models(self._path, given)
        self._config_error = ""
        models, limits = Models(), _limits(given)
        self._monitor = monitor = Monitor(models, given)
        roots = [Path(root) for root in (self._path, given.allow_reload_from) if root]
        self._loader = Loader(models, given, limits, roots)
        parse_api = ParseApi(_LocalModels(models, limits), monitor, given)
        actions = RestApi(models, monitor, given).actions | parse_api.actions
        self._rest = HttpServer(actions, parse_api.pages | monitor.pages, given)
        self._grpc = GrpcApi(models, self._loader, monitor, given)
        try:
            self._start()
        except BaseException:
            self._grpc.start()  # gRPC frees the port only of a server that has run
            self.stop()
            raise

    @property
    def names(self) -> list[str]:
        """The models in the config."""
        return [entry.name for entry in self._config.model_config_list.config]

    def _close(self) -> None:
        with ThreadPoolExecutor(1) as beside:
            beside.submit(self._rest.stop)
            self._grpc.stop(self._settings.drain_seconds)
        self._loader.close()
        self._monitor.close()

    def _start(self) -> None:
        settings = self._settings
        self._loader.configure(self._config)
        self.address = host_and_port(settings.host, self._grpc.port)
        if settings.rest_api_port is not None:
            self.rest_address = self._rest.start(settings.rest_api_port)
        self._grpc.start()
        self._every(settings.file_system_poll_wait_seconds, self._loader.poll)
        self._every(settings.model_config_file_poll_wait_seconds, self._reread_config)

    def _every(self, seconds: float, action: Callable[[], None]) -> None:
        def repeat() -> None:
            while not self._stopping.wait(seconds):
                action()

        if seconds > 0:
            threading.Thread(target=repeat, name=action.__name__, daemon=True).start()

    def _reread_config(self) -> None:
        try:
            config = config_files.read_models(self._path, self._settings)
            if config != self._config and not self._stopping.is_set():
                self._loader.configure(config)
            self._config, self._config_error = config, ""
        except (ZooError, OSError) as error:
            if str(error) != self._config_error:
                log.warning("Keeping the old config: %s", error)
            self._config_error = str(error)


class _LocalModels:
    """The parse endpoints' backend."""

    def __init__(self, models: Models, limits: Limits) -> None:
        self._models, self.max_batch_size = models, limits.max_batch_size

    def names(self) -> list[str]:
        return self._models.names()

    @contextmanager
    def open(self, model: ModelRef) -> Iterator[Predict]:
        with self._models.use(model) as servable:
            yield servable.predict


def _limits(settings: Settings) -> Limits:
    if settings.batching_parameters_file is None:
        return Limits()
    parameters = config_files.read("BatchingParameters", settings.batching_parameters_file)
    given = {field.name: wrapper.value for field, wrapper in parameters.ListFields()}
    if min(given.values(), default=1) < 1:
        raise ZooError(f"{settings.batching_parameters_file}: sizes and thread counts must be at least 1.")
    limits = Limits(**given)
    return replace(limits, max_request_rows=given.get("max_batch_size", limits.max_request_rows))
