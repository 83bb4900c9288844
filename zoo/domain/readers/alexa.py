"""Alexa interaction models."""

from collections.abc import Sequence

from zoo.domain import language
from zoo.domain.documents import Node
from zoo.domain.draft import Draft
from zoo.domain.readers import samples
from zoo.domain.readers.extras import Extras
from zoo.domain.sources import excerpt


def recognises(document: Node) -> bool:
    if document.has_any(("interactionModel", "languageModel")):
        return True
    return "intents" in document and any("samples" in intent for intent in document["intents"].one_or_more())


def read(documents: Sequence[Node], draft: Draft) -> None:
    extras = Extras()
    locales = [language.locale_in(document.source.path.name) for document in documents]
    chosen = draft.wanted_language and draft.choose_language(
        filter(None, locales), documents[0].source.place()
    )
    for document, locale in zip(documents, locales, strict=True):
        if locale and chosen and locale != chosen:
            continue
        if locale:
            draft.set_language(locale, document.source.place())
        _read_model(document.inner("interactionModel"), extras, draft)
    extras.add_to(draft)


def _read_model(root: Node, extras: Extras, draft: Draft) -> None:
    content = root.inner("languageModel")
    for type_ in content["types"].sequence():
        _read_type(type_, draft)
    intents = content["intents"].sequence()
    unspaced = language.is_unspaced(
        [one.text() for intent in intents for one in intent["samples"].sequence()]
    )
    dialogs = {dialog["name"].name(): dialog for dialog in root["dialog"]["intents"].sequence()}
    for intent in intents:
        _read_intent(intent, dialogs.get(intent["name"].name()), unspaced, extras, draft)
    for node, what in (
        (root["dialog"], "the dialog's rules, validations and prompts are"),
        (content["modelConfiguration"], "modelConfiguration is"),
    ):
        if not node.is_empty:
            draft.report(node.place, f"{what} not carried over.")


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


def _read_intent(node: Node, dialog: Node | None, unspaced: bool, extras: Extras, draft: Draft) -> None:
    name = node.required("name")
    if name == samples.FALLBACK:
        samples.add_fallback(name, node["samples"].sequence(), node.place, draft)
        return
    intent = draft.intent(name, node.place)
    extras.standard[name] = name
    slots = [*node["slots"].sequence(), *(dialog["slots"].sequence() if dialog else ())]
    for slot in sorted(slots, key=lambda slot: slot["type"].is_empty):
        slot_name = slot.required("name")
        type_name = slot["type"].name() or intent.slots.get(slot_name, slot_name)
        samples.declare_slot(name, slot_name, type_name, slot.place, draft)
        if slot["multipleValues"]["enabled"].flag():
            extras.repeated[name, slot_name] = slot.place
    for phrase in samples.phrases(name, node["samples"].sequence(), unspaced, draft):
        draft.add_phrase(phrase)
    for slot in slots:
        for reply in samples.phrases(name, slot["samples"].sequence(), unspaced, draft):
            draft.add_reply(reply)
