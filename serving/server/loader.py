"""Keep the loaded versions in step with the config and the disk."""

import gc
import threading
import time
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from grpc import StatusCode
from tensorflow_serving.config.model_server_config_pb2 import ModelConfig, ModelServerConfig

from zoo.serving.protocol import ServingError, log
from zoo.serving.server.batching import Limits
from zoo.serving.server.models import Models
from zoo.serving.server.servable import Servable
from zoo.serving.server.settings import Settings
from zoo.serving.session import return_free_memory
from zoo.serving.versions import versions


@dataclass
class _Failure:
    files: object
    attempts: int
    time: float
    error: str


class Loader:
    def __init__(self, models: Models, settings: Settings, limits: Limits, roots: Iterable[Path]) -> None:
        self._models, self._settings, self._limits = models, settings, limits
        self._roots = {root.resolve() for root in roots}
        self._entries: dict[str, ModelConfig] = {}
        self._failures: dict[Path, _Failure] = {}
        self._loaded_from: dict[tuple[str, int], object] = {}
        self._lock = threading.RLock()

    def configure(self, config: ModelServerConfig) -> None:
        """Apply the operator's config. If an added model cannot load, the old config stays."""
        entries = _validated(config)
        with self._lock:
            added = [entry for name, entry in entries.items() if name not in self._entries]
            try:
                for entry in added:
                    self._start(entry)
            except ServingError:
                self._drop(entry.name for entry in added)
                raise
            dropped, self._entries = self._entries.keys() - entries.keys(), entries
            self._roots |= {Path(entry.base_path).resolve() for entry in entries.values()}
            self.poll()
            if dropped:
                self._drop(dropped)
                _release_memory()

    def reload(self, config: ModelServerConfig) -> None:
        """Apply a caller's config, which may name only folders that the operator has allowed."""
        with self._lock:
            for entry in _validated(config).values():
                if not any(Path(entry.base_path).resolve().is_relative_to(root) for root in self._roots):
                    message = f"{entry.base_path} is outside the server's models. See --allow_reload_from."
                    raise ServingError(message, StatusCode.PERMISSION_DENIED)
                self._check_labels(entry)
            self.configure(config)

    def poll(self) -> None:
        """Load new versions, and unload those that they replace."""
        with self._lock:
            for entry in self._entries.values():
                try:
                    if Path(entry.base_path).is_dir():  # a volume that is briefly gone unloads nothing
                        self._update(entry)
                except OSError as error:
                    log.warning("Cannot read %s: %s", entry.base_path, error)

    def close(self) -> None:
        with self._lock:
            self._drop(self._entries)
            self._entries = {}

    def _start(self, entry: ModelConfig) -> None:
        base = Path(entry.base_path)
        if not base.is_dir():
            raise ServingError(
                f"Could not find base path {base} for servable {entry.name}", StatusCode.NOT_FOUND
            )
        self._update(entry)
        if not self._models[entry.name].loaded:
            if errors := [failure.error for path, failure in self._failures.items() if path.parent == base]:
                raise ServingError(f"{entry.name} did not become available: {errors[0]}", StatusCode.UNKNOWN)
            log.warning(
                "%s has no version to serve yet. Waiting for one, such as %s.", entry.name, base / "1"
            )

    def _update(self, entry: ModelConfig) -> None:
        candidates, count = _candidates(entry)
        before = dict(self._loaded_from)
        keep: list[int] = []
        for version, folder in candidates:  # a version that fails gives its place to the next older one
            if len(keep) < count and self._ensure_loaded(entry.name, version, folder):
                keep.append(version)
        model = self._models[entry.name]
        labels = {  # a label moves only once its new version can answer
            label: version if version in keep else model.labels.get(label, version)
            for label, version in entry.version_labels.items()
        }
        self._models.set_labels(entry.name, labels)
        if keep or not candidates:
            self._unload(entry.name, model.loaded.keys() - keep)
        if self._loaded_from != before:
            _release_memory()

    def _ensure_loaded(self, name: str, version: int, folder: Path) -> bool:
        """Load the version unless it is loaded from these very files: a new model may reuse its number."""
        files = _listing(folder)
        is_loaded = version in self._models[name].loaded
        if is_loaded and self._loaded_from[name, version] == files:
            return True
        failure = self._failures.get(folder)
        attempts = failure.attempts if failure and failure.files == files else 0
        if failure and attempts and not self._retry_is_due(failure):
            return is_loaded
        if not is_loaded:
            self._models.report(name, version, "LOADING")
        try:
            self._models.add(Servable(name, folder, self._settings, self._limits))
        except Exception as error:  # whatever is wrong with one version, the others go on serving
            self._failures[folder] = _Failure(files, attempts + 1, time.monotonic(), str(error))
            self._models.report(name, version, "AVAILABLE" if is_loaded else "END", str(error))
            log.warning("%s version %d failed to load: %s", name, version, error)
            return is_loaded
        self._loaded_from[name, version] = files
        self._failures.pop(folder, None)
        log.info("%s version %d is available", name, version)
        return True

    def _retry_is_due(self, failure: _Failure) -> bool:
        waited = time.monotonic() - failure.time >= self._settings.load_retry_interval_micros / 1e6
        return waited and failure.attempts <= self._settings.max_num_load_retries

    def _drop(self, names: Iterable[str]) -> None:
        for name in names:
            self._models.set_labels(name, {})
            self._unload(name, set(self._models[name].loaded))

    def _unload(self, name: str, unwanted: set[int]) -> None:
        for version in unwanted:
            self._models.remove(name, version)
            del self._loaded_from[name, version]
            log.info("%s version %d is unloaded", name, version)

    def _check_labels(self, entry: ModelConfig) -> None:
        model = self._models[entry.name]
        for label, version in entry.version_labels.items():
            moved = model.labels.get(label, version) != version
            excused = self._settings.allow_version_labels_for_unavailable_models and not moved
            if version not in model.loaded and not excused:
                raise ServingError(
                    f"Request to assign label to version {version} of model {entry.name}, "
                    "which is not currently available for inference",
                    StatusCode.FAILED_PRECONDITION,
                )


