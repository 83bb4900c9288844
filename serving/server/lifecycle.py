"""Start the server's parts, watch the disk, and drain."""

import signal
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path
from typing import Any, Self

from zoo.core.errors import ZooError
from zoo.serving.server import config_files
from zoo.serving.server.batching import Limits
from zoo.serving.server.grpc_api import GrpcApi, host_and_port
from zoo.serving.server.loader import Loader, log
from zoo.serving.server.metrics import Metrics
from zoo.serving.server.models import Models
from zoo.serving.server.rest_api import RestApi
from zoo.serving.server.settings import Settings


class Server:
    """A running server: when the constructor returns, the models are loaded and the ports are open.

    `path` is a repository, a model's folder or one version. The keywords are the fields of `Settings`.
    A port of 0 picks a free one.
    """

    address: str
    """HOST:PORT for gRPC."""
    rest_address: str | None = None
    """http://HOST:PORT, if `rest_api_port` was given."""

    def __init__(self, path: str | Path | None = None, **settings: Any) -> None:
        self._path = None if path is None else Path(path).resolve()
        self._settings = given = Settings(**settings)
        self._config = config_files.read_models(self._path, given)
        self._config_error = ""
        self._stopping = threading.Event()
        models = Models()
        metrics = Metrics(models)
        roots = [Path(root) for root in (self._path, given.allow_reload_from) if root]
        self._loader = Loader(models, given, _limits(given), roots)
        self._rest = RestApi(models, metrics, given)
        self._grpc = GrpcApi(models, self._loader, metrics, given)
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

    def wait(self, ready: Callable[[], object] = lambda: None) -> None:
        """Serve until SIGTERM or Ctrl-C, then drain. Call it on the main thread.

        `ready` is called once those signals are handled.
        """
        previous = signal.signal(signal.SIGTERM, signal.default_int_handler)
        try:
            ready()
            while not self._stopping.wait(0.2):  # a signal may land on another thread, and wake nobody
                pass
        except KeyboardInterrupt:
            log.info("Finishing the running requests")
        finally:
            signal.signal(signal.SIGTERM, previous)
            self.stop()

    def stop(self) -> None:
        """Refuse new requests, finish the running ones, and unload the models."""
        self._stopping.set()
        with ThreadPoolExecutor(1) as beside:
            beside.submit(self._rest.stop)
            self._grpc.stop(self._settings.drain_seconds)
        self._loader.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()

    def _start(self) -> None:
        settings = self._settings
        self._loader.configure(self._config)
        self.address = host_and_port(settings.host, self._grpc.port)
        if settings.rest_api_port is not None:
            self.rest_address = (
                f"http://{host_and_port(settings.host, self._rest.start(settings.rest_api_port))}"
            )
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


def _limits(settings: Settings) -> Limits:
    if settings.batching_parameters_file is None:
        return Limits()
    parameters = config_files.read("BatchingParameters", settings.batching_parameters_file)
    given = {field.name: wrapper.value for field, wrapper in parameters.ListFields()}
    if min(given.values(), default=1) < 1:
        raise ZooError(f"{settings.batching_parameters_file}: sizes and thread counts must be at least 1.")
    limits = Limits(**given)
    return replace(limits, max_request_rows=given.get("max_batch_size", limits.max_request_rows))
