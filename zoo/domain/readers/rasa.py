"""Rasa's YAML, the other files of its projects, and its older JSON and Markdown."""

import os
import re
from collections.abc import Iterator, Sequence

from zoo.domain import language
from zoo.domain.documents import Node
from zoo.domain.draft import Draft
from zoo.domain.readers import rasa_markup, records, vendor_types
from zoo.domain.readers.comments import items
from zoo.domain.readers.owners import Table
from zoo.domain.readers.rasa_data import RasaData
from zoo.domain.readers.rasa_markup import Example
from zoo.domain.readers.table import TEXT_NAMES
from zoo.domain.resolving import is_plainly
from zoo.domain.sources import Source, excerpt, is_visible_within
from zoo.domain.types import Place

MARKDOWN_HEADING = re.compile(r"^## *(intent|synonym|regex|lookup) *:(.*)", re.MULTILINE)

_KINDS = ("intent", "synonym", "regex", "lookup")
_DIALOGUE_KEYS = (
    "stories",
    "rules",
    "flows",
    "responses",
    "templates",
    "forms",
    "actions",
    "policies",
    "pipeline",
)
_OTHER_KEYS = ("session_config", "recipe", "action_endpoint", "tracker_store", "rest", "rasa")
_DEFAULT_INTENTS = ("nlu_fallback", "restart", "back", "session_start")


def recognises(document: Node) -> bool:
    if document.has_any(("nlu", "rasa_nlu_data")):
        return True
    if "format" in document or ("intents" in document and isinstance(document["intents"].value, dict)):
        return False
    return document.has_any((*_DIALOGUE_KEYS, *_OTHER_KEYS)) or _is_domain_part(document)


def _is_domain_part(document: Node) -> bool:
    """A domain may be split over files that have only its intents' names, or only its slots."""
    if not document.has_any(("intents", "slots", "entities")) or document.has_any(TEXT_NAMES):
        return False
    intents, slots = document["intents"].one_or_more(), document["slots"].value
    has_names = any(isinstance(entry.value, str) for entry in intents)
    has_types = isinstance(slots, dict) and any("type" in slot for slot in slots.values())
    return document.has_any(("version", "entities")) or has_names or has_types


def read(documents: Sequence[Node], draft: Draft) -> None:
    data = RasaData()
    for document in documents:
        for item in document["nlu"].sequence():
            _read_item(item, data, draft)
        _read_json(document["rasa_nlu_data"], data, draft)
    data.add_to(draft)
    for document in documents:
        _read_project_file(document, draft)


def parse_markdown(source: Source) -> Node:
    """The Markdown of Rasa 1 as the tree that the same data has in YAML."""
    sections: list[Node] = []
    examples: list[Node] = []
    uncommented = re.sub(
        r"<!--.*?(?:-->|\Z)", lambda match: "\n" * match[0].count("\n"), source.text, flags=re.S
    )
    for number, line in enumerate(map(str.strip, uncommented.split("\n")), 1):
        if line.startswith("#"):
            examples = []
            if heading := MARKDOWN_HEADING.match(line):
                entries = {
                    heading[1]: Node(heading[2], source, number),
                    "examples": Node(examples, source, number),
                }
                sections.append(Node(entries, source, number))
        elif line[:1] in ("-", "*", "+"):
            examples.append(Node(line[1:].strip(), source, number))
        elif line:
            examples.append(Node({"file": Node(line, source, number)}, source, number))
    return Node({"nlu": Node(sections, source, 1)}, source, 1)


def _read_item(item: Node, data: RasaData, draft: Draft) -> None:
    kinds = [kind for kind in _KINDS if kind in item]
    if len(kinds) != 1:
        draft.report(item.place, f"left out an entry that is not exactly one of: {', '.join(_KINDS)}.")
        return
    [kind] = kinds
    name = item.required(kind)
    for key in sorted(item.mapping().keys() - {kind, "examples"}):
        draft.report_once(item[key].place, f"{excerpt(key)} is not carried over.")
    if kind == "intent":
        draft.intent(name, item.place)
        parsed = (
            rasa_markup.parse(row.text(), name, row.place, draft) for row in _rows(item["examples"], draft)
        )
        data.examples += filter(None, parsed)
    else:
        data.tables[kind].append(
            Table(name, item.place, [row.name() for row in _rows(item["examples"], draft)])
        )


def _rows(examples: Node, draft: Draft) -> Iterator[Node]:
    if isinstance(examples.value, list):
        for example in items(examples, draft):
            yield from _long_form(example, draft)
        return
    if re.search(r":\s*>[+-]?\s*$", examples.source.lines[examples.line - 1]):
        raise examples.error("YAML joins the lines after > into one. Write examples: | instead.")
    for row in examples.rows():
        if row.text().startswith("-"):
            row.value = row.text()[1:].lstrip()
        elif row.text().startswith("#"):
            continue
        else:
            draft.report(row.place, 'read a line with no dash as an example. Start it with "- ".')
        yield row


