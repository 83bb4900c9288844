"""JSON records of `text`, `intent` and `slots` with offsets, one a line or in an array."""

from collections.abc import Sequence

from zoo.domain.documents import Node
from zoo.domain.draft import Draft
from zoo.domain.sources import excerpt
from zoo.domain.types import Phrase, Span

_KEYS = ("text", "intent", "slots", "entities")


def recognises(document: Node) -> bool:
    return any("text" in record for record in document.one_or_more()[:1])


def read(documents: Sequence[Node], draft: Draft) -> None:
    records = [record for document in documents for record in document.one_or_more()]
    has_intents = any("intent" in record for record in records)
    for record in records:
        record.required("text")
        if has_intents and "intent" not in record:
            raise record.error('this row has no "intent". Give one, or null if the text is out of scope.')
        intent = (record["intent"].name() or None) if has_intents else draft.default_intent
        text = record["text"].text()
        spans = tuple(span(slot, slot.required("slot"), text) for slot in record["slots"].sequence())
        draft.add_phrase(Phrase(text, intent, spans, record.place))


def span(node: Node, slot: str, text: str) -> Span:
    """The span between an entry's `start` and `end`."""
    start, end = node.required("start"), node.required("end")
    if not all(offset.isdecimal() and len(offset) < 10 for offset in (start, end)) or not (
        int(start) <= int(end) <= len(text)
    ):
        raise node.error(
            f"the slot {excerpt(slot)} runs from {start} to {end}, in a text of {len(text)} characters. "
            "Give whole numbers that count characters from 0."
        )
    return Span(slot, int(start), int(end))
