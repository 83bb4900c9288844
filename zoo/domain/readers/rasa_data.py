"""Rasa's training data, and how its global lookups, regexes and synonyms find their slot types."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field

from zoo.domain import patterns
from zoo.domain.draft import Annotated, Draft, TypeDraft
from zoo.domain.readers.owners import Table, add_lookup, owner
from zoo.domain.readers.rasa_markup import Example, Mention
from zoo.domain.readers.roles import role_names
from zoo.domain.types import Phrase, Span


@dataclass
class RasaData:
    examples: list[Example] = field(default_factory=list)
    tables: dict[str, list[Table]] = field(default_factory=lambda: {"lookup": [], "regex": [], "synonym": []})

    def add_to(self, draft: Draft) -> None:
        annotated = _add_examples(self.examples, draft)
        for table in self.tables["lookup"]:
            add_lookup(table, "lookup", annotated, draft)
        for table in self.tables["regex"]:
            _add_regex(table, annotated, draft)
        _add_synonyms(self.tables["synonym"], annotated, draft)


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


def _add_regex(table: Table, annotated: Annotated, draft: Draft) -> None:
    found = TypeDraft(table.place)
    for entry in table.entries:
        draft.add_regex(found, table.place, entry)
    if found.patterns:
        type_ = owner(table, "regex", lambda text: patterns.matches(found.patterns, text), annotated, draft)
        type_.patterns += found.patterns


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
