"""The server's config files: models, batching, monitoring and TLS."""

from pathlib import Path
from typing import Any

from tensorflow_serving.config.model_server_config_pb2 import ModelServerConfig

from zoo.core.errors import ZooError
from zoo.serving.config_file import CONFIG, read_text_proto
from zoo.serving.messages import CLASSES
from zoo.serving.repository import Repository
from zoo.serving.server.settings import Settings
from zoo.serving.versions import GRAPH, find_version, versions


def read(kind: str, path: Path) -> Any:
    """A BatchingParameters, MonitoringConfig or SSLConfig file."""
    # The stock server has many batching options that mean nothing here. A typo in a TLS file must not pass.
    return read_text_proto(Path(path), CLASSES[kind](), partial=kind == "BatchingParameters")


def read_models(path: Path | None, settings: Settings) -> ModelServerConfig:
    """The models that a path or the flags name."""
    if sum(given is not None for given in (path, settings.model_base_path, settings.model_config_file)) != 1:
        raise ZooError("Say what to serve, in one way: a PATH, --model_base_path or --model_config_file.")
    if path is None and settings.model_config_file:
        return read_text_proto(Path(settings.model_config_file), ModelServerConfig())
    if path is None:
        return _listing({settings.model_name or "default": Path(settings.model_base_path or "").resolve()})
    if path.is_file():
        raise ZooError(
            f"{path} is a file. Give a folder, --model_config_file for a config, or export it first."
        )
    if (path / CONFIG).exists():
        return _repository(Repository(path))
    if not (path / GRAPH).exists() and not versions(path) and (names := Repository(path).models()):
        return _listing({name: path / name for name in names})
    return _single_model(path, settings.model_name)


def _repository(repository: Repository) -> ModelServerConfig:
    config = repository.read_config()
    for entry in config.model_config_list.config:
        if versions(repository.root / entry.name):  # the file may give the path inside a container
            entry.base_path = str(repository.root / entry.name)
    return config


def _single_model(path: Path, name: str | None) -> ModelServerConfig:
    version = find_version(path)
    if version not in versions(version.parent).values():
        raise ZooError(f"{path} has no version number. Move its files into {path / '1'}.")
    config = _listing({name or version.parent.name: version.parent})
    if version == path:
        config.model_config_list.config[0].model_version_policy.specific.versions.append(int(path.name))
    return config


def _listing(bases: dict[str, Path]) -> ModelServerConfig:
    config = ModelServerConfig()
    for name, base in bases.items():
        config.model_config_list.config.add(name=name, base_path=str(base), model_platform="tensorflow")
    return config
