"""This project's own YAML, as docs/domains.md describes it."""

import re
from collections.abc import Iterator, Sequence
from difflib import get_close_matches
from itertools import islice
from typing import cast, get_args

from zoo.domain import markup, patterns
from zoo.domain.documents import Block, Node
from zoo.domain.draft import Draft, TypeDraft
from zoo.domain.readers import lists
from zoo.domain.sources import excerpt
from zoo.domain.types import Builtin, Phrase, Place, Problem
from zoo.errors import DomainError, suggest

FORMAT = 1
FREE_TEXT = "free_text"
BUILTINS: tuple[str, ...] = get_args(Builtin)
STANDARD_TYPES = (*BUILTINS, FREE_TEXT)
VALUE_KEYS = ("value", "synonyms", "id")

_KEYS = ("format", "name", "language", "intents", "slots", "lists", "out_of_scope")
_LIST_KEYS = ("values", "file", "closed", "patterns", "builtin", FREE_TEXT)


def recognises(document: Node) -> bool:
    return any(key in document for key in ("format", "intents", "slots", "lists", "out_of_scope"))


def read(documents: Sequence[Node], draft: Draft) -> None:
    first_phrase = len(draft.phrases)
    for document in documents:
        _read_header(document, draft)
        for name, node in document["lists"].mapping().items():
            _read_list(node, draft.type(name, node.place), draft)
    for document in documents:
        _read_slots(document["slots"], draft.slots, draft)
        for name, node in document["intents"].mapping().items():
            _read_intent(name, node, draft)
        for phrase in _phrases(document["out_of_scope"], None, draft):
            draft.add_phrase(phrase)
    replies = [reply for intent in draft.intents.values() for reply in intent.replies]
    if undeclared := list(islice(_resolve_slots([*draft.phrases[first_phrase:], *replies], draft), 20)):
        raise DomainError("\n".join(map(str, undeclared)))


def _read_header(document: Node, draft: Draft) -> None:
    version = document["format"].name() or str(FORMAT)
    if version != str(FORMAT):
        remedy = "Upgrade nlu-zoo." if version[0] in "123456789" else f"Write format: {FORMAT}."
        raise document["format"].error(
            f"this release reads format {FORMAT}, not {excerpt(version)}. {remedy}"
        )
    document.allow(_KEYS)
    if name := document["name"].name():
        if not re.fullmatch(r"\w[\w. -]*", name):
            raise document["name"].error(
                "the name is used for folders, so use only letters, digits, - and _."
            )
        draft.name = name
    if stated := document["language"].name():
        draft.set_language(stated, document["language"].place)


def _read_intent(name: str, node: Node, draft: Draft) -> None:
    if not name:
        raise node.error("this intent has no name. Name it, or put its phrases under out_of_scope.")
    intent = draft.intent(name, node.place)
    if isinstance(node.value, dict):
        node.allow(("phrases", "slots", "replies"))
        _read_slots(node["slots"], intent.slots, draft)
        for reply in _phrases(node["replies"], name, draft):
            draft.add_reply(reply)
        node = node["phrases"]
    for phrase in _phrases(node, name, draft):
        draft.add_phrase(phrase)


def _phrases(node: Node, intent: str | None, draft: Draft) -> Iterator[Phrase]:
    if isinstance(node, Block):
        for row in node.rows():
            yield markup.parse(row.text().removeprefix("- "), intent, row.place)
        return
    for item in node.sequence():
        text = item.value if isinstance(item.value, str) else _unquoted(item)
        _report_comment(item, draft)
        yield markup.parse(text, intent, item.place)


def _unquoted(item: Node) -> str:
    """The phrase that YAML took for a mapping, such as `{city}` or `note: buy milk`."""
    entries = item.value
    if isinstance(entries, dict) and len(entries) == 1:
        [(key, entry)] = entries.items()
        if isinstance(entry.value, str) and entry.line == item.line:
            return (
                f"{{{key}}}"
                if item.typed().startswith("{") and not entry.value
                else item.typed() or item.text()
            )
    return item.text()


def _report_comment(item: Node, draft: Draft) -> None:
    if isinstance(item.value, str) and re.match(r"\s+#\S", item.typed().removeprefix(item.value)):
        draft.report(
            item.place, "YAML reads the text from # on as a comment. Put the phrase in quotes to keep it."
        )


