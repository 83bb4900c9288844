"""From a slot's text to its value."""

from collections.abc import Sequence
from datetime import datetime

from zoo.builtins.kinds import Mention, Resolution

_LONGEST = 100


def resolve_together(
    request: str, mentions: Sequence[Mention], language: str, now: datetime
) -> list[Resolution | None]:
    """The meaning of each value in one request, or None where it is not understood."""
    values = [resolve(mention.resolver.split()[0], mention.text, language, now) for mention in mentions]
    return [None if v is mention.text else Resolution(v) for v, mention in zip(values, mentions, strict=True)]


def resolve(kind: str, text: str, language: str, now: datetime) -> str | int | float:
    """A number, or an ISO 8601 string, or else `text` itself if any part of it is not understood."""
    if len(text) > _LONGEST:
        return text
    # Imported here, so that a domain without built-in types never loads the locale libraries.
    from zoo.builtins import durations, moments, quantities
    from zoo.builtins.language import get_language

    speech = get_language(language)
    english = speech.to_english(text, kind)
    try:
        match kind:
            case "number":
                return quantities.read_number(english, speech.locale)
            case "ordinal":
                return quantities.read_ordinal(english)
            case "duration":
                return durations.write(durations.read(english, speech.locale))
            case "date" | "time" | "datetime":
                return moments.read(english, kind, speech.locale, now)
            case _:
                return text
    except (ValueError, ArithmeticError):
        return text
