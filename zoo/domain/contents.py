"""Sorts a domain's files by who reads them, and reports those that nobody does."""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

from zoo.core.errors import DomainError
from zoo.domain import archives, folders, formats, unread
from zoo.domain.additions import additions_file
from zoo.domain.documents import Node
from zoo.domain.draft import Draft
from zoo.domain.formats import DocumentReader, TextReader
from zoo.domain.names import is_test_name
from zoo.domain.readers import alexa, alexa_schema, native, native_types, records, table, tagged
from zoo.domain.sources import Refusal, Source, suffix
from zoo.domain.types import Place, Problem

_DATA_KEY = re.compile(r"\b(nlu|intents?|utterances|entity|lists|rasa_nlu_data)\b")


@dataclass
class Contents:
    documents: dict[DocumentReader, list[Node]] = field(default_factory=lambda: defaultdict(list))
    texts: list[tuple[TextReader, Source]] = field(default_factory=list)
    lists: list[Path] = field(default_factory=list)
    additions: list[Path] = field(default_factory=list)
    unknown: list[Source] = field(default_factory=list)
    unread: list[Problem] = field(default_factory=list)
    """Files in a format that is known but not read."""

    def add(self, source: Source, draft: Draft) -> None:
        if reason := unread.in_text(source):
            self.unread.append(Problem(source.place(), reason))
            return
        documents = formats.documents(source)
        if documents is None and (text_reader := formats.text_reader(source)):
            self.texts.append((text_reader, source))
            return
        if reason := unread.in_documents(documents or ()):
            self.unread.append(Problem(source.place(), reason))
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

    def add_if_data(self, source: Source, draft: Draft) -> None:
        """A file that does not parse is unknown, unless it shows a sign of being training data."""
        try:
            self.add(source, draft)
        except DomainError:
            if _DATA_KEY.search(source.text) or folders.is_in_export(source.path):
                raise
            self.unknown.append(source)

    def add_sheets(self, path: Path, draft: Draft) -> None:
        """Sheets named like a test are split off as a folder's files are."""
        sheets = archives.sheets(path)
        tests = [sheet for sheet in sheets if len(sheets) > 1 and is_test_name(sheet.path.name)]
        others = [sheet for sheet in sheets if sheet not in tests]
        for sheet in (tests or others) if draft.is_test else (others or tests):
            self.add(sheet, draft)
        for sheet in tests if others and not draft.is_test else ():
            draft.report(sheet.place(), "left out as test data.")

    def accept_bare_tables(self) -> None:
        """Almost any text could be a table with no header, so that is tried only when all else failed."""
        if self.is_empty and not self.unread:
            plain = (s for s in self.unknown if suffix(s.path) not in folders.DOCUMENT_SUFFIXES)
            tables = [source for source in plain if table.recognises(source)]
            self.texts = [(table.read, source) for source in tables]
            self.unknown = [source for source in self.unknown if source not in tables]

    def drop(self, reader: DocumentReader) -> list[Path]:
        return [document.source.path for document in self.documents.pop(reader, ())]

    def drop_boilerplate(self) -> None:
        """Files that every project has, and that turned out to hold no data, need no mention."""
        self.unknown = [source for source in self.unknown if not folders.is_boilerplate(source.path)]

    def report_skipped(self, others: Iterable[Path], draft: Draft) -> None:
        if skipped := sorted([*others, *(source.path for source in self.unknown if source.text.strip())]):
            listing = folders.listing(skipped, draft.path)
            draft.report(Place(str(draft.path)), f"not read as training data: {listing}.")

    @property
    def is_empty(self) -> bool:
        return not (self.documents or self.texts)

    @property
    def is_from_engine(self) -> bool:
        return any(engine in self.documents for engine in formats.ENGINES)


def sort(draft: Draft) -> Contents:
    if draft.path.is_dir():
        return _sort_folder(draft)
    is_export = archives.is_zip(draft.path) and not archives.is_workbook(draft.path)
    contents = _sort_zip(draft) if is_export else _sort_file(draft)
    contents.additions = [additions_file(draft.path)]
    return contents


