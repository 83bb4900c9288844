"""Azure's Conversational Language Understanding: a project, or a file of its utterances."""

from collections.abc import Sequence

from zoo.domain import language
from zoo.domain.documents import Node
from zoo.domain.draft import Draft
from zoo.domain.readers import azure, vendor_types
from zoo.domain.sources import excerpt
from zoo.domain.summary import amount
from zoo.domain.types import Phrase


def recognises(document: Node) -> bool:
    if not isinstance(document.value, list):
        return "assets" in document and document.has_any(("projectFileVersion", "stringIndexType"))
    rows = [row for row in document.value if "entities" in row]
    labels = [label for row in rows for label in row["entities"].one_or_more()]
    if labels:
        return "category" in labels[0] and "offset" in labels[0]
    return any("language" in row and "dataset" in row for row in rows)


def read(documents: Sequence[Node], draft: Draft) -> None:
    projects = [document for document in documents if "assets" in document]
    rows = [
        row
        for one in documents
        for row in (one["assets"]["utterances"] if "assets" in one else one).sequence()
    ]
    place = documents[0].source.place()
    default = language.normalise(projects[0]["metadata"]["language"].name()) if projects else None

    def spoken(node: Node) -> str:
        return language.normalise(node["language"].name()) or default or ""

    # One language's regions train together.
    regions = {language.base(code): code for code in (*map(spoken, rows), default) if code}
    chosen = language.base(draft.choose_language(regions.values(), place, default or ""))
    rows = [row for row in rows if language.base(spoken(row)) in ("", chosen)]
    labelled = {label["category"].name() for row in rows for label in row["entities"].sequence()}
    phrases = [_utterance(row, draft) for row in _split(rows, draft)]
    matched = []
    for project in projects:
        for intent in project["assets"]["intents"].sequence():
            if name := azure.intent_named(intent.required("category")):
                draft.intent(name, intent.place)
        for entity in project["assets"]["entities"].sequence():
            _read_entity(entity, chosen, entity.required("category") in labelled, draft)
            matched.append(entity.required("category"))
    azure.add_phrases(phrases, (name for name in matched if name not in labelled), place, draft)


def _split(rows: list[Node], draft: Draft) -> list[Node]:
    tests = [row for row in rows if row["dataset"].name().lower() == "test"]
    training = [row for row in rows if row["dataset"].name().lower() != "test"]
    if draft.is_test or not training:
        return tests or training
    if tests:
        draft.report(tests[0].source.place(), f"left out {amount(len(tests), 'utterance')} of the test set.")
    return training


def _utterance(row: Node, draft: Draft) -> Phrase:
    labels = [
        azure.Label(
            one.required("category"),
            one.offset("offset"),
            one.offset("offset") + one.offset("length"),
            one.place,
        )
        for one in row["entities"].sequence()
    ]
    return azure.phrase(
        row["text"].text(), azure.intent_named(row["intent"].name()), labels, row.place, draft
    )


def _read_entity(node: Node, chosen: str, is_learned: bool, draft: Draft) -> None:
    name = node.required("category")
    type_ = draft.type(name, node.place)

    def in_language(entries: Node) -> list[Node]:
        return [
            one for one in entries.sequence() if language.base(one["language"].name().lower()) in ("", chosen)
        ]

    for entry in node["list"]["sublists"].sequence():
        synonyms = [
            text.text() for each in in_language(entry["synonyms"]) for text in each["values"].sequence()
        ]
        draft.add_value(type_, entry.place, entry["listKey"].text(), synonyms)
    for regex in in_language(node["regex"]["expressions"]):
        draft.add_regex(type_, regex.place, regex["regexPattern"].text())
    for prebuilt in node["prebuilts"].sequence():
        kind = vendor_types.builtin(vendor_types.AZURE + prebuilt.required("category"))
        if kind and type_.builtin in (None, kind):
            type_.builtin = kind
        else:
            component = f"the prebuilt {excerpt(prebuilt['category'].name())} of {excerpt(name)}"
            draft.report(prebuilt.place, f"{component} is not carried over. Label or list its values.")
    required = {component.name().lower() for component in node["requiredComponents"].sequence()}
    is_exact = bool(required & {"list", "regex"}) or not (is_learned or node["prebuilts"].sequence())
    type_.closed = is_exact and bool(type_.values or type_.patterns)
