"""A domain's counts."""

from collections.abc import Sized
from typing import Any

from zoo.domain.types import Domain


def counts(domain: Domain) -> dict[str, Any]:
    return {
        "name": domain.name,
        "language": domain.language,
        "intents": {name: len(intent.phrases) for name, intent in domain.intents.items()},
        "slots": sorted({slot for intent in domain.intents.values() for slot in intent.slots}),
        "lists": {name: len(type_.values) for name, type_ in domain.types.items() if type_.values},
        "phrases": sum(len(intent.phrases) for intent in domain.intents.values()),
        "replies": sum(len(intent.replies) for intent in domain.intents.values()),
        "out_of_scope": len(domain.out_of_scope),
        "values": sum(len(type_.values) for type_ in domain.types.values()),
        "synonyms": sum(len(value.synonyms) for type_ in domain.types.values() for value in type_.values),
    }


def describe(domain: Domain) -> str:
    """The counts as a few lines of text."""
    found = counts(domain)
    sizes = sorted(found["intents"].values())
    each = f"{sizes[0]:,}" if sizes[0] == sizes[-1] else f"{sizes[0]:,} to {sizes[-1]:,}"
    values, synonyms = amount(found["values"], "value"), amount(found["synonyms"], "synonym")
    rows = {
        "intents": f"{len(sizes):,}",
        "phrases": f"{found['phrases']:,} ({each} per intent)",
        "replies": f"{found['replies']:,}",
        "out of scope": f"{found['out_of_scope']:,}",
        "slots": f"{len(found['slots']):,}",
        "lists": f"{len(found['lists']):,} ({values}, {synonyms})",
    }
    return "\n".join(
        [f"{domain.name} ({domain.language})", *(f"  {name:<13}{text}" for name, text in rows.items())]
    )


def verdict(errors: Sized, problems: Sized) -> str:
    found = amount(len(problems), "problem")
    if errors:
        return f"{found}, and {amount(len(errors), 'error')} to mend before training."
    return f"{found}." if problems else "No problems."


def amount(count: int, noun: str) -> str:
    return f"1 {noun}" if count == 1 else f"{count:,} {noun}s"
