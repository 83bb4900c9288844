"""Dialogflow ES agents: `agent.json`, a file for each intent and entity, and their files by language."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

from zoo.domain import language, markup, patterns
from zoo.domain.documents import Node
from zoo.domain.draft import Draft
from zoo.domain.markup import Piece
from zoo.domain.readers import vendor_types
from zoo.domain.readers.extras import Extras
from zoo.domain.sources import excerpt
from zoo.domain.types import Phrase, Place

_IN_LANGUAGE = re.compile(r"(.+)_(usersays|entries)_([a-z]{2,3}(?:[-_]\w+)?)\.json", re.IGNORECASE)
_REFERENCE = re.compile(r"(?<![\w.])(@[\w-]+(?:\.[\w-]+)*)(?::([\w-]+))?")
_AGENT_KEYS = ("defaultTimezone", "mlMinConfidence", "supportedLanguages", "customClassifierMode")
_INTENT_KEYS = ("fallbackIntent", "userSays", "webhookUsed")
_ENTITY_KEYS = ("isOverridable", "isEnum", "automatedExpansion", "isRegexp")


def recognises(document: Node) -> bool:
    return bool(_kind(document))


def _kind(document: Node) -> str:
    path = document.source.path
    if isinstance(document.value, list):
        return match[2].lower() if (match := _IN_LANGUAGE.fullmatch(path.name)) else ""
    if "language" in document and (document.has_any(_AGENT_KEYS) or path.name == "agent.json"):
        return "agent"
    if "name" not in document:
        return ""
    folder = path.parent.name if path.suffix == ".json" else ""
    if document.has_any(_INTENT_KEYS) or (folder == "intents" and document.has_any(("responses", "auto"))):
        return "intent"
    is_entity = document.has_any(_ENTITY_KEYS) or (
        folder == "entities" and document.has_any(("id", "entries"))
    )
    return "entity" if is_entity else ""


def read(documents: Sequence[Node], draft: Draft) -> None:
    files: dict[str, list[Node]] = defaultdict(list)
    for document in documents:
        files[_kind(document)].append(document)
    agent = (files["agent"] or documents)[0]
    default = agent["language"].name() if files["agent"] else ""
    codes = [_owner(file)[1] for file in (*files["usersays"], *files["entries"])] or [default]
    chosen = draft.choose_language(filter(None, codes), agent.source.place(), default)
    entities = list(_with_rows(files["entity"], files["entries"], "entries", chosen))
    for name, entity, rows in entities:
        _read_entity(name, entity, rows, draft)
    for name, entity, rows in entities:
        _read_references(name, entity, rows, draft)
    extras = Extras()
    for name, intent, rows in _with_rows(files["intent"], files["usersays"], "userSays", chosen):
        _read_intent(name, intent, rows, extras, draft)
    extras.add_to(draft)
    message = (
        "responses, events, prompts, priorities and parameters that no phrase fills are not carried over."
    )
    draft.report(agent.source.place(), message)
    if count := sum(not intent["contexts"].is_empty for intent in files["intent"]):
        message = f"input contexts are not carried over, so {count} of the intents can now match at any time."
        draft.report(agent.source.place(), f"{message} Give parse the intents that each turn allows.")


def _owner(file: Node) -> tuple[Path, str]:
    """The intent's or entity's file that a language's file belongs to, and that language."""
    match = _IN_LANGUAGE.fullmatch(file.source.path.name)
    assert match
    return file.source.path.with_name(f"{match[1]}.json"), language.normalise(match[3]) or match[3]


def _with_rows(
    owners: list[Node], files: list[Node], inline_key: str, chosen: str
) -> Iterator[tuple[str, Node, list[Node]]]:
    """Each intent or entity with its rows in a locale and its language. Old agents have them inline."""
    by_path = {owner.source.path: owner for owner in owners}
    rows = {path: list(owner[inline_key].sequence()) for path, owner in by_path.items()}
    for file in files:
        path, code = _owner(file)
        if code in (chosen, language.base(chosen)):
            by_path.setdefault(path, Node(None, file.source, 0))
            rows.setdefault(path, []).extend(file.sequence())
    for path, owner in by_path.items():
        yield owner["name"].name() or path.stem, owner, rows[path]


def _is_composite(entity: Node, row: Node) -> bool:
    is_plain = entity["isRegexp"].flag() or not entity["isEnum"].flag(default=True)
    return not is_plain and _REFERENCE.search(row["value"].text()) is not None


