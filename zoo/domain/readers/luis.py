"""LUIS apps, of schemas 1 to 7, and their batch tests."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from zoo.domain import alternatives, markup
from zoo.domain.documents import Node
from zoo.domain.draft import Draft
from zoo.domain.language import UNSPACED
from zoo.domain.readers import azure, owners, vendor_types
from zoo.domain.readers.roles import role_names
from zoo.domain.sources import excerpt, suffix
from zoo.domain.types import Phrase

Names = dict[tuple[str, str], str]
"""The slot for an entity and a role, or for a parent and a child."""

_BATCH = "LabeledTestSetUtterances"
_DECLARATIONS = (
    "entities",
    "hierarchicals",
    "closedLists",
    "regex_entities",
    "patternAnyEntities",
    "prebuiltEntities",
    "bing_entities",
)
_TOKEN = re.compile(rf"{UNSPACED.pattern}|(?:(?!{UNSPACED.pattern})\w)+|\S")
_PATTERN_TOKEN = re.compile(r"\\.|\[[^\w\[\]{}()]+\]|\{[^{}]*\}|.", re.DOTALL)


def recognises(document: Node) -> bool:
    return _is_app(document) or bool(_batch(document))


def _is_app(document: Node) -> bool:
    return "luis_schema_version" in document or ("culture" in document and "utterances" in document)


def _batch(document: Node) -> list[Node]:
    """A batch test's rows. One with no labels differs from other records only by its None intent."""
    if _BATCH in document:
        return document[_BATCH].sequence()
    rows = document.value if isinstance(document.value, list) else []
    labels = [label for row in rows if "entities" in row for label in row["entities"].one_or_more()]
    if labels:
        return rows if "startPos" in labels[0] else []
    has_none = any("entities" in row and row["intent"].value == azure.NONE for row in rows)
    return rows if has_none and suffix(document.source.path) == ".json" else []


def read(documents: Sequence[Node], draft: Draft) -> None:
    apps = [document for document in documents if _is_app(document)]
    batches = [document for document in documents if not _is_app(document)]
    if apps and not (draft.is_test and batches):
        for batch in batches:
            draft.report(batch.source.place(), "left out as test data.")
        for app in apps:
            _read_app(app, app["utterances"].sequence(), app["patterns"].sequence(), draft)
        return
    for batch in batches:
        _read_app(apps[0] if apps else Node(None, batch.source, 0), _batch(batch), [], draft)


def _read_app(app: Node, utterances: list[Node], patterns: list[Node], draft: Draft) -> None:
    if stated := app["culture"].name():
        draft.set_language(stated, app["culture"].place)
    for intent in app["intents"].sequence():
        if name := azure.intent_named(intent.required("name")):
            draft.intent(name, intent.place)
    entities = [entity for key in _DECLARATIONS for entity in app[key].sequence()]
    names = _slot_names(entities, utterances)
    matched = _read_matched_entities(app, draft)
    features = _read_learned_entities(app["entities"].sequence(), "", names, draft)
    for (entity, role), slot in sorted(names.items()):
        if slot not in draft.slots and (role or "::" in entity):
            owner = entity.partition("::")[0]
            draft.slots[slot] = draft.slots.get(owner, owner) if (entity, role) not in features else slot
    phrases = [_utterance(row, app, names, draft) for row in utterances]
    phrases += [phrase for pattern in patterns for phrase in _pattern(pattern, names, draft)]
    # An entity that is labelled, or is another's feature, is left to those labels.
    learned = {span.slot for phrase in phrases for span in phrase.spans if not span.blank}
    learned.update(*features.values())
    azure.add_phrases(phrases, (name for name in matched if name not in learned), app.source.place(), draft)
    _drop_features(matched, features.values(), draft)
    _read_phrase_lists(app, {names[pair]: each for pair, each in features.items()}, draft)
    if dropped := [key for key in ("composites", "regex_features", "actions") if not app[key].is_empty]:
        draft.report(app[dropped[0]].place, f"not carried over: {', '.join(dropped)}.")


