"""Alexa interaction models."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from difflib import get_close_matches
from functools import cache
from importlib.resources import files
from typing import Any

import yaml

from zoo.core.errors import suggest
from zoo.domain import language, markup
from zoo.domain.documents import Node
from zoo.domain.draft import Draft
from zoo.domain.markup import Piece
from zoo.domain.readers import vendor_types
from zoo.domain.sources import excerpt
from zoo.domain.types import Phrase, Place

FALLBACK = "AMAZON.FallbackIntent"

_SLOT = re.compile(r"\{(?:([^{}|]*)\|)?([^{}|]*)\}")


@dataclass
class _Model:
    """One model while its intents are read."""

    draft: Draft
    unspaced: bool
    multiple: dict[tuple[str, str], Place] = field(default_factory=dict)
    """The intents and slots that collect several values."""


def recognises(document: Node) -> bool:
    if document.has_any(("interactionModel", "languageModel")):
        return True
    return "intents" in document and any("samples" in intent for intent in document["intents"].one_or_more())


def read(documents: Sequence[Node], draft: Draft) -> None:
    multiple: dict[tuple[str, str], Place] = {}
    for document in documents:
        if locale := language.locale_in(document.source.path.name):
            draft.set_language(locale, document.source.place())
        multiple |= _read_model(document.inner("interactionModel"), draft)
    if not draft.is_test:
        draft.language = draft.language or language.detect(draft.phrases)
        wording = _wording().get(language.base(draft.language), {})
        _add_standard_phrases(wording.get("intents", {}), draft)
        for (intent, slot), place in multiple.items():
            _add_enumerations(intent, slot, wording.get("and", " "), place, draft)


def _read_model(root: Node, draft: Draft) -> dict[tuple[str, str], Place]:
    content = root.inner("languageModel")
    for type_ in content["types"].sequence():
        _read_type(type_, draft)
    intents = content["intents"].sequence()
    samples = [sample.text() for intent in intents for sample in intent["samples"].sequence()]
    model = _Model(draft, language.is_unspaced(samples))
    dialogs = {dialog["name"].name(): dialog for dialog in root["dialog"]["intents"].sequence()}
    for intent in intents:
        _read_intent(intent, dialogs.get(intent["name"].name()), model)
    for node, what in (
        (root["dialog"], "the dialog's rules, validations and prompts are"),
        (content["modelConfiguration"], "modelConfiguration is"),
    ):
        if not node.is_empty:
            draft.report(node.place, f"{what} not carried over.")
    return model.multiple


def _read_type(node: Node, draft: Draft) -> None:
    name = node.required("name")
    type_ = draft.type(name, node.place)
    supplier = node["valueSupplier"]
    if "valueCatalog" in supplier:
        message = (
            f"the values of {excerpt(name)} are in a catalogue that is not in this file. List them here."
        )
        draft.report(supplier.place, message)
    for entry in (*node["values"].sequence(), *supplier["values"].sequence()):
        if isinstance(entry.value, str):
            draft.add_value(type_, entry.place, entry.value, ())
            continue
        spelling = entry["name"]
        text = spelling.value if isinstance(spelling.value, str) else spelling["value"].text()
        synonyms = spelling["synonyms"].one_or_more() if "synonyms" in spelling else []
        draft.add_value(
            type_, entry.place, text, (synonym.text() for synonym in synonyms), entry["id"].name()
        )


def _read_intent(node: Node, dialog: Node | None, model: _Model) -> None:
    name, draft = node.required("name"), model.draft
    if name == FALLBACK:
        draft.report(node.place, f"{FALLBACK} is not an intent here: out-of-scope text gets no intent.")
        for sample in node["samples"].sequence():
            draft.add_phrase(Phrase(sample.text(), None, (), sample.place))
        return
    draft.intent(name, node.place)
    slots = [*node["slots"].sequence(), *(dialog["slots"].sequence() if dialog else ())]
    for slot in sorted(slots, key=lambda slot: slot["type"].is_empty):
        _read_slot(name, slot, model)
    for phrase in _phrases(name, node["samples"], model):
        draft.add_phrase(phrase)
    for slot in slots:
        for reply in _phrases(name, slot["samples"], model):
            draft.add_reply(reply)


def _read_slot(intent: str, node: Node, model: _Model) -> None:
    name, draft = node.required("name"), model.draft
    type_name = node["type"].name() or draft.intents[intent].slots.get(name, name)
    draft.declare_slot(intent, name, type_name, node.place)
    if vendor_types.is_vendor_type(type_name):
        vendor_types.define(type_name, node.place, draft)
    elif type_name not in draft.types:
        advice = suggest(type_name, draft.types)
        draft.report(
            node.place, f"the type {excerpt(type_name)} is not defined, so it has no values. {advice}"
        )
        draft.type(type_name, node.place)
    if node["multipleValues"]["enabled"].flag():
        model.multiple[intent, name] = node.place


def _phrases(intent: str, samples: Node, model: _Model) -> Iterator[Phrase]:
    for sample in samples.sequence():
        pieces = list(_pieces(sample.text(), model.unspaced))
        if any(re.search("[{}]", piece.text) for piece in pieces if not piece.slot):
            model.draft.report(sample.place, "left out a sample with a stray brace. Write slots as {name}.")
        elif all(_is_usable(piece.slot, intent, sample.place, model.draft) for piece in pieces if piece.slot):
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


@cache
def _wording() -> dict[str, dict[str, Any]]:
    text = files(__package__).joinpath("alexa.yaml").read_text(encoding="utf-8")
    wording: dict[str, dict[str, Any]] = yaml.load(text, yaml.CBaseLoader)
    return wording


def _add_standard_phrases(standard: dict[str, list[str]], draft: Draft) -> None:
    """As on Alexa, an author's samples extend a standard intent, and may claim its phrases for another."""
    written = {phrase.text.casefold() for phrase in draft.phrases}
    for name, intent in draft.intents.items():
        if match := re.fullmatch(r"AMAZON\.(\w+)Intent", name):
            texts = (text for text in standard.get(match[1], ()) if text.casefold() not in written)
            draft.phrases += [Phrase(text, name, (), intent.place) for text in texts]


def _add_enumerations(intent: str, slot: str, conjunction: str, place: Place, draft: Draft) -> None:
    """Teach a `multipleValues` slot by copies of its phrases in which it is repeated."""
    value = markup.blank(slot)
    comma = ", " if " " in conjunction else "、"
    enumerations = (
        [value, Piece(conjunction), value],
        [value, Piece(comma), value, Piece(conjunction), value],
    )
    for phrases, add in ((draft.phrases, draft.add_phrase), (draft.intents[intent].replies, draft.add_reply)):
        for phrase in [phrase for phrase in phrases if phrase.intent == intent]:
            pieces = markup.split(phrase)
            slots = [span.slot for span in phrase.spans]
            if value in pieces and len(slots) == len(set(slots)):
                at = pieces.index(value)
                for enumeration in enumerations:
                    add(markup.join([*pieces[:at], *enumeration, *pieces[at + 1 :]], intent, phrase.place))
    draft.report(
        place, f"added phrases that repeat {excerpt(slot)}, for multipleValues. Each value is one slot."
    )
