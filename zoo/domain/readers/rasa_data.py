"""Rasa's training data, and how its global lookups, regexes and synonyms find their slot types."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from zoo.domain import patterns
from zoo.domain.draft import Draft, TypeDraft
from zoo.domain.readers.rasa_markup import Example, Mention
from zoo.domain.readers.roles import role_names
from zoo.domain.sources import excerpt
from zoo.domain.types import Phrase, Place, Span


class Table(NamedTuple):
    """A lookup, a regex or a synonym, with its entries."""

    name: str
    place: Place
    entries: list[str]


@dataclass
class RasaData:
    examples: list[Example] = field(default_factory=list)
    tables: dict[str, list[Table]] = field(default_factory=lambda: {"lookup": [], "regex": [], "synonym": []})

    def add_to(self, draft: Draft) -> None:
        annotated = _add_examples(self.examples, draft)
        for table in self.tables["lookup"]:
            _add_lookup(table, annotated, draft)
        for table in self.tables["regex"]:
            _add_regex(table, annotated, draft)
        _add_synonyms(self.tables["synonym"], annotated, draft)


Annotated = dict[str, set[str]]
"""The texts that examples annotate, by entity."""


def _add_examples(examples: list[Example], draft: Draft) -> Annotated:
    names = role_names((one.span.slot, one.role) for example in examples for one in example.mentions)

    def slot(mention: Mention, text: str) -> Span:
        span = mention.span
        # Rasa's JSON gives every entity its text as its value, which states nothing.
        is_stated = draft.is_test and mention.value not in ("", text[span.start : span.end].strip())
        return span._replace(slot=names[span.slot, mention.role], value=mention.value if is_stated else None)

    annotated: Annotated = defaultdict(set)
    for example in examples:
        spans = tuple(slot(mention, example.text) for mention in example.mentions)
        draft.add_phrase(Phrase(example.text, example.intent, spans, example.place))
        for mention, span in zip(example.mentions, spans, strict=True):
            entity, text = mention.span.slot, example.text[span.start : span.end].strip()
            draft.declare_slot(example.intent, span.slot, entity, example.place)
            annotated[entity].add(text)
            type_ = draft.type(entity, example.place)
            if mention.value and mention.value != text:
                type_.add(mention.value, [text])
    return dict(annotated)


def _owner(
    table: Table, kind: str, covers: Callable[[str], bool], annotated: Annotated, draft: Draft
) -> TypeDraft:
    """The entity of the table's name, or else the only one most of whose annotated values it covers."""
    name = table.name
    if name not in annotated:
        owners = [entity for entity in annotated if _stem(entity) == _stem(name)] or [
            entity for entity, texts in annotated.items() if 2 * sum(map(covers, texts)) > len(texts)
        ]
        if len(owners) == 1:
            [name] = owners
            message = f"gave the {kind} {excerpt(table.name)} to the entity {excerpt(name)}."
            draft.report(table.place, f"{message} Give them the same name.")
    return draft.type(name, table.place)


def _stem(name: str) -> str:
    """The same for `City`, `cities` and `city_list`."""
    bare = re.sub(r"[\W_]|(list|lookup|table|regex|pattern)$", "", name.casefold())
    return re.sub(r"(ies|es|s|e|y)$", "", bare)


def _add_lookup(table: Table, annotated: Annotated, draft: Draft) -> None:
    listed = set() if table.name in annotated else {entry.casefold() for entry in table.entries}
    type_ = _owner(table, "lookup", lambda text: text.casefold() in listed, annotated, draft)
    type_.extend(table.entries)


def _add_regex(table: Table, annotated: Annotated, draft: Draft) -> None:
    found = TypeDraft(table.place)
    for entry in table.entries:
        draft.add_pattern(found, table.place, _to_re2(entry))
    if found.patterns:
        type_ = _owner(table, "regex", lambda text: patterns.matches(found.patterns, text), annotated, draft)
        type_.patterns += found.patterns


def _to_re2(regex: str) -> str:
    """Python's regex without its outer anchors, and with RE2's spelling of code points."""
    respelled = re.sub(r"\\(?:u([0-9a-fA-F]{4})|.)", lambda m: rf"\x{{{m[1]}}}" if m[1] else m[0], regex)
    return re.sub(r"^(\^|\\A)|(?<!\\)(\$|\\Z)$", "", respelled)


def _add_synonyms(tables: list[Table], annotated: Annotated, draft: Draft) -> None:
    """Each goes to the entities that know its value, or else to those that know another of its spellings."""
    known = {
        entity: draft.types[entity].spellings() | {text.casefold() for text in texts}
        for entity, texts in (annotated.items() if tables else ())
    }

    def knowing(texts: Iterable[str]) -> list[str]:
        folded = {text.casefold() for text in texts}
        return [entity for entity, spellings in known.items() if not folded.isdisjoint(spellings)]

    for table in tables:
        for name in knowing([table.name]) or knowing(table.entries) or [table.name]:
            draft.type(name, table.place).add(table.name, table.entries)
    for entity in annotated:
        _drop_aliases(draft.types[entity])


def _drop_aliases(type_: TypeDraft) -> None:
    """A lookup's entry that is another value's synonym resolves to that value."""
    mapped = [value for value in type_.values.values() if value.synonyms]
    if aliases := {text.casefold() for value in mapped for text in (value.text, *value.synonyms)}:
        kept = {
            text: value
            for text, value in type_.values.items()
            if value.synonyms or text.casefold() not in aliases
        }
        type_.values = kept
