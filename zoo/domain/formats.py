"""Recognises a file's format from its content."""

import re
from collections.abc import Callable, Sequence
from typing import Protocol

from zoo.domain.documents import Node, parse_json, parse_json_lines, parse_yaml
from zoo.domain.draft import Draft
from zoo.domain.readers import (
    alexa,
    alexa_schema,
    clu,
    conll,
    dialogflow,
    lex,
    luis,
    native,
    rasa,
    records,
    snips,
    table,
    tagged,
)
from zoo.domain.sources import Source, suffix

NAMES = (
    "our YAML, Alexa, Dialogflow ES, Lex, LUIS, CLU, Rasa, Snips, JSON Lines, CoNLL, seq.in, tagged lines, "
    "and CSV, TSV or .xlsx of text and intent"
)

_JSON = re.compile(r'\s*(\[\s*)?\{\s*"')
_JSON_LINES = re.compile(r"\s*\{[^\n]*\}[ \t]*\n\s*\{")
_YAML = re.compile(r"^(nlu|intents|utterances|lists|format|type):(\s|$)", re.MULTILINE)


class DocumentReader(Protocol):
    """Reads all its documents at once, since one may use what another defines."""

    def recognises(self, document: Node) -> bool: ...
    def read(self, documents: Sequence[Node], draft: Draft) -> None: ...


TextReader = Callable[[Source, Draft], None]

ZIPPED: tuple[DocumentReader, ...] = (luis, clu, lex, dialogflow, alexa)
"""The readers that open no other files, and so can read from a zip."""
ENGINES: tuple[DocumentReader, ...] = (*ZIPPED, alexa_schema, snips, rasa)
DOCUMENT_READERS: tuple[DocumentReader, ...] = (*ENGINES, records, native)
SHARING_SLOTS: tuple[DocumentReader, ...] = (luis, clu, rasa, records)
"""Like the line-based formats, these cannot say which slots an intent has."""


def documents(source: Source) -> list[Node] | None:
    """The trees in a JSON, YAML or Markdown file, or None for any other."""
    text, extension = source.text, suffix(source.path)
    if source.is_sheet:
        return None
    if _JSON_LINES.match(text) or (extension == ".jsonl" and not _YAML.search(text)):
        return [parse_json_lines(source)]
    if _JSON.match(text):
        return [parse_json(source)]
    if extension in (".yaml", ".yml"):
        return parse_yaml(source)
    if rasa.MARKDOWN_HEADING.search(text):
        return [rasa.parse_markdown(source)]
    if extension not in (".csv", ".tsv", ".md") and _YAML.search(text):
        return parse_yaml(source)
    return [parse_json(source)] if extension == ".json" else None


def document_reader(document: Node) -> DocumentReader | None:
    return next((reader for reader in DOCUMENT_READERS if reader.recognises(document)), None)


def text_reader(source: Source) -> TextReader | None:
    """The reader of a line-based format that leaves no doubt, as a table with no header does."""
    if source.path.name == tagged.SEQUENCE_FILES[0]:
        return tagged.read_sequences
    if table.has_header(source):
        return table.read
    if tagged.recognises(source):
        return tagged.read
    return conll.read if conll.recognises(source) else None
