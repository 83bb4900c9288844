"""Files to a `Domain`."""

import gc
import logging
import os
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from zoo.core.errors import DomainError
from zoo.domain import checks, formats
from zoo.domain.contents import sort
from zoo.domain.documents import parse_yaml
from zoo.domain.draft import Draft
from zoo.domain.language import base, locale_in, normalise
from zoo.domain.names import domain_name
from zoo.domain.readers import lists, native
from zoo.domain.sources import Refusal, Source, excerpt, is_visible_within, stem
from zoo.domain.types import Domain, Phrase, Place, Problem


def load_domain(path: str | os.PathLike[str], *, language: str | None = None) -> Domain:
    """Read a domain from a file or a folder, in any format that docs/importing.md lists.

    What was mended or left out is in the result's `problems`. What is ambiguous raises a `DomainError`.
    `language` chooses among those of an export that has several.
    """
    domain, errors = load_leniently(path, language)
    if errors:
        raise DomainError("\n".join(map(str, errors)))
    return domain


def load_leniently(path: str | os.PathLike[str], language: str | None = None) -> tuple[Domain, list[Problem]]:
    """The domain as far as it can be read, and the errors for which `load_domain` refuses it."""
    draft = _draft(path, language)
    with _collection_paused():
        _read(draft)
        domain = draft.finish()
    finders = (checks.unused_lists, checks.lookalikes, checks.repeated_files, checks.spans_inside_words)
    problems = checks.in_order([*domain.problems, *(problem for find in finders for problem in find(domain))])
    return replace(domain, problems=problems), draft.errors


def load_phrases(
    path: str | os.PathLike[str], default_intent: str | None = None, *, language: str | None = None
) -> list[Phrase]:
    """Read test phrases in any format, in order, with repeats and out-of-scope ones. Problems are logged.

    `default_intent` labels the phrases of a format without intents. It is the domain's name unless given.
    """
    draft = _draft(path, language)
    draft.is_test, draft.default_intent = True, default_intent or draft.name
    with _collection_paused():
        _read(draft)
    draft.raise_errors()
    if not draft.phrases:
        raise draft.no_phrases()
    for problem in checks.in_order([*draft.problems, *checks.cut_words(draft.phrases)]):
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


def _draft(path: str | os.PathLike[str], wanted: str | None) -> Draft:
    name = domain_name(Path(path))
    if wanted and not normalise(wanted):
        raise DomainError(f"{excerpt(wanted)} is not a language code. Use one such as en, de or pt-BR.")
    return Draft(Path(path), name, default_intent=name, wanted_language=normalise(wanted or "") or "")


def _read(draft: Draft) -> None:
    contents = sort(draft)
    if contents.unread and contents.is_empty:
        raise Refusal(*contents.unread[0])
    for path in [] if draft.is_test else contents.lists:
        lists.read(path, stem(path), draft)
    draft.share_slots = bool(contents.texts or contents.documents.keys() & formats.SHARING_SLOTS)
    for read, source in contents.texts:
        read(source, draft)
    for reader in formats.DOCUMENT_READERS:
        if documents := contents.documents.pop(reader, None):
            reader.read(documents, draft)
    if contents.unread and not draft.phrases:
        raise Refusal(*contents.unread[0])
    draft.problems += contents.unread
    for path in contents.additions:
        if path.is_file() and is_visible_within(path, path.parent):
            native.read_additions(parse_yaml(Source.read(path)), draft)
    draft.language = draft.language or locale_in(draft.path.name) or ""
    if draft.language and base(draft.wanted_language) not in ("", base(draft.language)):
        raise Refusal(
            Place(str(draft.path)), f"this is in {draft.language}, and not in {draft.wanted_language}."
        )
