"""How a list or regex that names no slot finds the type that it is for."""

from collections.abc import Callable
from typing import NamedTuple

from zoo.domain.draft import Annotated, Draft, TypeDraft
from zoo.domain.names import bare_name
from zoo.domain.sources import excerpt
from zoo.domain.types import Place


class Table(NamedTuple):
    """A lookup, a regex or a synonym, with its entries."""

    name: str
    place: Place
    entries: list[str]


def owner(
    table: Table, kind: str, covers: Callable[[str], bool], annotated: Annotated, draft: Draft
) -> TypeDraft:
    """The entity of the table's name, or else the only one most of whose annotated values it covers."""
    name = table.name
    if name not in annotated:
        owners = [entity for entity in annotated if bare_name(entity) == bare_name(name)] or [
            entity for entity, texts in annotated.items() if 2 * sum(map(covers, texts)) > len(texts)
        ]
        if len(owners) == 1:
            [name] = owners
            message = f"gave the {kind} {excerpt(table.name)} to the entity {excerpt(name)}."
            draft.report(table.place, f"{message} Give them the same name.")
    return draft.type(name, table.place)


def add_lookup(table: Table, kind: str, annotated: Annotated, draft: Draft) -> None:
    listed = set() if table.name in annotated else {entry.strip().casefold() for entry in table.entries}
    type_ = owner(table, kind, lambda text: text.casefold() in listed, annotated, draft)
    type_.extend(table.entries)
