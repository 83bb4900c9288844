"""A folder of models, with their labels and rollbacks.

TensorFlow Serving rejects a whole config that moves a label to a version which it has not loaded, and so
never applies a policy that comes in the same write. A labelled model therefore has the policy `all`, under
which a version loads with no change of config. Its unneeded versions are moved aside, to bound the memory.
"""

import json
import re
import shutil
import time
from collections.abc import Collection
from pathlib import Path, PurePosixPath

from tensorflow_serving.config.model_server_config_pb2 import ModelConfig, ModelServerConfig

from zoo.core.backend import import_tensorflow
from zoo.core.errors import ModelError, suggest
from zoo.serving.config_file import CONFIG, SERVED_AT, editing, entry_of, read_config, replace_text
from zoo.serving.protocol import log
from zoo.serving.publishing import clear_abandoned, copy_version, publish
from zoo.serving.versions import RETIRED, versions

RESTORED_FROM = "assets.extra/restored_from"
RELOAD_WAIT = 10.0
_EARLIER_LABELS = ".earlier-labels.json"
_NEWEST_KEPT = 2  # the one before the newest answers while the newest loads


def check_name(name: str) -> str:
    """`name`, if it is fit for a folder and a URL."""
    if not re.fullmatch(r"\w[\w .+-]*", name) or name == CONFIG:
        raise ModelError(f'"{name}" cannot be a name on a server. Use letters, digits, "_", "-" and ".".')
    return name


