"""What Alexa and Lex share: typed slots, and samples that mark them as `{slot}` or `{example|slot}`."""

import re
from collections.abc import Iterable, Iterator
from difflib import get_close_matches

from zoo.core.errors import suggest
from zoo.domain import markup
from zoo.domain.documents import Node
from zoo.domain.draft import Draft
from zoo.domain.markup import Piece
from zoo.domain.readers import vendor_types
from zoo.domain.sources import excerpt
from zoo.domain.types import Phrase, Place

FALLBACK = "AMAZON.FallbackIntent"

_SLOT = re.compile(r"\{(?:([^{}|]*)\|)?([^{}|]*)\}")


def declare_slot(intent: str, slot: str, type_name: str, place: Place, draft: Draft) -> None:
    draft.declare_slot(intent, slot, type_name, place)
    if vendor_types.is_vendor_type(type_name):
        vendor_types.define(type_name, place, draft)
    elif type_name not in draft.types:
        advice = suggest(type_name, draft.types)
        draft.report(place, f"the type {excerpt(type_name)} is not defined, so it has no values. {advice}")
        draft.type(type_name, place)


def add_fallback(name: str, samples: Iterable[Node], place: Place, draft: Draft) -> None:
    draft.report(place, f"{name} is not an intent here: out-of-scope text gets no intent.")
    for sample in samples:
        draft.add_phrase(Phrase(sample.text(), None, (), sample.place))


def phrases(intent: str, samples: Iterable[Node], unspaced: bool, draft: Draft) -> Iterator[Phrase]:
    for sample in samples:
        pieces = list(_pieces(sample.text(), unspaced))
        if any(re.search("[{}]", piece.text) for piece in pieces if not piece.slot):
            draft.report(sample.place, "left out a sample with a stray brace. Write slots as {name}.")
        elif all(_is_usable(piece.slot, intent, sample.place, draft) for piece in pieces if piece.slot):
            yield markup.join(pieces, intent, sample.place)


def _pieces(sample: str, unspaced: bool) -> Iterator[Piece]:
    """Alexa wants spaces around a slot in every language, though Japanese input has none."""
    parts = _SLOT.split(sample)
    yield Piece(parts[0].strip() if unspaced else parts[0])
    for example, slot, text in zip(parts[1::3], parts[2::3], parts[3::3], strict=True):
        yield Piece(example, slot.strip()) if example else markup.blank(slot.strip())
        yield Piece(text.strip() if unspaced else text)


def _is_usable(slot: str, intent: str, place: Place, draft: Draft) -> bool:
    """An undeclared slot is kept, unless it looks like a slip for a declared one."""
    declared = draft.intents[intent].slots
    if slot in declared:
        return True
    fault = f"slot {excerpt(slot)} is not declared for {intent}"
    if get_close_matches(slot.casefold(), [name.casefold() for name in declared], cutoff=0.8):
        draft.report(place, f"left out a sample whose {fault}. {suggest(slot, declared)}")
        return False
    draft.report(place, f"{fault}, so it has no type. Declare it.")
    return True
