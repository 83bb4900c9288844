"""This project's own YAML, as docs/domains.md describes it."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from difflib import get_close_matches

from zoo.core.errors import suggest
from zoo.domain import alternatives, markup
from zoo.domain.documents import Node
from zoo.domain.draft import Draft
from zoo.domain.names import safe_name
from zoo.domain.readers import clocks, native_types
from zoo.domain.readers.comments import entries
from zoo.domain.readers.native_types import FIRST_TYPES, STANDARD_TYPES, standard_type
from zoo.domain.sources import Refusal, excerpt
from zoo.domain.types import Phrase, Place

FORMAT = 2

_KEYS = (
    "format",
    "name",
    "language",
    "intents",
    "slots",
    "share_slots",
    "lists",
    "out_of_scope",
    *clocks.KEYS,
)


def recognises(document: Node) -> bool:
    is_versioned = "format" in document and str(document["format"].value).isdecimal()
    return is_versioned or document.has_any(("intents", "slots", "lists", "out_of_scope"))


def read(documents: Sequence[Node], draft: Draft) -> None:
    for document in documents:
        _read_header(document, draft)
        for name, node in document["lists"].mapping().items():
            native_types.read_list(name, node, draft)
    defined = set(draft.types)
    for document in documents:
        _read_slots(document["slots"], draft.slots, document, draft)
        _read_all_phrases(document, draft)
    replies = [reply for intent in draft.intents.values() for reply in intent.replies]
    _resolve_slots([*draft.phrases, *replies], draft)
    if str(FORMAT) not in (formats := {document["format"].name() for document in documents}):
        native_types.keep_open_lists(draft.types.keys() - defined, "1" in formats, draft)
    used = {span.slot for phrase in (*draft.phrases, *replies) for span in phrase.spans}
    for document in documents:
        for slot, entry in _slot_entries(document["slots"]):
            if slot not in used:
                draft.report(entry.place, f"left out the slot {excerpt(slot)}, which no phrase uses.")


def read_additions(documents: Sequence[Node], draft: Draft) -> None:
    """Phrases for a domain in any format, whose slots keep the types that they have there."""
    known = {slot: name for intent in draft.intents.values() for slot, name in intent.slots.items()}
    count = len(draft.phrases)
    for document in documents:
        document.allow(("format", "intents", "out_of_scope", *clocks.KEYS))
        _read_all_phrases(document, draft)
    for phrase in draft.phrases[count:]:
        for slot in (span.slot for span in phrase.spans if span.slot in known):
            if phrase.intent is not None and slot not in draft.slots:
                draft.intents[phrase.intent].slots.setdefault(slot, known[slot])


def _read_all_phrases(document: Node, draft: Draft) -> None:
    for name, node in document["intents"].mapping().items():
        _read_intent(name, node, document, draft)
    _read_phrases(document["out_of_scope"], None, draft.add_phrase, document, draft)


def _read_header(document: Node, draft: Draft) -> None:
    version = document["format"].name() or str(FORMAT)
    if version not in ("1", "2"):
        remedy = "Upgrade nlu-zoo." if version[0] in "123456789" else f"Write format: {FORMAT}."
        raise document["format"].error(
            f"this release reads formats up to {FORMAT}, not {excerpt(version)}. {remedy}"
        )
    document.allow(_KEYS)
    if name := document["name"].name():
        if safe_name(name) != name:
            raise document["name"].error(
                "the name is used for folders, so use only letters, digits, - and _."
            )
        draft.name = name
    draft.share_slots = document["share_slots"].flag(draft.share_slots)
    if stated := document["language"].name():
        draft.set_language(stated, document["language"].place)


def _read_intent(name: str, node: Node, document: Node, draft: Draft) -> None:
    if not name:
        raise node.error("this intent has no name. Name it, or put its phrases under out_of_scope.")
    intent = draft.intent(name, node.place)
    if isinstance(node.value, dict):
        node.allow(("phrases", "slots", "replies"))
        _read_slots(node["slots"], intent.slots, document, draft)
        _read_phrases(node["replies"], name, draft.add_reply, document, draft)
        node = node["phrases"]
    _read_phrases(node, name, draft.add_phrase, document, draft)


def _read_phrases(
    node: Node, intent: str | None, add: Callable[[Phrase], None], document: Node, draft: Draft
) -> None:
    is_format_1 = document["format"].name() == "1"
    now, timezone = clocks.read(document, clocks.Clock())
    for item in entries(node, draft):
        with draft.going_on():
            line = item.phrase()
            if is_format_1 and alternatives.is_used(line):
                message = f"format 1 reads (a|b) as plain text. For alternatives, write format: {FORMAT}."
                draft.report_once(item.place, message)
            for marked in [line] if is_format_1 else alternatives.expand(line, item.place):
                phrase = markup.parse(marked, intent, item.place, with_values=not is_format_1)
                add(replace(phrase, now=now, timezone=timezone) if now or timezone else phrase)


def _slot_entries(node: Node) -> list[tuple[str, Node]]:
    """Slots come as a mapping to their types, or as a list if each has the type of its own name."""
    if isinstance(node.value, list):
        return [(item.name(), item) for item in node.value]
    return list(node.mapping().items())


def _read_slots(node: Node, slots: dict[str, str], document: Node, draft: Draft) -> None:
    is_current = document["format"].name() == str(FORMAT)
    for slot, entry in _slot_entries(node):
        if isinstance(entry.value, list | dict):
            raise entry.error(
                f"give the slot the name of its type, as in {slot}: {slot}. Values go under lists."
            )
        type_name = entry.name() or slot
        if slots.setdefault(slot, type_name) != type_name:
            raise entry.error(
                f"the slot {excerpt(slot)} already has the type {excerpt(slots[slot])}. Keep one."
            )
        known = (*draft.types, *(STANDARD_TYPES if is_current else FIRST_TYPES))
        if type_name not in (slot, *known, *STANDARD_TYPES) and get_close_matches(
            type_name.lower(), known, cutoff=0.8
        ):
            message = f"no list or built-in type is named {excerpt(type_name)}. {suggest(type_name, known)}"
            raise entry.error(f"{message} If not, add it under lists, even with no values.")
        _use_type(type_name, entry.place, draft)


def _use_type(name: str, place: Place | None, draft: Draft) -> None:
    draft.types.setdefault(name, standard_type(name, place))


def _resolve_slots(phrases: Sequence[Phrase], draft: Draft) -> None:
    """An undeclared slot has the type of its own name. Once slots are declared, that type must exist."""
    for phrase in phrases:
        if phrase.intent is None:
            continue
        declared = (*draft.slots, *draft.intents[phrase.intent].slots)
        for slot in (span.slot for span in phrase.spans if span.slot not in declared):
            if declared and slot not in draft.types and slot not in STANDARD_TYPES:
                advice = suggest(slot, (*declared, *draft.types))
                with draft.going_on():
                    raise Refusal(
                        phrase.place, f"slot {excerpt(slot)} is not declared for {phrase.intent}. {advice}"
                    )
            else:
                _use_type(slot, phrase.place, draft)
