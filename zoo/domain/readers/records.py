"""JSON records of `text`, `intent` and `slots` with offsets, one a line or in an array."""

import json
from collections.abc import Sequence
from itertools import islice

from zoo.domain.documents import Node
from zoo.domain.draft import Draft
from zoo.domain.readers import clocks
from zoo.domain.readers.roles import role_names
from zoo.domain.readers.table import INTENT_NAMES, TEXT_NAMES, first_of
from zoo.domain.sources import excerpt
from zoo.domain.types import Phrase, Span

_SLOT_KEYS = ("slot", "entity", "role", "start", "end", "text", "value")


def recognises(document: Node) -> bool:
    records = (record for record in document.one_or_more() if not _is_clock(record))
    return any(record.has_any(TEXT_NAMES) for record in islice(records, 20))


def read(documents: Sequence[Node], draft: Draft) -> None:
    for document in documents:
        _read_file(document.one_or_more(), draft)


def _is_clock(record: Node) -> bool:
    return isinstance(record.value, dict) and bool(record.value) and record.value.keys() <= set(clocks.KEYS)


def _read_file(records: list[Node], draft: Draft) -> None:
    keys = {key: record for record in reversed(records) for key in record.mapping()}
    text_key, intent_key = first_of(TEXT_NAMES, keys) or "text", first_of(INTENT_NAMES, keys)
    slots_key = first_of(("slots", "entities"), keys) or "slots"
    for key in sorted(keys.keys() - {text_key, intent_key, slots_key, *clocks.KEYS}):
        draft.report(keys[key].place, f"the field {excerpt(key)} is not carried over.")
    names = role_names(_entity_and_role(slot) for record in records for slot in record[slots_key].sequence())
    clock = clocks.Clock()
    for record in records:
        if _is_clock(record):
            clock = clocks.read(record, clocks.Clock())
            continue
        if text_key not in record:
            raise record.error(f'this row has no "{text_key}". Add one.')
        if intent_key and intent_key not in record:
            raise record.error(
                f'this row has no "{intent_key}". Give one, or null if the text is out of scope.'
            )
        text = record[text_key].text()
        intent = (record[intent_key].name() or None) if intent_key else draft.default_intent
        spans = []
        for slot in record[slots_key].sequence():
            entity, role = _entity_and_role(slot)
            if role and intent:
                draft.declare_slot(intent, names[entity, role], entity, slot.place)
            for key in slot.mapping().keys() - _SLOT_KEYS:
                draft.report_once(slot.place, f"the field {excerpt(key)} of slots is not carried over.")
            spans.append(span(slot, names[entity, role], text)._replace(value=_value(slot["value"])))
        now, timezone = clocks.read(record, clock) if record.has_any(clocks.KEYS) else clock
        draft.add_phrase(Phrase(text, intent, tuple(spans), record.place, now, timezone))


def _entity_and_role(slot: Node) -> tuple[str, str]:
    return slot.required("entity" if "entity" in slot else "slot"), slot["role"].name()


def _value(node: Node) -> str | None:
    if isinstance(node.value, dict | list):
        return json.dumps(node.plain(), ensure_ascii=False)
    return node.name() or None


def span(node: Node, slot: str, text: str) -> Span:
    """The span between an entry's `start` and `end`."""
    start, end = node.offset("start"), node.offset("end")
    if not start <= end <= len(text):
        found = f"in a text of {len(text)} characters"
    elif "text" in node and node["text"].text() != text[start:end]:
        found = f"which is {excerpt(text[start:end])} and not {excerpt(node['text'].text())}"
    else:
        return Span(slot, start, end)
    raise node.error(
        f"the slot {excerpt(slot)} runs from {start} to {end}, {found}. Count code points from 0."
    )
