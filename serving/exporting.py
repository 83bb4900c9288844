"""Check models and publish them to a repository."""

import math
import os
import shutil
from collections.abc import Callable, Mapping, Sequence
from contextlib import ExitStack
from dataclasses import replace
from datetime import UTC, datetime
from functools import cache, partial
from pathlib import Path

from zoo.core.errors import ModelError
from zoo.core.parse import Options, Parse
from zoo.serving import ops, signatures
from zoo.serving.repository import RESTORED_FROM, Repository, check_name
from zoo.serving.session import Session
from zoo.serving.versions import find_version, publish, read_manifest
from zoo.serving.warmup import write_warmup

Answers = Callable[[Sequence[str], Options], list[Parse]]
Writer = Callable[[Path], Answers]
"""Fills an empty folder with a SavedModel, and returns the source that it must agree with."""

_ODD_TEXTS = ["", "  ", "Ünïcödé 日本語 🙂, at 7:30?"]
_TOLERANCE = 2e-3


def export(
    sources: str | Path | Sequence[str | Path], to: str | Path, *, name: str | None = None
) -> list[Path]:
    """Publish each source as the next version of a model, and return the new folders.

    A source is a trained folder, one version of it, or a `.keras` file. The model takes the folder's or
    the file's name, unless `name` is given. If any source fails its checks, none is published.
    """
    writers: dict[str, Writer] = {}
    for source in [sources] if isinstance(sources, str | Path) else sources:
        own_name, writer = open_source(Path(os.path.abspath(source)))  # noqa: PTH100 (a link keeps its own name)
        if (chosen := name or own_name) in writers:
            raise ModelError(f'Two sources would be named "{chosen}". Export them one by one, with --name.')
        writers[chosen] = writer
    return publish_checked(writers, Repository(to))


def publish_checked(writers: Mapping[str, Writer], repository: Repository) -> list[Path]:
    """Write and verify a draft of every model, then publish them all and list them in the config."""
    repository.read_config()  # a damaged config stops the export before anything is written
    with ExitStack() as stack:
        drafts = [stack.enter_context(publish(repository.root / check_name(name))) for name in writers]
        for draft, (name, write) in zip(drafts, writers.items(), strict=True):
            source = write(draft.folder)
            ops.check_servable(ops.read_graph(draft.folder), name)
            phrases = read_manifest(draft.folder)["phrases"]
            compare(name, draft.folder, source, [*phrases, *_ODD_TEXTS])
            write_warmup(draft.folder, phrases)
    for name in writers:
        repository.register(name)
    return [draft.path for draft in drafts]


def open_source(source: Path) -> tuple[str, Writer]:
    if source.is_file():
        if source.suffix.lower() != ".keras":
            raise ModelError(f"{source} is not a model. Give a trained folder or a .keras file.")
        return source.stem, partial(_write_keras, source)
    version = find_version(source)
    read_manifest(version)
    return (version.parent if version.name.isdecimal() else version).name, partial(_copy, version)


def _write_keras(path: Path, folder: Path) -> Answers:
    from zoo.models import load_keras
    from zoo.serving.saved_model import Export

    snapshot = Export(load_keras(path))
    snapshot.write(folder)
    return partial(answers, snapshot.session)


def _copy(version: Path, folder: Path) -> Answers:
    if folder.is_relative_to(version.resolve()):
        raise ModelError(f"The repository is inside {version}. Choose a folder outside it.")
    shutil.copytree(version, folder, dirs_exist_ok=True, copy_function=shutil.copyfile)
    (folder / RESTORED_FROM).unlink(missing_ok=True)
    source = cache(partial(Session, version))
    return lambda texts, options: answers(source(), texts, options)


def answers(session: Session, texts: Sequence[str], options: Options) -> list[Parse]:
    outputs = session.run(*signatures.encode(texts, options))
    if wrong := [name for name, array in outputs.items() if array.shape[:1] != (len(texts),)]:
        raise ModelError(
            f'The output "{wrong[0]}" does not have one row for each text, so it cannot be batched.'
        )
    return signatures.decode(texts, {name: array.tolist() for name, array in outputs.items()}, options)


def compare(name: str, folder: Path, source: Answers, texts: list[str]) -> None:
    """The export answers each text alone and the source all at once, so batching is checked as well."""
    now = datetime.now(UTC)
    with Session(folder) as session:
        for options in (Options(now=now), Options(now=now, top=1)):
            for expected in source(texts, options):
                [found] = answers(session, [expected.text], options)
                if not _agree(found, expected):
                    raise ModelError(
                        f"{name} was not published, because its export and its source disagree. "
                        f"Train it again.\n  export: {found.to_dict()}\n  source: {expected.to_dict()}"
                    )


def _agree(a: Parse, b: Parse) -> bool:
    slots_a, slots_b = ([replace(slot, confidence=0) for slot in parse.slots] for parse in (a, b))
    close = math.isclose(a.confidence, b.confidence, abs_tol=_TOLERANCE)
    return close and (a.intent, slots_a) == (b.intent, slots_b)
