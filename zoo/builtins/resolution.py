"""From a slot's text to its value."""

from datetime import datetime

_LONGEST = 100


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
            case _:
                return moments.read(english, kind, speech.locale, now)
    except (ValueError, ArithmeticError):
        return text
