"""Read lengths of time, such as "1 hour and a half", and write them in ISO 8601."""

import re
from fractions import Fraction

from babel import Locale

from zoo.builtins.numbers import FRACTION, MIXED, read_fraction, read_mixed

UNITS = ("year", "month", "week", "day", "hour", "minute", "second")
Duration = dict[str, Fraction]
"""The amount of each unit that was said. Only seconds have a fraction."""

_SHORT = {"yr": "year", "wk": "week", "d": "day", "hr": "hour", "h": "hour", "min": "minute", "m": "minute"}
_SHORT |= {"sec": "second", "s": "second", "mo": "month", "mth": "month"}
_SMALLER = {"year": ("month", 12), "week": ("day", 7), "day": ("hour", 24), "hour": ("minute", 60)}
_SMALLER |= {"minute": ("second", 60)}
_PART = re.compile(
    rf"(?:, ?)?(?:and )?(?:{MIXED}|(?P<article>an?)(?= ))"
    rf" ?(?<![a-z])(?!ms)(?P<unit>{'|'.join([*UNITS, *_SHORT])})s?(?![a-z])\.?"
    rf"(?: and (?:an? )?(?P<after>{FRACTION})(?= and|$))? ?"
)
LENGTH = r"(?:\d|an? |half|quarter).*?"
"""What may be a length of time within a longer text. Only `read` can tell."""
OFFSETS = (
    rf"(?:in|after(?! [\d:.]+h\d*$)) (?P<ahead>{LENGTH})(?: from now|'?s? time)?",
    rf"(?P<ahead>{LENGTH}) (?:from now|from today|later|hence|in)",
    rf"(?P<back>{LENGTH}) (?:ago|back|earlier)",
    rf"ago (?P<back>{LENGTH})",
)
"""A length of time that is counted from the present, in a group named for its direction."""


def read(text: str, locale: Locale) -> Duration:
    text = re.sub(r"^((for|about|around|exactly) )+| long$", "", re.sub(r"(?<=\w)-(?=[a-z])", " ", text))
    text = re.sub(r"(?<![a-z])(h|hrs?|hours?)(?: and)? ?([0-5]?\d)$", r"\1 \2 minutes", text)
    text = re.sub(r"\b(min|minutes?) ([0-5]\d)$", r"\1 \2 seconds", text)
    text = re.sub(r"^(\d+):([0-5]\d):([0-5]\d)$", r"\1h \2m \3s", text)
    text = re.sub(r"^(\d+):([0-5]\d) ?(?:h|hrs|hours)$", r"\1h \2m", text)
    amounts: Duration = {}
    position = 0
    while position < len(text) or not amounts:
        if not (part := _PART.match(text, position)):
            raise ValueError(text)
        unit = _SHORT.get(part["unit"], part["unit"])
        if unit in amounts:
            raise ValueError(text)
        amounts[unit] = read_mixed(part, locale) + bool(part["article"])
        amounts[unit] += read_fraction(part["after"]) if part["after"] else 0
        position = part.end()
    return _whole_units(amounts)


def write(duration: Duration) -> str:
    """The units stay as they were said, so "90 minutes" is PT90M."""
    amounts = {unit: amount for unit, amount in duration.items() if amount}
    if "week" in amounts and len(amounts) > 1:  # ISO 8601 does not mix weeks with other units
        amounts["day"] = amounts.get("day", 0) + 7 * amounts.pop("week")
    parts = [f"{_decimal(amounts[unit])}{unit[0].upper()}" if unit in amounts else "" for unit in UNITS]
    return f"P{''.join(parts[:4])}T{''.join(parts[4:])}".removesuffix("T") if amounts else "PT0S"


def _whole_units(amounts: Duration) -> Duration:
    for unit in UNITS[:-1]:
        if rest := amounts.get(unit, 0) % 1:
            if unit not in _SMALLER:
                raise ValueError("a month has no fixed length")
            smaller, count = _SMALLER[unit]
            amounts[unit] -= rest
            amounts[smaller] = amounts.get(smaller, Fraction()) + rest * count
    return amounts


def _decimal(amount: Fraction) -> str:
    return str(amount) if amount.denominator == 1 else f"{float(amount):f}".rstrip("0").rstrip(".")