def _read_slots(node: Node, slots: dict[str, str], draft: Draft) -> None:
    named = isinstance(node.value, list)
    for slot, entry in ((item.name(), item) for item in node.sequence()) if named else node.mapping().items():
        type_name = entry.name() or slot
        if slots.setdefault(slot, type_name) != type_name:
            raise entry.error(
                f"the slot {excerpt(slot)} already has the type {excerpt(slots[slot])}. Keep one."
            )
        known = (*draft.types, *STANDARD_TYPES)
        if type_name not in (slot, *known) and get_close_matches(type_name.lower(), known, cutoff=0.8):
            message = f"no list or built-in type is named {excerpt(type_name)}. {suggest(type_name, known)}"
            raise entry.error(f"{message} If not, add it under lists, even with no values.")
        _use_type(type_name, entry.place, draft)


def _use_type(name: str, place: Place | None, draft: Draft) -> None:
    if name not in draft.types:
        builtin = cast(Builtin, name) if name in BUILTINS else None
        draft.types[name] = TypeDraft(place, builtin=builtin, free_text=name == FREE_TEXT)


def _resolve_slots(phrases: Sequence[Phrase], draft: Draft) -> Iterator[Problem]:
    """An undeclared slot has the type of its own name. Once slots are declared, that type must exist."""
    for phrase in phrases:
        if phrase.intent is None:
            continue
        declared = (*draft.slots, *draft.intents[phrase.intent].slots)
        for slot in (span.slot for span in phrase.spans if span.slot not in declared):
            if declared and slot not in draft.types and slot not in STANDARD_TYPES:
                advice = suggest(slot, (*declared, *draft.types))
                yield Problem(
                    phrase.place, f"slot {excerpt(slot)} is not declared for {phrase.intent}. {advice}"
                )
            else:
                _use_type(slot, phrase.place, draft)


def _read_list(node: Node, type_: TypeDraft, draft: Draft) -> None:
    if isinstance(node.value, dict):
        node.allow(_LIST_KEYS)
        _read_list_settings(node, type_)
        for file in node["file"].one_or_more():
            _read_list_file(file, type_, draft)
        node = node["values"]
    for item in node.rows() if isinstance(node, Block) else node.sequence():
        _read_value(item, type_, draft)


def _read_list_settings(node: Node, type_: TypeDraft) -> None:
    type_.closed = node["closed"].flag(type_.closed)
    type_.free_text = node[FREE_TEXT].flag(type_.free_text)
    if builtin := node["builtin"].name():
        if builtin not in BUILTINS:
            raise node["builtin"].error(f"{excerpt(builtin)} is not built in. {suggest(builtin, BUILTINS)}")
        type_.builtin = cast(Builtin, builtin)
    for pattern in node["patterns"].one_or_more():
        if reason := patterns.fault(pattern.text()):
            raise pattern.error(
                f"cannot use the pattern {excerpt(pattern.text())}: {reason}. Use RE2 syntax."
            )
        type_.patterns.append(pattern.text())


def _read_list_file(node: Node, type_: TypeDraft, draft: Draft) -> None:
    folder = node.source.path.parent
    path = folder / node.name().replace("\\", "/")
    if not lists.is_visible_within(path, draft.path if draft.path.is_dir() else folder):
        message = f"the list file {excerpt(node.name())} is hidden or outside the domain's folder."
        raise node.error(f"{message} Copy it into that folder.")
    if not path.is_file():
        raise node.error(f"there is no list file at {path}. Give its path from this file's folder.")
    lists.read(path, type_, draft)


def _read_value(item: Node, type_: TypeDraft, draft: Draft) -> None:
    if isinstance(item.value, str):
        if item.value.strip() not in type_.values:
            draft.add_value(type_, item.place, item.value, ())
        return
    if isinstance(item.value, list):
        text, *synonyms = [entry.text() for entry in item.value] or [""]
        draft.add_value(type_, item.place, text, synonyms)
    elif len(item.mapping()) == 1 and "value" not in item:
        [(text, others)] = item.mapping().items()
        draft.add_value(type_, item.place, text, (synonym.text() for synonym in others.one_or_more()))
    else:
        item.allow(VALUE_KEYS)
        synonyms = [synonym.text() for synonym in item["synonyms"].one_or_more()]
        draft.add_value(type_, item.place, item.required("value"), synonyms, item["id"].name())
