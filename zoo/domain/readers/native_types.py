"""The types in this project's own YAML: its `lists`, and those that need none."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import cast, get_args

from zoo.core.errors import suggest
from zoo.domain import patterns
from zoo.domain.documents import Node
from zoo.domain.draft import Draft, TypeDraft
from zoo.domain.readers import lists
from zoo.domain.readers.comments import entries
from zoo.domain.resolving import is_plainly, meaning
from zoo.domain.sources import excerpt, is_visible_within
from zoo.domain.types import Builtin, Place

FREE_TEXT = "free_text"
BUILTINS: tuple[str, ...] = get_args(Builtin)
STANDARD_TYPES = (*BUILTINS, FREE_TEXT)
FIRST_TYPES = ("number", "ordinal", "date", "time", "datetime", "duration", FREE_TEXT)
"""The standard types of format 1."""

_MOMENTS = ("date", "time", "datetime")
_AMOUNTS = ("number", "ordinal", "money", "percentage", "temperature", "quantity")
_VALUE_KEYS = ("value", "synonyms", "id")
_LIST_KEYS = ("values", "file", "closed", "patterns", "builtin", "prefer", "min", "max", FREE_TEXT)


def standard_type(name: str, place: Place | None) -> TypeDraft:
    """What a type is when no list has its name."""
    return TypeDraft(
        place, builtin=cast(Builtin, name) if name in BUILTINS else None, free_text=name == FREE_TEXT
    )


def keep_open_lists(implied: set[str], is_format_1: bool, draft: Draft) -> None:
    """In format 1, `email` and `quantity` are names like any other. A file with no format may be that old."""
    if not (names := sorted(implied.intersection(BUILTINS).difference(FIRST_TYPES))):
        return
    annotated, spoken = draft.annotated(), draft.spoken_language()
    declarations = (draft.slots, *(intent.slots for intent in draft.intents.values()))
    chosen = {name for slots in declarations for slot, name in slots.items() if slot != name}
    for name in names:
        type_ = draft.types[name]
        if is_format_1:
            type_.builtin = None
        elif name in annotated:
            kind, texts = cast(Builtin, name), annotated[name]
            if name in chosen and any(meaning(kind, text, spoken) for text in texts):
                continue
            type_.builtin = None
            if name in _AMOUNTS and all(is_plainly(kind, text, spoken) for text in texts):
                message = f"{excerpt(name)} is read as an open list, whose values stay text."
                draft.report(type_.place, f"{message} For the built-in type, write format: 2 in this file.")


def list_files(document: Node) -> Iterator[Path]:
    for node in document["lists"].mapping().values():
        if "file" in node:
            yield from map(_list_path, node["file"].one_or_more())


def read_list(name: str, node: Node, draft: Draft) -> None:
    type_ = draft.type(name, node.place)
    if isinstance(node.value, dict):
        node.allow(_LIST_KEYS)
        _read_list_settings(node, type_)
        for file in node["file"].one_or_more():
            _read_list_file(file, name, draft)
        node = node["values"]
    for item in entries(node, draft):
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
        type_.patterns.append(patterns.portable(pattern.text()))
    _read_options(node, type_)


def _read_options(node: Node, type_: TypeDraft) -> None:
    for key, kinds in (("prefer", _MOMENTS), ("min", _AMOUNTS), ("max", _AMOUNTS)):
        if not node[key].is_empty and type_.builtin not in kinds:
            raise node[key].error(f"{key} needs a builtin beside it, one of: {', '.join(kinds)}.")
    match node["prefer"].name().lower():
        case "past" | "future" as direction:
            type_.prefer = direction
        case other if not node["prefer"].is_empty:
            raise node["prefer"].error(f"expected past or future, but found {excerpt(other)}.")
    type_.min, type_.max = _bound(node["min"], type_.min), _bound(node["max"], type_.max)
    if type_.min is not None and type_.max is not None and type_.min > type_.max:
        raise node["min"].error(f"min is {type_.min}, which is more than max, {type_.max}. Swap them.")


def _bound(node: Node, default: float | None) -> float | None:
    if node.is_empty:
        return default
    if not re.fullmatch(r"[-+]?(\d{1,18}(\.\d*)?|\.\d+)([eE][-+]?\d\d?)?", text := node.name()):
        raise node.error(f"expected a number such as 100 or -2.5, but found {excerpt(text)}.")
    return int(text) if text.lstrip("+-").isdecimal() else float(text)


def _list_path(node: Node) -> Path:
    return node.source.path.parent / node.name().replace("\\", "/").replace("\0", "")


def _read_list_file(node: Node, name: str, draft: Draft) -> None:
    path = _list_path(node)
    if not is_visible_within(path, draft.path if draft.path.is_dir() else node.source.path.parent):
        message = f"the list file {excerpt(node.name())} is hidden or outside the domain's folder."
        raise node.error(f"{message} Copy it into that folder.")
    if not path.is_file():
        raise node.error(f"there is no list file at {path}. Give its path from this file's folder.")
    lists.read(path, name, draft)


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
        item.allow(_VALUE_KEYS)
        synonyms = [synonym.text() for synonym in item["synonyms"].one_or_more()]
        draft.add_value(type_, item.place, item.required("value"), synonyms, item["id"].name())