def _slot_names(entities: list[Node], utterances: list[Node]) -> Names:
    """Before schema 7, a child is labelled by its own name, beside its parent and not inside it."""
    declared = set(_declared(entities))
    labelled = {pair for row in utterances for pair, _ in _labels(row["entities"])}
    children = {(child, ""): (parent, child) for parent, child in sorted(declared) if child}
    flat = {pair: children[pair] for pair in labelled - declared if pair in children}
    names = role_names((declared | labelled) - flat.keys())
    return names | {pair: names[nested] for pair, nested in flat.items()}


def _below(parent: str, name: str) -> str:
    """What the children of an entity have as their parent."""
    return f"{parent}_{name}" if parent else name


def _name(node: Node) -> str:
    """Older schemas give a bare name where newer ones give an entry."""
    return node.name() if isinstance(node.value, str) else node.required("name")


def _entries(node: Node, key: str) -> list[Node]:
    return node[key].sequence() if key in node else []


def _declared(entities: Iterable[Node], parent: str = "") -> Iterator[tuple[str, str]]:
    for entity in entities:
        name = _name(entity)
        yield (parent, name) if parent else (name, "")
        yield from ((name, role.name()) for role in _entries(entity, "roles"))
        yield from _declared(_entries(entity, "children"), _below(parent, name))


def _labels(labels: Node, parent: str = "") -> Iterator[tuple[tuple[str, str], Node]]:
    for label in labels.sequence():
        name = label.required("entity")
        yield ((parent, name) if parent else (name, label["role"].name())), label
        yield from _labels(label["children"], _below(parent, name))


def _read_matched_entities(app: Node, draft: Draft) -> list[str]:
    """Define the entities that LUIS does not learn, and name those that it finds in any utterance."""
    for entity in app["patternAnyEntities"].sequence():
        type_ = draft.type(entity.required("name"), entity.place)
        type_.free_text = True
        type_.extend(item.text() for item in entity["explicitList"].sequence())
    exact = [*app["closedLists"].sequence(), *app["regex_entities"].sequence()]
    for entity in exact:
        type_ = draft.type(entity.required("name"), entity.place)
        for entry in entity["subLists"].sequence():
            synonyms = [synonym.text() for synonym in entry["list"].sequence()]
            draft.add_value(type_, entry.place, entry["canonicalForm"].text(), synonyms)
        if regex := entity["regexPattern"].text():
            draft.add_regex(type_, entity["regexPattern"].place, regex)
        type_.closed = bool(type_.values or type_.patterns)
    prebuilt = [*app["prebuiltEntities"].sequence(), *app["bing_entities"].sequence()]
    for entity in prebuilt:
        draft.slots[_name(entity)] = vendor_types.AZURE + _name(entity)
        vendor_types.define(draft.slots[_name(entity)], entity.place, draft)
    return [_name(entity) for entity in (*exact, *prebuilt)]


def _read_learned_entities(
    entities: list[Node], parent: str, names: Names, draft: Draft
) -> dict[tuple[str, str], list[str]]:
    """Each takes on the values of entities that are its features. Returns the names of its features."""
    found = {}
    for entity in (entity for entity in entities if isinstance(entity.value, dict)):
        pair = (parent, _name(entity)) if parent else (_name(entity), "")
        features = {
            one["modelName"].name() or one["featureName"].name(): one["isRequired"].flag()
            for one in entity["features"].sequence()
        }
        if kind := entity["instanceOf"].name():
            features[kind] = True
        for feature, is_required in features.items():
            if (other := draft.types.get(draft.slots.get(feature, feature))) and entity["children"].is_empty:
                type_ = draft.type(names[pair], entity.place)
                type_.include(other)
                type_.closed |= is_required and other.closed
        found[pair] = list(features)
        found |= _read_learned_entities(
            entity["children"].sequence(), _below(parent, _name(entity)), names, draft
        )
    return found


def _drop_features(matched: list[str], features: Iterable[list[str]], draft: Draft) -> None:
    """An entity that only lent its values to others needs no type of its own."""
    used = {draft.slots.get(span.slot, span.slot) for phrase in draft.phrases for span in phrase.spans}
    for name in {name for each in features for name in each}.intersection(matched):
        if (type_name := draft.slots.get(name, name)) not in used:
            draft.types.pop(type_name, None)