def _read_entity(name: str, entity: Node, rows: list[Node], draft: Draft) -> None:
    type_ = draft.type(_type_name(f"@{name}"), entity.place)
    for row in rows:
        if entity["isRegexp"].flag():
            draft.add_pattern(type_, row.place, patterns.unanchored(row["value"].text()))
        elif not _is_composite(entity, row):
            synonyms = [synonym.text() for synonym in row["synonyms"].sequence()]
            draft.add_value(type_, row.place, row["value"].text(), synonyms)
    is_extended = entity["automatedExpansion"].flag() or name.startswith("sys.")
    type_.closed = bool(type_.values or type_.patterns) and not is_extended
    if entity["allowFuzzyExtraction"].flag():
        message = f"fuzzy matching of {excerpt(name)} is not carried over. List partial names as synonyms."
        draft.report(entity["allowFuzzyExtraction"].place, message)


def _read_references(name: str, entity: Node, rows: list[Node], draft: Draft) -> None:
    """A composite entity is one open slot. It takes on the values of any entity that is a whole entry."""
    type_ = draft.type(_type_name(f"@{name}"), entity.place)
    for row in (row for row in rows if _is_composite(entity, row)):
        type_.closed = False
        if whole := _REFERENCE.fullmatch(row["value"].name()):
            type_.include(draft.types[_use_type(whole[1], row.place, draft)])
        else:
            message = (
                f"the parts of the composite entity {excerpt(name)} are not carried over. It is one slot."
            )
            draft.report_once(row.place, message)


def _type_name(reference: str) -> str:
    return reference if vendor_types.is_vendor_type(reference) else reference.removeprefix("@")


def _use_type(reference: str, place: Place, draft: Draft) -> str:
    name = _type_name(reference)
    if vendor_types.is_vendor_type(name):
        vendor_types.define(name, place, draft)
    elif name not in draft.types:
        draft.report(place, f"the entity {excerpt(name)} is not in this export, so it has no values.")
        draft.type(name, place)
    return name


def _read_intent(name: str, node: Node, rows: list[Node], extras: Extras, draft: Draft) -> None:
    if node["priority"].name().startswith("-"):
        draft.report(node.place, f"left out the intent {excerpt(name)}, whose priority is Ignore.")
        return
    if node["fallbackIntent"].flag():
        _read_fallback(name, node, rows, draft)
        return
    draft.intent(name, node.place)
    parameters = [
        one for response in node["responses"].sequence() for one in response["parameters"].sequence()
    ]
    types = {one["name"].name(): one["dataType"].name() for one in parameters}
    most: Counter[str] = Counter()
    for row in rows:
        chunks = list(_chunks(row))
        most |= Counter(piece.slot for piece, _ in chunks)
        for piece, entity in chunks:
            if piece.slot:
                type_name = _use_type(types.get(piece.slot) or entity, row.place, draft)
                draft.declare_slot(name, piece.slot, type_name, row.place)
        draft.add_phrase(markup.join((piece for piece, _ in chunks), name, row.place))
    for parameter in parameters:
        slot = parameter["name"].name()
        if slot and types[slot] and parameter["required"].flag():  # users give it when they are asked
            draft.declare_slot(name, slot, _use_type(types[slot], parameter.place, draft), parameter.place)
        if slot and parameter["isList"].flag() and most[slot] == 1:
            extras.repeated[name, slot] = parameter.place


def _read_fallback(name: str, node: Node, rows: list[Node], draft: Draft) -> None:
    """The phrases of a fallback that needs a context may be in scope elsewhere."""
    if rows and not node["contexts"].is_empty:
        draft.report(node.place, f"left out the phrases of {excerpt(name)}, a fallback for one context only.")
        return
    for row in rows:
        draft.add_phrase(Phrase("".join(piece.text for piece, _ in _chunks(row)), None, (), row.place))


def _chunks(row: Node) -> Iterator[tuple[Piece, str]]:
    """A phrase's pieces, each with its entity. A template has `@entity:parameter` in place of a value."""
    for chunk in row["data"].sequence():
        text, entity, slot = chunk["text"].text(), chunk["meta"].name(), chunk["alias"].name()
        if row["isTemplate"].flag() and _REFERENCE.search(text):
            parts = _REFERENCE.split(text)
            yield Piece(parts[0]), ""
            for entity, alias, after in zip(parts[1::3], parts[2::3], parts[3::3], strict=True):
                yield markup.blank(alias or slot or entity.removeprefix("@").removeprefix("sys.")), entity
                yield Piece(after), ""
        else:
            yield Piece(text, slot if entity != "@sys.ignore" else ""), entity or slot
