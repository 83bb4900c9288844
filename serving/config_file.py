"""Read and edit a repository's models.config. Nothing here imports TensorFlow."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TypeVar

from filelock import FileLock
from google.protobuf import text_format
from tensorflow_serving.config.model_server_config_pb2 import ModelConfig, ModelServerConfig

from zoo.core.errors import ModelError
from zoo.core.files import sync
from zoo.serving.protocol import log
from zoo.serving.versions import versions

CONFIG = "models.config"
SERVED_AT = ".served-at"

Message = TypeVar("Message")


def read_text_proto(path: Path, message: Message, *, partial: bool = False) -> Message:
    """Fill `message` from a config file. With `partial`, fields that it does not declare are skipped."""
    try:
        text_format.Parse(path.read_text("utf-8-sig"), message, allow_unknown_field=partial)
    except (text_format.ParseError, UnicodeDecodeError) as error:
        kind = type(message).__name__
        raise ModelError(
            f"{path}: {error}\nCorrect it: it must be a {kind} in protobuf text format."
        ) from None
    return message


def read_config(root: Path) -> ModelServerConfig:
    config = ModelServerConfig()
    return read_text_proto(root / CONFIG, config) if (root / CONFIG).exists() else config


@contextmanager
def editing(root: Path) -> Iterator[ModelServerConfig]:
    """The config, to change under the repository's lock. It is written back in step with the folders."""
    path = root / CONFIG
    with FileLock(root / ".lock"):
        config, served_before = read_config(root), _served_at(root)
        yield config
        _drop_deleted(config, root, served_before)
        for entry in config.model_config_list.config:
            if versions(root / entry.name):
                entry.base_path = f"{_served_at(root)}/{entry.name}"
        config.model_config_list.SetInParent()  # a server takes a blank file to mean "change nothing"
        before = path.read_text("utf-8-sig") if path.exists() else ""
        comments = "".join(f"{comment}\n" for comment in re.findall(r"(?m)^\s*(#.*)", before))
        if (after := comments + text_format.MessageToString(config, as_utf8=True)) != before:
            replace_text(path, after)


def entry_of(config: ModelServerConfig, name: str) -> ModelConfig:
    """A model's entry, which is added if it is missing."""
    for entry in config.model_config_list.config:
        if entry.name == name:
            return entry
    return config.model_config_list.config.add(name=name, model_platform="tensorflow")


def replace_text(path: Path, text: str) -> None:
    draft = path.with_name(f".{path.name}.draft")
    try:
        draft.write_text(text, "utf-8")
        sync(draft)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def _served_at(root: Path) -> str:
    marker = root / SERVED_AT
    return marker.read_text("utf-8").rstrip("/\n") if marker.exists() else str(root)


def _drop_deleted(config: ModelServerConfig, root: Path, served_before: str) -> None:
    """One missing base path stops the stock server from seeing any model's new versions."""
    entries = config.model_config_list.config
    present = {entry.name: found for entry in entries if (found := versions(root / entry.name))}
    # A repository that was moved still has its old path in the config.
    own_paths = {entry.base_path.rpartition("/")[0] for entry in entries if entry.name in present}
    own_paths |= {str(root), served_before}
    for entry in list(entries):
        if entry.name in present:
            for label, version in list(entry.version_labels.items()):
                if version not in present[entry.name]:
                    log.warning(
                        'Removed the label "%s" of %s: version %d is gone.', label, entry.name, version
                    )
                    del entry.version_labels[label]
        elif entry.base_path.rstrip("/") in {f"{path}/{entry.name}" for path in own_paths}:
            log.warning("Removed %s from %s: it has no versions.", entry.name, CONFIG)
            entries.remove(entry)
