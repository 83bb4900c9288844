"""Files to a `Domain`."""

import gc
import logging
import os
import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path

from zoo.core.errors import DomainError
from zoo.domain import checks, folders, formats, language
from zoo.domain.additions import additions_file
from zoo.domain.documents import Node, parse_yaml
from zoo.domain.draft import Draft
from zoo.domain.formats import DocumentReader, TextReader
from zoo.domain.names import domain_name
from zoo.domain.readers import lists, native, records, table, tagged
from zoo.domain.sources import Refusal, Source, is_visible_within, stem, suffix
from zoo.domain.types import Domain, Phrase, Place, Problem

_DATA_KEY = re.compile(r"\b(nlu|intents?|utterances|entity|lists|rasa_nlu_data)\b")


def load_domain(path: str | os.PathLike[str]) -> Domain:
    """Read a domain from a file or a folder, in any format that docs/importing.md lists.

    What was mended or left out is in the result's `problems`. What is ambiguous raises a `DomainError`.
    """
    domain, errors = load_leniently(path)
    if errors:
        raise DomainError("\n".join(map(str, errors)))
    return domain


def load_leniently(path: str | os.PathLike[str]) -> tuple[Domain, list[Problem]]:
    """The domain as far as it can be read, and the errors for which `load_domain` refuses it."""
    name = domain_name(Path(path))
    draft = Draft(Path(path), name, default_intent=name)
    with _collection_paused():
        _read(draft)
        domain = draft.finish()
    problems = checks.in_order([*domain.problems, *checks.unused_lists(domain), *checks.lookalikes(domain)])
    return replace(domain, problems=problems), draft.errors


def load_phrases(path: str | os.PathLike[str], default_intent: str | None = None) -> list[Phrase]:
    """Read test phrases in any format, in order, with repeats and out-of-scope ones. Problems are logged.

    `default_intent` labels the phrases of a format without intents. It is the domain's name unless given.
    """
    name = domain_name(Path(path))
    draft = Draft(Path(path), name, default_intent or name, is_test=True)
    with _collection_paused():
        _read(draft)
    draft.raise_errors()
    if not draft.phrases:
        raise draft.no_phrases()
    for problem in checks.in_order(draft.problems):
        logging.getLogger(__name__).warning("%s", problem)
    return draft.phrases


@contextmanager
def _collection_paused() -> Iterator[None]:
    """The cycle collector finds nothing among a million new values, and looking doubles the time."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


@dataclass
class _Contents:
    """A domain's files, sorted by who reads them."""

    documents: dict[DocumentReader, list[Node]] = field(default_factory=lambda: defaultdict(list))
    texts: list[tuple[TextReader, Source]] = field(default_factory=list)
    lists: list[Path] = field(default_factory=list)
    unknown: list[Source] = field(default_factory=list)
    additions: list[Path] = field(default_factory=list)

    def add(self, source: Source, draft: Draft) -> None:
        documents = formats.documents(source)
        if documents is None and (text_reader := formats.text_reader(source)):
            self.texts.append((text_reader, source))
            return
        readers = [(formats.document_reader(document), document) for document in documents or ()]
        if not any(reader for reader, _ in readers):
            self.unknown.append(source)
            return
        for reader, document in readers:
            if reader:
                self.documents[reader].append(document)
            else:
                draft.report(document.place, "left out a YAML document whose format is not known.")

    def accept_bare_tables(self) -> None:
        """Almost any text could be a table with no header, so that is tried only when all else failed."""
        if not (self.documents or self.texts):
            tables = [
                s
                for s in self.unknown
                if suffix(s.path) not in folders.DOCUMENT_SUFFIXES and table.recognises(s)
            ]
            self.texts = [(table.read, source) for source in tables]
            self.unknown = [source for source in self.unknown if source not in tables]

    @property
    def is_from_engine(self) -> bool:
        return any(engine in self.documents for engine in formats.ENGINES)


def _read(draft: Draft) -> None:
    contents = _sort_folder(draft) if draft.path.is_dir() else _sort_file(draft)
    for path in [] if draft.is_test else contents.lists:
        lists.read(path, draft.type(stem(path), Place(str(path))), draft)
    for read, source in contents.texts:
        read(source, draft)
    for reader in formats.DOCUMENT_READERS:
        if documents := contents.documents.pop(reader, None):
            reader.read(documents, draft)
    for path in contents.additions:
        if path.is_file() and is_visible_within(path, path.parent):
            native.read_additions(parse_yaml(Source.read(path)), draft)
    draft.language = draft.language or language.locale_in(draft.path.name) or ""


def _sort_file(draft: Draft) -> _Contents:
    path, contents = draft.path, _Contents(additions=[additions_file(draft.path)])
    if path.name in tagged.SEQUENCE_FILES:
        path = path.with_name(tagged.SEQUENCE_FILES[0])
    source = Source.read(path)
    if not source.text.strip():
        raise Refusal(source.place(), "the file is empty. Add intents and their phrases.")
    contents.add(source, draft)
    contents.accept_bare_tables()
    if contents.unknown:
        raise Refusal(source.place(), f"cannot tell this file's format. The formats are {formats.NAMES}.")
    if contents.texts or records in contents.documents:
        contents.lists = folders.lists_beside(path)
    return contents


def _sort_folder(draft: Draft) -> _Contents:
    files, contents = folders.find(draft.path, draft), _Contents()
    contents.additions = list(
        map(additions_file, files.data if files.is_split else [*files.data, draft.path])
    )
    skipped = [
        path
        for path in files.data
        if suffix(path) in folders.DOCUMENT_SUFFIXES and not _add_document(path, contents, draft)
    ]
    named = {
        path.resolve()
        for document in contents.documents.get(native, ())
        for path in native.list_files(document)
    }
    contents.lists = [path for path in files.lists if path.resolve() not in named]
    others = [
        p for p in files.data if suffix(p) not in folders.DOCUMENT_SUFFIXES and p.resolve() not in named
    ]
    if (
        contents.is_from_engine
    ):  # tables and records in an engine's project are its code's data, or its reports
        skipped += [*others, *(document.source.path for document in contents.documents.pop(records, ()))]
    else:
        for path in others:
            contents.add(Source.read(path), draft)
        contents.accept_bare_tables()
    if skipped := sorted([*skipped, *(source.path for source in contents.unknown if source.text.strip())]):
        draft.report(
            Place(str(draft.path)), f"not read as training data: {folders.listing(skipped, draft.path)}."
        )
    return contents


def _add_document(path: Path, contents: _Contents, draft: Draft) -> bool:
    """False for a file that does not parse and shows no sign of being training data."""
    source = Source.read(path)
    try:
        contents.add(source, draft)
    except DomainError:
        if _DATA_KEY.search(source.text):
            raise
        return False
    return True
