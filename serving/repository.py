"""A folder of models and its models.config. Nothing here imports TensorFlow."""

import re
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path, PurePosixPath
from typing import TypeVar

from filelock import FileLock
from google.protobuf import text_format
from tensorflow_serving.config.model_server_config_pb2 import ModelConfig, ModelServerConfig

from zoo.core.errors import ModelError, suggest
from zoo.core.files import sync
from zoo.serving.versions import publish, versions

CONFIG = "models.config"
_SERVED_AT = ".served-at"
RESTORED_FROM = "assets.extra/restored_from"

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


def check_name(name: str) -> str:
    """`name`, if it is fit for a folder and a URL."""
    if not re.fullmatch(r"\w[\w .+-]*", name) or name == CONFIG:
        raise ModelError(f'"{name}" cannot be a name on a server. Use letters, digits, "_", "-" and ".".')
    return name


class Repository:
    """`ROOT/NAME/VERSION/` for each model, and `ROOT/models.config`, which lists them for a server.

    A method's `name` may be left out when the repository has one model.
    """

    def __init__(self, root: str | Path) -> None:
        self.root = Path(root).resolve()
        if self.root.is_file():
            raise ModelError(f"{root} is a file. Give the folder that holds the models.")

    def models(self) -> list[str]:
        """The names of the folders that hold versions."""
        return sorted(child.name for child in self.root.glob("[!.]*") if versions(child))

    def read_config(self) -> ModelServerConfig:
        config = ModelServerConfig()
        return read_text_proto(self.root / CONFIG, config) if (self.root / CONFIG).exists() else config

    def register(self, name: str) -> None:
        """List a model in the config, and leave the other entries as they are."""
        with self._editing() as config:
            _entry(config, name)

    def serve_at(self, path: str) -> None:
        """From now on, write the config for a server that sees this folder at `path`, as in a container."""
        if not (PurePosixPath(path).is_absolute() or "://" in path):
            raise ModelError(
                f'"{path}" is not absolute. Give the path that the server sees, such as /models.'
            )
        with self._editing():
            _replace(self.root / _SERVED_AT, path)

    def label(self, label: str, version: int | None = None, *, name: str | None = None) -> Path:
        """Point a label at a version, by default the newest, and return that version's folder."""
        folder = self._version(self._name(name), version)
        with self._editing() as config:
            entry = _entry(config, folder.parent.name)
            entry.version_labels[check_name(label)] = int(folder.name)
            # A server rejects a config that moves a label to a version which it has not loaded yet.
            if not _extend_pin(entry, folder):
                entry.model_version_policy.all.SetInParent()
        return folder

    def unlabel(self, label: str, *, name: str | None = None) -> None:
        name = self._name(name)
        with self._editing() as config:
            entry = _entry(config, name)
            if label not in entry.version_labels:
                raise ModelError(f'{name} has no label "{label}". {suggest(label, entry.version_labels)}')
            del entry.version_labels[label]
            if not entry.version_labels and entry.model_version_policy.HasField("all"):
                entry.ClearField("model_version_policy")

    def rollback(self, version: int | None = None, *, name: str | None = None) -> tuple[Path, Path]:
        """Publish an earlier version again as the newest, and return both folders.

        The default is the version before the one now served. Servers take it up with no change of config.
        """
        name = self._name(name)
        old = self._version(name, self._previous(name) if version is None else version)
        with publish(old.parent) as draft:
            shutil.copytree(old, draft.folder, dirs_exist_ok=True)
            (draft.folder / RESTORED_FROM).parent.mkdir(exist_ok=True)
            (draft.folder / RESTORED_FROM).write_text(str(_origin(old)))
        with self._editing() as config:
            _extend_pin(_entry(config, name), draft.path)
        return old, draft.path

    def _previous(self, name: str) -> int:
        served = _origin(self._version(name, None))
        earlier = [number for number in versions(self.root / name) if number < served]
        if not earlier:
            raise ModelError(f"{name} has no version before {served}. Name the version to roll back to.")
        return earlier[-1]

    def _name(self, name: str | None) -> str:
        names = self.models()
        if not names:
            raise ModelError(
                f"{self.root} holds no models. Add one with `zoo export SOURCE --to {self.root}`."
            )
        if name is None and len(names) > 1:
            raise ModelError(f"{self.root} holds several models. Give a name: {', '.join(names)}.")
        if name is not None and name not in names:
            raise ModelError(f'{self.root} has no model "{name}". {suggest(name, names)}')
        return name or names[0]

    def _version(self, name: str, version: int | None) -> Path:
        found = versions(self.root / name)
        if version is not None and version not in found:
            raise ModelError(f"{name} has no version {version}. Choose from: {', '.join(map(str, found))}.")
        return found[max(found) if version is None else version]

    @contextmanager
    def _editing(self) -> Iterator[ModelServerConfig]:
        path, served_at = self.root / CONFIG, self.root / _SERVED_AT
        with FileLock(self.root / ".lock"):
            config = self.read_config()
            yield config
            root = served_at.read_text("utf-8").rstrip("/\n") if served_at.exists() else self.root
            for entry in config.model_config_list.config:
                if versions(self.root / entry.name):
                    entry.base_path = f"{root}/{entry.name}"
            before = path.read_text("utf-8-sig") if path.exists() else ""
            comments = "".join(f"{comment}\n" for comment in re.findall(r"(?m)^\s*(#.*)", before))
            _replace(path, comments + text_format.MessageToString(config, as_utf8=True))


def _entry(config: ModelServerConfig, name: str) -> ModelConfig:
    for entry in config.model_config_list.config:
        if entry.name == name:
            return entry
    return config.model_config_list.config.add(name=name, model_platform="tensorflow")


def _extend_pin(entry: ModelConfig, version: Path) -> bool:
    """If the entry lists specific versions, add this one and return True."""
    policy = entry.model_version_policy
    if policy.HasField("specific") and int(version.name) not in policy.specific.versions:
        policy.specific.versions.append(int(version.name))
    return bool(policy.HasField("specific"))


def _origin(version: Path) -> int:
    """The number under which this version's content was first published."""
    marker = version / RESTORED_FROM
    return int(marker.read_text() if marker.exists() else version.name)


def _replace(path: Path, text: str) -> None:
    draft = path.with_name(f".{path.name}.draft")
    try:
        draft.write_text(text, "utf-8")
        sync(draft)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
