"""Snips NLU datasets: YAML documents of intents and entities, and the JSON made from them."""

import re
from collections.abc import Iterator, Sequence

from zoo.core.errors import suggest
from zoo.domain import markup
from zoo.domain.documents import Node
from zoo.domain.draft import Draft
from zoo.domain.markup import Piece
from zoo.domain.readers import vendor_types
from zoo.domain.readers.comments import items
from zoo.domain.sources import excerpt

_SLOT = re.compile(r"\[([^\[\]:]+)(?::([^\[\]]*))?\](?:\(([^)]{0,1000})\))?")
_OPENING = re.compile(r"\s*\(")
_ENTITY_KEYS = (
    "type",
    "name",
    "values",
    "data",
    "automatically_extensible",
    "use_synonyms",
    "matching_strictness",
)

Chunk = tuple[Piece, str]
"""A piece of an utterance, and its entity if that is given."""


def recognises(document: Node) -> bool:
    if "type" in document and document["type"].value in ("intent", "entity"):
        return True
    return ("name" in document and document.has_any(("utterances", "values"))) or bool(
        _json_intents(document)
    )


def read(documents: Sequence[Node], draft: Draft) -> None:
    for document in sorted(documents, key=lambda document: "utterances" in document):  # entities first
        if intents := _json_intents(document):
            _read_json(document, intents, draft)
        elif "utterances" in document or document["type"].value == "intent":
            _read_yaml_intent(document, draft)
        else:
            _read_entity(document.required("name"), document, document["values"], draft)


def _json_intents(document: Node) -> dict[str, Node]:
    """The utterances of each intent, in a dataset or in the bare form of Snips's published benchmark."""
    if "intents" in document and isinstance(intents := document["intents"].value, dict):
        if "entities" in document and any("utterances" in node for node in intents.values()):
            return {name: node["utterances"] for name, node in intents.items()}
    elif isinstance(bare := document.value, dict) and all(isinstance(n.value, list) for n in bare.values()):
        return bare if any("data" in item for node in bare.values() for item in node.sequence()[:1]) else {}
    return {}


def _read_json(document: Node, intents: dict[str, Node], draft: Draft) -> None:
    if "intents" in document:
        if stated := document["language"].name():
            draft.set_language(stated, document["language"].place)
        for name, entity in document["entities"].mapping().items():
            _read_entity(name, entity, entity["data"], draft)
    for name, utterances in intents.items():
        if not name:
            raise utterances.error("this intent has no name. Give it one.")
        draft.intent(name, utterances.place)
        for utterance in utterances.sequence():
            _add_utterance(
                name, [_json_chunk(chunk) for chunk in utterance["data"].sequence()], utterance, draft
            )


def _json_chunk(chunk: Node) -> Chunk:
    text, entity = chunk["text"].text(), chunk["entity"].name()
    slot = chunk["slot_name"].name() or entity
    return (markup.blank(slot) if slot and not text else Piece(text, slot)), entity


def _read_yaml_intent(document: Node, draft: Draft) -> None:
    name = document.required("name")
    intent = draft.intent(name, document.place)
    _report_unknown_keys(document, ("type", "name", "slots", "utterances"), draft)
    for slot in document["slots"].sequence():
        _declare(name, slot.required("name"), slot.required("entity"), slot, draft)
    utterances = [(node, list(_yaml_chunks(node.phrase()))) for node in items(document["utterances"], draft)]
    for node, chunks in utterances:
        if any(re.search(r"[\[\]]", piece.text) for piece, _ in chunks if not piece.slot):
            draft.report(
                node.place, "left out a phrase with a stray bracket. Write slots as [slot:entity](text)."
            )
        else:
            _add_utterance(name, chunks, node, draft)
    for node, chunks in utterances:
        for unknown in (piece.slot for piece, _ in chunks if piece.slot and piece.slot not in intent.slots):
            if intent.slots and unknown not in draft.types:
                message = (
                    f"slot {excerpt(unknown)} is not declared for {name}. {suggest(unknown, intent.slots)}"
                )
                draft.report(node.place, message)


def _yaml_chunks(marked: str) -> Iterator[Chunk]:
    position = 0
    for match in _SLOT.finditer(marked):
        slot, entity, text = (group.strip() for group in match.groups(""))
        if not text and _OPENING.match(marked, match.end()):
            break  # the example is unclosed or detached, so the brackets stay in the text
        yield Piece(marked[position : match.start()]), ""
        yield (Piece(match[3], slot) if text else markup.blank(slot)), entity
        position = match.end()
    yield Piece(marked[position:]), ""


def _add_utterance(intent: str, chunks: list[Chunk], node: Node, draft: Draft) -> None:
    for piece, entity in chunks:
        if entity:
            _declare(intent, piece.slot, entity, node, draft)
    draft.add_phrase(markup.join((piece for piece, _ in chunks), intent, node.place))


def _declare(intent: str, slot: str, entity: str, node: Node, draft: Draft) -> None:
    draft.declare_slot(intent, slot, entity, node.place)
    if vendor_types.is_vendor_type(entity):
        vendor_types.define(entity, node.place, draft)


def _read_entity(name: str, entity: Node, values: Node, draft: Draft) -> None:
    type_ = draft.type(name, entity.place)
    type_.closed = not entity["automatically_extensible"].flag(default=True)
    use_synonyms = entity["use_synonyms"].flag(default=True)
    for entry in items(values, draft):
        spellings = (
            [entry["value"], *entry["synonyms"].sequence()] if "value" in entry else entry.one_or_more()
        )
        text, *synonyms = [spelling.text() for spelling in spellings] or [""]
        if synonyms and not use_synonyms:
            message = f"left out the synonyms of {excerpt(name)}, as use_synonyms is false."
            draft.report_once(entity["use_synonyms"].place, message)
        draft.add_value(type_, entry.place, text, synonyms if use_synonyms else ())
    if not re.fullmatch(r"(1(\.0*)?)?", entity["matching_strictness"].name()):
        message = (
            f"matching_strictness of {excerpt(name)} is not carried over. List partial names as synonyms."
        )
        draft.report(entity["matching_strictness"].place, message)
    _report_unknown_keys(entity, _ENTITY_KEYS, draft)


def _report_unknown_keys(node: Node, known: Sequence[str], draft: Draft) -> None:
    for key, entry in node.mapping().items():
        if key not in known:
            draft.report(entry.place, f"the key {excerpt(key)} is not carried over. {suggest(key, known)}")
