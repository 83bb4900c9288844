"""The versions that are loaded, and which of them a request means."""

import threading
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from grpc import StatusCode
from tensorflow_serving.apis import get_model_metadata_pb2 as metadata_pb2
from tensorflow_serving.apis.get_model_status_pb2 import GetModelStatusResponse

from zoo.serving.protocol import ModelRef, ServingError, VersionStatus
from zoo.serving.server.servable import Servable


@dataclass
class Model:
    loaded: dict[int, Servable] = field(default_factory=dict)
    labels: dict[str, int] = field(default_factory=dict)
    statuses: dict[int, VersionStatus] = field(default_factory=dict)


class Models:
    """Requests read this from many threads, while the loader changes it."""

    def __init__(self) -> None:
        self._models: dict[str, Model] = {}
        self._users: Counter[Servable] = Counter()
        self._changed = threading.Condition()

    def __contains__(self, name: object) -> bool:
        return name in self._models

    def __getitem__(self, name: str) -> Model:
        return self._models.get(name) or Model()

    def names(self) -> list[str]:
        """The models that have a version loaded."""
        with self._changed:
            return [name for name, model in self._models.items() if model.loaded]

    @contextmanager
    def use(self, spec: ModelRef) -> Iterator[Servable]:
        """The version that `spec` means. It stays loaded until the block ends."""
        with self._changed:
            servable = self._find(spec)
            self._users[servable] += 1
        try:
            yield servable
        finally:
            with self._changed:
                self._users[servable] -= 1
                self._changed.notify()

    def status(self, spec: ModelRef) -> GetModelStatusResponse:
        with self._changed:
            statuses = dict(self[_name(spec)].statuses)
        if (version := spec.version) is not None:
            if version not in statuses:
                raise ServingError(
                    f"Could not find version {version} of model {spec.name}", StatusCode.NOT_FOUND
                )
            statuses = {version: statuses[version]}
        if not statuses:
            raise ServingError(f"Could not find any versions of model {spec.name}", StatusCode.NOT_FOUND)
        response = GetModelStatusResponse()
        for version, state, error in sorted(statuses.values(), reverse=True):
            health = {"error_code": "UNKNOWN" if error else "OK", "error_message": error}
            response.model_version_status.add(version=version, state=state, status=health)
        return response

    def metadata(self, spec: ModelRef) -> metadata_pb2.GetModelMetadataResponse:
        response = metadata_pb2.GetModelMetadataResponse()
        with self.use(spec) as servable:
            response.model_spec.name, response.model_spec.version.value = servable.name, servable.version
            response.metadata["signature_def"].Pack(
                metadata_pb2.SignatureDefMap(signature_def=servable.signatures)
            )
        return response

    def report(self, name: str, version: int, state: str, error: str = "") -> None:
        with self._changed:
            self._models.setdefault(name, Model()).statuses[version] = VersionStatus(version, state, error)

    def set_labels(self, name: str, labels: dict[str, int]) -> None:
        with self._changed:
            self._models.setdefault(name, Model()).labels = labels

    def add(self, servable: Servable) -> None:
        """Route to a version, in place of any loaded under its number."""
        with self._changed:
            self.report(servable.name, servable.version, "AVAILABLE")
            loaded = self[servable.name].loaded
            replaced, loaded[servable.version] = loaded.get(servable.version), servable
        if replaced:
            self._close(replaced)

    def remove(self, name: str, version: int) -> None:
        """Stop routing to a version, let its requests finish, and close it."""
        with self._changed:
            servable = self[name].loaded.pop(version)
            self.report(name, version, "UNLOADING")
        self._close(servable)
        self.report(name, version, "END")

    def _close(self, servable: Servable) -> None:
        with self._changed:
            self._changed.wait_for(lambda: not self._users[servable])
            del self._users[servable]
        servable.close()

    def _find(self, spec: ModelRef) -> Servable:
        model = self[_name(spec)]
        version = spec.version
        if spec.label:
            if spec.label not in model.labels:
                raise ServingError(f"Unrecognized servable version label: {spec.label}")
            version = model.labels[spec.label]
        if servable := model.loaded.get(max(model.loaded, default=0) if version is None else version):
            return servable
        wanted = f"Latest({spec.name})" if version is None else f"Specific({spec.name}, {version})"
        raise ServingError(f"Servable not found for request: {wanted}", StatusCode.NOT_FOUND)


def _name(spec: ModelRef) -> str:
    if not spec.name:
        raise ServingError("Missing ModelSpec, or its name")
    return spec.name
