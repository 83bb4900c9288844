"""Amazon Lex: the one JSON file of V1, and the tree of files of V2."""

from collections.abc import Sequence
from pathlib import Path

from zoo.domain import language
from zoo.domain.documents import Node
from zoo.domain.draft import Draft
from zoo.domain.readers import samples, vendor_types
from zoo.domain.readers.extras import Extras
from zoo.domain.sources import excerpt

_V2_FILES = ("Intent.json", "Slot.json", "SlotType.json", "BotLocale.json", "CustomVocabulary.json")
_ELICITATION_KEYS = ("valueElicitationSetting", "slotValueElicitationSetting")


def recognises(document: Node) -> bool:
    return _is_v1(document) or _is_v2(document)


def _is_v1(document: Node) -> bool:
    if not isinstance(document.value, dict) or _is_v2(document):
        return False
    resource = document.inner("resource")
    parts = [resource, *(resource["intents"].one_or_more() if "intents" in resource else ())]
    return any(part.has_any(("sampleUtterances", "enumerationValues", "childDirected")) for part in parts)


def _is_v2(document: Node) -> bool:
    name = document.source.path.name
    if name in ("Bot.json", "Manifest.json"):
        return document.has_any(("dataPrivacy", "metaData"))
    return name in _V2_FILES and document.has_any(("identifier", "name", "customVocabularyItems"))


def read(documents: Sequence[Node], draft: Draft) -> None:
    extras = Extras()
    resources = [document.inner("resource") for document in documents if _is_v1(document)]
    for resource in resources:
        if stated := resource["locale"].name():
            draft.set_language(stated, resource["locale"].place)
        for type_ in [resource] if "enumerationValues" in resource else resource["slotTypes"].sequence():
            _read_type(type_, draft)
    for resource in resources:
        for intent in [resource] if "sampleUtterances" in resource else resource["intents"].sequence():
            _read_intent(intent, intent["slots"].sequence(), {}, extras, draft)
    _read_v2([document for document in documents if _is_v2(document)], extras, draft)
    extras.add_to(draft)
    message = "prompts, responses, contexts, code hooks and custom vocabulary are not carried over."
    draft.report(documents[0].source.place(), message)


def _locale(document: Node) -> str | None:
    parents = document.source.path.absolute().parents
    return next((language.normalise(one.name) for one in parents if one.parent.name == "BotLocales"), None)


def _read_v2(documents: list[Node], extras: Extras, draft: Draft) -> None:
    if not documents:
        return
    chosen = draft.choose_language(filter(None, map(_locale, documents)), documents[0].source.place())
    files: dict[str, list[Node]] = {name: [] for name in _V2_FILES}
    for document in documents:
        if _locale(document) in (None, chosen):
            files.setdefault(document.source.path.name, []).append(document)
    types = {
        key: type_
        for type_ in files["SlotType.json"]
        for key in (type_["identifier"].name(), type_["name"].name())
    }
    for type_ in files["SlotType.json"]:
        _read_type(type_, draft)
    slots: dict[Path, list[Node]] = {}
    for slot in files["Slot.json"]:  # at INTENT/Slots/SLOT/Slot.json
        slots.setdefault(slot.source.path.parent.parent.parent, []).append(slot)
    for intent in files["Intent.json"]:
        _read_intent(intent, slots.get(intent.source.path.parent, []), types, extras, draft)


def _read_type(node: Node, draft: Draft) -> None:
    name, selection = node.required("name"), node["valueSelectionSetting"]
    type_ = draft.type(name, node.place)
    for entry in (*node["enumerationValues"].sequence(), *node["slotTypeValues"].sequence()):
        synonyms = [_text(synonym, "value").text() for synonym in entry["synonyms"].sequence()]
        draft.add_value(type_, entry.place, entry.inner("sampleValue")["value"].text(), synonyms)
    filters = [one["regexConfiguration"] for one in node["slotTypeConfigurations"].sequence()]
    for regex in (*filters, selection["regexFilter"]):
        if pattern := regex["pattern"].text():
            draft.add_pattern(type_, regex.place, pattern)
    strategy = node["valueSelectionStrategy"].name() or selection["resolutionStrategy"].name()
    is_restricted = strategy.replace("_", "").lower() == "topresolution"
    type_.closed = bool(type_.patterns or (is_restricted and type_.values))
    type_.builtin = vendor_types.builtin(node["parentSlotTypeSignature"].name())
    if not node["externalSourceSetting"].is_empty:
        draft.report(node.place, f"the grammar of {excerpt(name)} is not in this export. List its values.")


def _text(node: Node, key: str) -> Node:
    """V2 wraps each text that V1 has bare."""
    return node.inner(key) if isinstance(node.value, dict) else node


def _utterances(node: Node) -> list[Node]:
    settings = [node, *(node[key] for key in _ELICITATION_KEYS)]
    keys = ("sampleUtterances", "sampleValueElicitingUtterances")
    return [
        _text(one, "utterance") for setting in settings for key in keys for one in setting[key].sequence()
    ]


def _read_intent(node: Node, slots: list[Node], types: dict[str, Node], extras: Extras, draft: Draft) -> None:
    name, parent = node.required("name"), node["parentIntentSignature"].name()
    if parent == samples.FALLBACK:
        samples.add_fallback(name, _utterances(node), node.place, draft)
        return
    draft.intent(name, node.place)
    extras.standard[name] = parent
    for slot in slots:
        _declare(name, slot.required("name"), slot, types, draft)
        several = slot["multipleValuesSetting"]
        if (
            several["allowMultipleValues"].flag() or several["allowMutlipleValues"].flag()
        ):  # as Lex documents it
            extras.repeated[name, slot.required("name")] = slot.place
    unspaced = language.is_unspaced([utterance.text() for utterance in _utterances(node)])
    for phrase in samples.phrases(name, _utterances(node), unspaced, draft):
        draft.add_phrase(phrase)
    for slot in slots:
        for reply in samples.phrases(name, _utterances(slot), unspaced, draft):
            draft.add_reply(reply)


def _declare(intent: str, name: str, slot: Node, types: dict[str, Node], draft: Draft) -> None:
    """A composite slot becomes its parts, which utterances mark as `{slot.part}`."""
    stated = _type_name(slot, types) or name
    parts = types[stated]["compositeSlotTypeSetting"]["subSlots"].sequence() if stated in types else []
    for part in parts:
        part_name = f"{name}.{part.required('name')}"
        samples.declare_slot(intent, part_name, _type_name(part, types) or part_name, slot.place, draft)
    if not parts:
        samples.declare_slot(intent, name, stated, slot.place, draft)


def _type_name(slot: Node, types: dict[str, Node]) -> str:
    stated = slot["slotType"].name() or slot["slotTypeName"].name() or slot["slotTypeId"].name()
    return types[stated]["name"].name() if stated and stated in types else stated