class Repository:
    """`ROOT/NAME/VERSION/` for each model, and `ROOT/models.config`, which lists them for a server.

    A method's `name` may be left out when the repository has one model. `reload_wait` is the seconds within
    which every server rereads the config. Only a model with a version policy of your own waits for it.
    """

    def __init__(self, root: str | Path, *, reload_wait: float = RELOAD_WAIT) -> None:
        self.root, self._reload_wait = Path(root).resolve(), reload_wait
        if self.root.is_file():
            raise ModelError(f"{root} is a file. Give the folder that holds the models.")

    def models(self) -> list[str]:
        """The names of the folders that hold versions."""
        return sorted(child.name for child in self.root.glob("[!.]*") if versions(child))

    def versions(self, name: str) -> dict[int, Path]:
        """A model's versions, oldest first, retired ones included."""
        return dict(sorted((versions(self.root / name / RETIRED) | versions(self.root / name)).items()))

    def labels(self, name: str | None = None) -> dict[str, int]:
        return dict(entry_of(self.read_config(), self._name(name)).version_labels)

    def read_config(self) -> ModelServerConfig:
        return read_config(self.root)

    def register(self, name: str) -> None:
        """List a model in the config, and leave the other entries as they are."""
        with editing(self.root) as config:
            self._retire(entry_of(config, name))

    def remove(self, name: str) -> None:
        """Take a model out of the config, and delete its versions."""
        listed = [entry.name for entry in self.read_config().model_config_list.config]
        if name not in (known := {*listed, *self.models()}):
            raise ModelError(f'{self.root} has no model "{name}". {suggest(name, known)}')
        with editing(self.root) as config:
            config.model_config_list.config.remove(entry_of(config, name))
        if name in self.models():
            base = self.root / name
            base.unlink() if base.is_symlink() else shutil.rmtree(base)

    def clear_drafts(self) -> None:
        """Delete what killed writers left, in every model."""
        for base in self.root.glob("[!.]*/"):
            clear_abandoned(base)

    def serve_at(self, path: str) -> None:
        """From now on, write the config for a server that sees this folder at `path`, as in a container."""
        if not (PurePosixPath(path).is_absolute() or "://" in path):
            raise ModelError(
                f'"{path}" is not absolute. Give the path that the server sees, such as /models.'
            )
        with editing(self.root):
            replace_text(self.root / SERVED_AT, path)

    def label(
        self, label: str, version: int | None = None, *, name: str | None = None, check: bool = True
    ) -> Path:
        """Point a label at a version, by default the newest, and return that version's folder.

        With `check`, the version must first pass an export's checks.
        """
        check_name(label)
        folder = self._version(name := self._name(name), version)
        if check:
            _check(folder, f"version {folder.name} of {name}")
        return self._point([label], name, int(folder.name))

    def unlabel(self, label: str, *, name: str | None = None) -> None:
        name = self._name(name)
        with editing(self.root) as config:
            entry = entry_of(config, name)
            if label not in entry.version_labels:
                raise ModelError(f'{name} has no label "{label}". {suggest(label, entry.version_labels)}')
            del entry.version_labels[label]
            if not entry.version_labels and entry.model_version_policy.HasField("all"):
                entry.ClearField("model_version_policy")

    def rollback(self, version: int | None = None, *, name: str | None = None) -> tuple[Path, Path]:
        """Publish an earlier version again as the newest, and return both folders.

        The default is the version before the one now served. Labels on the served one move to the new one.
        """
        name = self._name(name)
        entry, found = entry_of(self.read_config(), name), self.versions(name)
        pinned = found.keys() & set(entry.model_version_policy.specific.versions)
        served = _origin(found[max(pinned or found)])
        if version is None:
            version = max((number for number in found if number < served), default=None)
        if version is None:
            raise ModelError(f"{name} has no version before {served}. Name the version to roll back to.")
        old = self._version(name, version)
        _check(old, f"version {version} of {name}")
        with publish(self.root / name) as draft:
            copy_version(old, draft.folder)
            (draft.folder / RESTORED_FROM).parent.mkdir(exist_ok=True)
            (draft.folder / RESTORED_FROM).write_text(str(_origin(old)))
        withdrawn = {number for number, folder in found.items() if _origin(folder) == served}
        labels = [label for label, number in entry.version_labels.items() if number in withdrawn]
        new = self._point(labels, name, int(draft.path.name))
        return self._version(name, version), new

    def _point(self, labels: Collection[str], name: str, version: int) -> Path:
        """Have servers load a version, and only then move labels to it."""
        with editing(self.root) as config:
            entry, folder = entry_of(config, name), self._version(name, version)
            folder = folder.rename(self.root / name / folder.name)  # out of retirement
            policy = entry.model_version_policy
            own_policy = not policy.HasField("all") and bool(entry.version_labels)
            if policy.HasField("specific"):
                own_policy = True
                policy.specific.versions[:] = sorted({*policy.specific.versions, version})
            elif labels or entry.version_labels:
                policy.all.SetInParent()
            if not (labels and own_policy):
                self._assign(entry, labels, version)
                return folder
        self._await_reload()
        with editing(self.root) as config:
            self._assign(entry_of(config, name), labels, version)
        return folder

    def _await_reload(self) -> None:
        age = time.time() - (self.root / CONFIG).stat().st_mtime
        if (seconds := self._reload_wait - max(age, 0)) > 0:
            log.warning(
                "Waiting %.0f s, so that servers read the version policy before the label. "
                "If they reread %s less often, raise --reload-wait.",
                seconds,
                CONFIG,
            )
            time.sleep(seconds)

    def _assign(self, entry: ModelConfig, labels: Collection[str], version: int) -> None:
        current = entry.version_labels
        if moved := {label: current[label] for label in labels if current.get(label, version) != version}:
            earlier = self._earlier_labels(entry) | moved
            replace_text(self.root / entry.name / _EARLIER_LABELS, json.dumps(earlier))
        current.update(dict.fromkeys(labels, version))
        self._retire(entry)

    def _earlier_labels(self, entry: ModelConfig) -> dict[str, int]:
        """Where each label last pointed. A server uses that version until it has loaded the new one."""
        path = self.root / entry.name / _EARLIER_LABELS
        earlier = json.loads(path.read_bytes()) if path.exists() else {}
        return {label: version for label, version in earlier.items() if label in entry.version_labels}

    def _retire(self, entry: ModelConfig) -> None:
        if not (entry.version_labels and entry.model_version_policy.HasField("all")):
            return
        base = self.root / entry.name
        needed = {*entry.version_labels.values(), *self._earlier_labels(entry).values()}
        for number, folder in list(versions(base).items())[:-_NEWEST_KEPT]:
            if number not in needed:
                (base / RETIRED).mkdir(exist_ok=True)
                folder.rename(base / RETIRED / folder.name)
                log.warning("Moved %s into %s/, so that servers unload it.", folder, RETIRED)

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
        found = self.versions(name)
        if version is not None and version not in found:
            raise ModelError(f"{name} has no version {version}. Choose from: {', '.join(map(str, found))}.")
        return found[max(found) if version is None else version]


def _check(folder: Path, name: str) -> None:
    import_tensorflow()
    from zoo.serving.checks import check_version

    try:
        check_version(folder, name)
    except ModelError as error:
        raise ModelError(f"{error}\nNothing was changed. Mend {name}, or name another version.") from error


def _origin(version: Path) -> int:
    """The number under which this version's content was first published."""
    marker = version / RESTORED_FROM
    recorded = marker.read_text().strip() if marker.exists() else ""
    return int(recorded or version.name)