def _sort_file(draft: Draft) -> Contents:
    path, contents = draft.path, Contents()
    if path.name in tagged.SEQUENCE_FILES:
        path = path.with_name(tagged.SEQUENCE_FILES[0])
    _add_file(path, contents, draft)
    if contents.is_empty and not (contents.unread or any(source.text.strip() for source in contents.unknown)):
        raise Refusal(Place(str(path)), "the file is empty. Add intents and their phrases.")
    if contents.unknown and (schema := alexa_schema.schema_of(path)):
        contents.unknown.clear()
        contents.add(schema, draft)
    contents.accept_bare_tables()
    if contents.is_empty and contents.unknown:
        if suffix(path) in (".csv", ".tsv", ".xlsx"):
            raise Refusal(Place(str(path)), f"found no text with intents beside it. {table.ADD_HEADER}")
        raise Refusal(Place(str(path)), f"cannot tell this file's format. The formats are {formats.NAMES}.")
    contents.report_skipped((), draft)
    if contents.texts or records in contents.documents:
        contents.lists = folders.lists_beside(path)
    return contents


def _add_file(path: Path, contents: Contents, draft: Draft) -> None:
    if archives.is_workbook(path):
        contents.add_sheets(path, draft)
    else:
        contents.add(Source.read(path), draft)


def _sort_zip(draft: Draft) -> Contents:
    contents = Contents()
    sources, others = archives.members(draft.path)
    for source in sources:
        contents.add_if_data(source, draft)
    if not (contents.unread or any(reader in contents.documents for reader in formats.ZIPPED)):
        message = (
            "this zip holds no Dialogflow ES, Lex, LUIS, CLU or Alexa export. Unzip it, and give the folder."
        )
        raise Refusal(Place(str(draft.path)), message)
    unused = [
        path
        for reader in [*contents.documents]
        if reader not in formats.ZIPPED
        for path in contents.drop(reader)
    ]
    contents.drop_boilerplate()
    contents.report_skipped([*unused, *filter(folders.may_hold_data, others)], draft)
    return contents


def _sort_folder(draft: Draft) -> Contents:
    files, contents = folders.find(draft.path, draft), Contents()
    contents.additions = list(
        map(additions_file, files.data if files.is_split else [*files.data, draft.path])
    )
    for path in files.data:
        if suffix(path) in folders.DOCUMENT_SUFFIXES and (source := _read_unless_boilerplate(path)):
            contents.add_if_data(source, draft)
    named = {path.resolve() for path in _named_files(contents)}
    if alexa in contents.documents:
        for path in contents.drop(alexa_schema):
            draft.report(Place(str(path)), "left out, with its utterances, as the skill has a newer model.")
    contents.lists = [path for path in files.lists if path.resolve() not in named]
    others = [
        p for p in files.data if suffix(p) not in folders.DOCUMENT_SUFFIXES and p.resolve() not in named
    ]
    skipped = [
        path for path in files.others if path.resolve() not in named and _seems_data(path, contents, draft)
    ]
    if contents.is_from_engine:  # its project's tables and records are its code's data, or its reports
        skipped += [p for p in others if not folders.is_boilerplate(p) or _seems_data(p, contents, draft)]
        skipped += contents.drop(records)
    else:
        for path in others:
            if not folders.is_boilerplate(path) or archives.is_zip(path) or Source.try_read(path):
                _add_file(path, contents, draft)
    contents.drop_boilerplate()
    contents.accept_bare_tables()
    contents.report_skipped(skipped, draft)
    return contents


def _read_unless_boilerplate(path: Path) -> Source | None:
    """A licence in an old encoding does not stop a folder."""
    return Source.try_read(path) if folders.is_boilerplate(path) else Source.read(path)


def _named_files(contents: Contents) -> list[Path]:
    """The files that a document has its own reader take in."""
    return [
        *(
            path
            for document in contents.documents.get(native, ())
            for path in native_types.list_files(document)
        ),
        *(
            path
            for schema in contents.documents.get(alexa_schema, ())
            for path in alexa_schema.companions(schema)
        ),
    ]


def _seems_data(path: Path, contents: Contents, draft: Draft) -> bool:
    """Whether a file that is passed over deserves a mention. A format that is never read gets its own."""
    trial = Contents()
    if source := Source.try_read(path):
        try:
            trial.add(source, Draft(draft.path, draft.name, draft.default_intent))
        except DomainError:
            return False
    contents.unread += trial.unread
    return not trial.unread and (not trial.is_empty or folders.may_hold_data(path))