def _validated(config: ModelServerConfig) -> dict[str, ModelConfig]:
    if not config.HasField("model_config_list"):
        raise ServingError("The config has no model_config_list. Add one that lists the models.")
    entries: dict[str, ModelConfig] = {}
    for entry in config.model_config_list.config:
        if not entry.name or entry.name in entries:
            raise ServingError(
                f'Each model needs a name of its own, and "{entry.name}" is empty or repeated.'
            )
        if not Path(entry.base_path).is_absolute() or "\0" in entry.base_path:
            raise ServingError(f'{entry.name} needs an absolute local base_path, not "{entry.base_path}".')
        if entry.model_platform != "tensorflow" and entry.model_type != 1:  # 1 is the old way to say so
            raise ServingError(f'{entry.name} needs model_platform: "tensorflow".')
        entries[entry.name] = entry
    return entries


def _candidates(entry: ModelConfig) -> tuple[list[tuple[int, Path]], int]:
    """The versions on disk that the policy allows, newest first, and how many of them to serve."""
    found = list(reversed(versions(entry.base_path).items()))
    policy = entry.model_version_policy
    if policy.HasField("specific"):
        return [pair for pair in found if pair[0] in policy.specific.versions], len(found)
    return found, len(found) if policy.HasField("all") else policy.latest.num_versions or 1


def _listing(folder: Path) -> object:
    """Something that changes when any of a version's files does."""
    statuses = {path: path.stat() for path in folder.rglob("*") if path.is_file()}
    return {path: (status.st_size, status.st_mtime_ns) for path, status in statuses.items()}


def _release_memory() -> None:
    gc.collect()  # a graph is freed only by the cycle collector
    return_free_memory()
