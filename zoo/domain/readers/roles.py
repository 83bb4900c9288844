"""Slots for the roles that other engines give their entities."""

from collections import Counter
from collections.abc import Iterable


def role_names(pairs: Iterable[tuple[str, str]]) -> dict[tuple[str, str], str]:
    """The slot of each entity and role: the role, or `entity_role` if that would stand for two entities."""
    distinct = set(pairs)
    uses = Counter(role or entity for entity, role in distinct)
    return {
        (entity, role): f"{entity}_{role}" if role and uses[role] > 1 else role or entity
        for entity, role in distinct
    }
