"""Check models and publish them to a repository."""

import json
from collections.abc import Callable, Mapping, Sequence
from contextlib import ExitStack
from functools import cache, partial
from pathlib import Path

from zoo.core.errors import ModelError
from zoo.core.warmup import write_warmup
from zoo.serving.checks import Answers, answers, check_version
from zoo.serving.publishing import copy_version, publish, refuse_links
from zoo.serving.repository import RESTORED_FROM, Repository, check_name
from zoo.serving.session import Session
from zoo.serving.versions import MANIFEST, find_version, model_name, read_manifest

Writer = Callable[[Path], Answers]
"""Fills an empty folder with a SavedModel, and returns the source that it must agree with."""


def export(
    sources: str | Path | Sequence[str | Path], to: str | Path, *, name: str | None = None
) -> list[Path]:
    """Publish each source as the next version of a model, and return the new folders.

    A source is a trained folder, one version of it, or a `.keras` file. The model takes the folder's or
    the file's name, unless `name` is given. If any source fails its checks, none is published.
    """
    writers: dict[str, Writer] = {}
    for source in [sources] if isinstance(sources, str | Path) else sources:
        own_name, writer = open_source(Path(source))
        if (chosen := name or own_name) in writers:
            raise ModelError(f'Two sources would be named "{chosen}". Export them one by one, with --name.')
        writers[chosen] = writer
    return publish_checked(writers, Repository(to))


def publish_checked(writers: Mapping[str, Writer], repository: Repository) -> list[Path]:
    """Write and verify a draft of every model, then publish them all and list them in the config."""
    repository.read_config()  # a damaged config stops the export before anything is written
    repository.clear_drafts()
    with ExitStack() as stack:
        drafts = [stack.enter_context(publish(repository.root / check_name(name))) for name in writers]
        for draft, (name, write) in zip(drafts, writers.items(), strict=True):
            source = write(draft.folder)
            phrases = _public_phrases(draft.folder)
            write_warmup(draft.folder, read_manifest(draft.folder) | {"phrases": phrases})
            check_version(draft.folder, name, source)
    for name in writers:
        repository.register(name)
    return [draft.path for draft in drafts]


def open_source(source: Path) -> tuple[str, Writer]:
    if source.is_file():
        if source.suffix.lower() != ".keras":
            raise ModelError(f"{source} is not a model. Give a trained folder or a .keras file.")
        return model_name(source), partial(_write_keras, source)
    version = find_version(source)
    refuse_links(version)
    read_manifest(version)
    return model_name(source), partial(_copy, version)


def _public_phrases(folder: Path) -> list[str]:
    """The manifest's phrases, once any that an earlier release recorded against the settings are gone."""
    manifest = read_manifest(folder)
    for own in (manifest, *manifest.get("domains", {}).values()):
        if own["phrases"] and not own.get("settings", {}).get("remember_phrases", True):
            own["phrases"] = manifest["phrases"] = []
            (folder / MANIFEST).write_text(json.dumps(manifest, indent=1), "utf-8")
    return list(manifest["phrases"])


def _write_keras(path: Path, folder: Path) -> Answers:
    from zoo.models import load_keras
    from zoo.serving.saved_model import Export

    snapshot = Export(load_keras(path))
    snapshot.write(folder)
    return partial(answers, snapshot.session)


def _copy(version: Path, folder: Path) -> Answers:
    if folder.is_relative_to(version.resolve()):
        raise ModelError(f"The repository is inside {version}. Choose a folder outside it.")
    copy_version(version, folder)
    (folder / RESTORED_FROM).unlink(missing_ok=True)
    source = cache(partial(Session, version))
    return lambda texts, options: answers(source(), texts, options)
