"""Alexa's older form: an `IntentSchema.json`, a file of utterances, and a file for each custom type."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from zoo.core.errors import DomainError, suggest
from zoo.domain import folders, language
from zoo.domain.documents import Node, parse_json
from zoo.domain.draft import Draft
from zoo.domain.readers import alexa, lists, tagged
from zoo.domain.sources import Source, excerpt, is_visible_within, stem, suffix


def recognises(document: Node) -> bool:
    intents = document["intents"].one_or_more() if "intents" in document else []
    return bool(intents) and all("intent" in node and "examples" not in node for node in intents)


def companions(schema: Node) -> list[Path]:
    """The files that are read with a schema."""
    return [*(source.path for source in _utterance_files(schema)), *(path for path, _ in _type_files(schema))]


def schema_of(path: Path) -> Source | None:
    """The schema beside a file of utterances."""
    for other in sorted(path.parent.iterdir()) if path.is_file() else ():
        if (
            "schema" in other.name.lower()
            and suffix(other) == ".json"
            and is_visible_within(other, path.parent)
        ):
            with suppress(DomainError):
                if recognises(schema := parse_json(Source.read(other))) and path in companions(schema):
                    return schema.source
    return None


def read(documents: Sequence[Node], draft: Draft) -> None:
    for schema in documents:
        for path, name in _type_files(schema):
            lists.read(path, name, draft)
    alexa.read([_as_model(schema, draft) for schema in documents], draft)


def _as_model(schema: Node, draft: Draft) -> Node:
    """The tree that the same skill has as an interaction model."""
    intents = {node.required("intent"): node for node in schema["intents"].sequence()}
    samples: dict[str, list[Node]] = {name: [] for name in intents}
    if not (sources := list(_utterance_files(schema))):
        draft.report(schema.source.place(), "found no utterances. Put SampleUtterances.txt beside this file.")
    locales = [language.locale_in(source.path.name) for source in sources]
    chosen = draft.choose_language(filter(None, locales), schema.source.place())
    for source, locale in zip(sources, locales, strict=True):
        for place, line in source.rows() if locale in (None, chosen) else ():
            name, *text = line.split(maxsplit=1)
            if name in samples:
                samples[name].append(Node("".join(text), source, place.line))
            elif not name.startswith(("#", "//")):
                message = f"left out a line for {excerpt(name)}, which is not in the schema."
                draft.report(place, f"{message} {suggest(name, samples)}")

    def like(node: Node, value: list[Node] | dict[str, Node]) -> Node:
        return Node(value, node.source, node.line)

    modern = [
        like(node, {"name": node["intent"], "slots": node["slots"], "samples": like(node, samples[name])})
        for name, node in intents.items()
    ]
    return like(schema, {"intents": like(schema, modern), "types": schema["types"]})


def _text_files(schema: Node) -> Iterator[Path]:
    folder = schema.source.path.parent
    for path in folders.walk(folder) if folder.is_dir() else ():
        if suffix(path) in ("", ".txt") and path.is_file() and is_visible_within(path, folder):
            yield path


def _utterance_files(schema: Node) -> Iterator[Source]:
    names = {node["intent"].name() for node in schema["intents"].sequence()}
    for path in _text_files(schema):
        if path.parent == schema.source.path.parent or "utterance" in path.name.lower():
            source = Source.read(path) if "utterance" in path.name.lower() else Source.try_read(path)
            if source and tagged.mostly(
                source, lambda line: len(line.split()) > 1 and line.split()[0] in names
            ):
                yield source


def _type_files(schema: Node) -> Iterator[tuple[Path, str]]:
    slots = (slot for node in schema["intents"].sequence() for slot in node["slots"].sequence())
    names = {slot["type"].name().casefold(): slot["type"].name() for slot in slots}
    for path in _text_files(schema):
        if name := names.get(stem(path).casefold()):
            yield path, name