def _long_form(example: Node, draft: Draft) -> Iterator[Node]:
    if "text" in example:
        if "metadata" in example:
            draft.report_once(example["metadata"].place, '"metadata" is not carried over.')
        rows = list(example["text"].rows())
        yield Node(
            " ".join(row.text() for row in rows), example.source, rows[0].line if rows else example.line
        )
    elif "file" in example:
        yield from _lookup_file(example["file"], draft)
    else:
        yield Node(example.phrase(), example.source, example.line)


def _lookup_file(node: Node, draft: Draft) -> Iterator[Node]:
    """Rasa 1 names such files from the project's root, which is the domain's folder or below it."""
    folder = draft.path if draft.path.is_dir() else draft.path.parent
    parts = re.split(r"[/\\]", node.name())
    for start in range(len(parts)):
        path = folder.joinpath(*parts[start:])
        if os.path.isfile(path) and is_visible_within(path, folder):  # noqa: PTH113 (a long line is no error)
            source = Source.read(path)
            yield from (Node(line, source, place.line) for place, line in source.rows())
            return
    draft.report(
        node.place, f"left out {excerpt(node.name())}: it is neither a list item nor a file in {folder}."
    )


def _read_json(root: Node, data: RasaData, draft: Draft) -> None:
    for example in root["common_examples"].sequence():
        text, mentions = example["text"].text(), []
        for entity in example["entities"].sequence():
            fields = {
                key: node.value for key, node in entity.mapping().items() if isinstance(node.value, str)
            }
            span = records.span(entity, entity.required("entity"), text)
            mentions.append(rasa_markup.mention(span, fields, entity.place, draft))
        data.examples.append(
            Example(text, example["intent"].name() or draft.default_intent, mentions, example.place)
        )
    for kind, key, name_key, entries_key in (
        ("synonym", "entity_synonyms", "value", "synonyms"),
        ("regex", "regex_features", "name", "pattern"),
        ("lookup", "lookup_tables", "name", "elements"),
    ):
        for node in root[key].sequence():
            entries = node[entries_key]
            in_file = kind == "lookup" and isinstance(entries.value, str)
            rows = _lookup_file(entries, draft) if in_file else entries.one_or_more()
            data.tables[kind].append(Table(node.required(name_key), node.place, [row.name() for row in rows]))


def _read_project_file(document: Node, draft: Draft) -> None:
    """Take what bears on understanding from a config or domain file, and list the rest."""
    stated = language.normalise(document["language"].name().split("_core_")[0])
    if stated and stated not in ("en", "xx"):  # projects in any language keep the template's `en`
        draft.set_language(stated, document["language"].place)
    if isinstance(document["pipeline"].value, list):
        for component in document["pipeline"].sequence():
            _read_extractor(component, draft)
    prefixes = {name.partition("/")[0] for name in draft.intents}
    for entry in document["intents"].one_or_more():
        for name in entry.value if isinstance(entry.value, dict) else [entry.name()]:
            if name not in prefixes and name not in _DEFAULT_INTENTS:
                draft.intent(name, entry.place)
    if dropped := [key for key in (*_DIALOGUE_KEYS, "slots") if not document[key].is_empty]:
        draft.report(document[dropped[0]].place, f"not carried over: {', '.join(dropped)}.")


def _read_extractor(component: Node, draft: Draft) -> None:
    """Duckling and spaCy find entities that no example annotates, and only annotated ones can be learned."""
    if not isinstance(component.value, dict):
        return
    is_duckling = "Duckling" in component["name"].name()
    if is_duckling and component["dimensions"].is_empty:
        _use_all_dimensions(component.place, draft)
    for dimension in component["dimensions"].one_or_more():
        name = dimension.name()
        if name not in draft.types:
            draft.report(
                dimension.place, f"no example annotates {excerpt(name)}, so it is not learned. Mark some."
            )
        elif is_duckling:
            draft.types[name].builtin = vendor_types.builtin(vendor_types.DUCKLING + name)


def _use_all_dimensions(place: Place, draft: Draft) -> None:
    """An entity may be named `volume` or `quantity` by chance, so one of its values must resolve as that."""
    spoken = draft.spoken_language()
    for name, texts in draft.annotated().items():
        kind = vendor_types.builtin(vendor_types.DUCKLING + name)
        if kind and any(is_plainly(kind, text, spoken) for text in texts):
            draft.types[name].builtin = kind
    draft.report(place, "of Duckling's dimensions, only those that examples annotate are learned.")