def _read_phrase_lists(app: Node, features: dict[str, list[str]], draft: Draft) -> None:
    """Each gives values to the entities that have it as a feature, or else to the one that it fits."""
    annotated = draft.annotated()
    for node in (*app["phraselists"].sequence(), *app["model_features"].sequence()):
        name, words = node.required("name"), node["words"].text().split(",")
        if not node["activated"].flag(default=True):
            draft.report(node.place, f"left out the phrase list {excerpt(name)}, which is turned off.")
        elif users := [slot for slot, each in features.items() if name in each and slot in annotated]:
            for slot in users:
                draft.type(slot, node.place).extend(words)
        else:
            open_lists = {
                entity: texts for entity, texts in annotated.items() if not draft.type(entity, None).closed
            }
            own_name = f"{name} phrases" if name in draft.types and draft.types[name].closed else name
            owners.add_lookup(owners.Table(own_name, node.place, words), "phrase list", open_lists, draft)


def _utterance(row: Node, app: Node, names: Names, draft: Draft) -> Phrase:
    text, labels = row["text"].text(), []
    composites = {composite.required("name") for composite in app["composites"].sequence()}
    for pair, label in _labels(row["entities"]):
        start, end = label.offset("startPos"), label.offset("endPos") + 1
        if app["luis_schema_version"].name().startswith("1."):
            start, end = _from_tokens(text, start, end, label)
        if label["entity"].name() not in composites and label["children"].is_empty:
            labels.append(azure.Label(names[pair], start, end, label.place))
    return azure.phrase(text, azure.intent_named(row["intent"].name()), labels, row.place, draft)


def _from_tokens(text: str, start: int, end: int, label: Node) -> tuple[int, int]:
    """Schema 1 counts words and punctuation marks, where later ones count characters."""
    tokens = list(_TOKEN.finditer(text))
    if not start < end <= len(tokens):
        fault = f"schema 1 counts words, and this label is not within its text of {len(tokens)}."
        raise label.error(f"{fault} If it counts characters, set luis_schema_version to 2.0.0.")
    first, last = (
        len(text[:at].encode("utf-16-le")) // 2 for at in (tokens[start].start(), tokens[end - 1].end())
    )
    return first, last


def _pattern(node: Node, names: Names, draft: Draft) -> Iterator[Phrase]:
    intent = azure.intent_named(node["intent"].name())
    with draft.going_on():
        line = _as_alternatives(node["pattern"].text() or node["text"].text(), names)
        for marked in alternatives.expand(line, node.place):
            phrase = markup.parse(marked, intent, node.place)
            if intent or not phrase.has_blanks:
                yield replace(phrase, text=phrase.text.rstrip())
            else:
                draft.report(node.place, f"left out a pattern of {azure.NONE} that has an entity.")


def _as_alternatives(pattern: str, names: Names) -> str:
    """A pattern in our markup. Its square brackets are optional text, and its round ones only ever group."""
    texts = [""]
    for token in _PATTERN_TOKEN.findall(pattern.strip().removeprefix("^")):
        if token in ("(", "["):
            texts.append("")
        elif token in (")", "]") and len(texts) > 1:
            inner = texts.pop() + ("|" if token == "]" else "")
            texts[-1] += f"({inner})" if "|" in inner else inner
        elif token[0] == "{" and len(token) > 2:
            texts[-1] += markup.render(markup.join([markup.blank(_slot(token[1:-1], names))], None, None))
        elif token[0] != "[":  # optional punctuation teaches nothing
            texts[-1] += token if len(token) == 1 or token[1] in "\\[]{}()" else token[1]
    line = "(".join(texts)
    return f"({line})" if "|" in line and not alternatives.is_used(line) else line


def _slot(reference: str, names: Names) -> str:
    """The slot for `entity`, `entity:role`, `parent::child` or `parent.child`."""
    reference = reference.strip().removeprefix("@")
    if (reference, "") in names:
        return names[reference, ""]
    *parents, last = map(str.strip, re.split(r"(?<!:):(?!:)", reference))
    if not parents and "." in reference:
        *parents, last = reference.split(".")
    return names.get(("_".join(parents), last), last) if parents else last
