"""Read lengths of time, such as "1 hour and a half", and write them in ISO 8601."""

import re
from fractions import Fraction

from babel import Locale

from zoo.builtins.quantities import DIGITS, read_digits

UNITS = ("year", "month", "week", "day", "hour", "minute", "second")
Duration = dict[str, Fraction]
"""The amount of each unit that was said. Only seconds have a fraction."""

_SHORT = {"yr": "year", "wk": "week", "d": "day", "hr": "hour", "h": "hour", "min": "minute", "m": "minute"}
_SHORT |= {"sec": "second", "s": "second"}
_SMALLER = {"year": ("month", 12), "week": ("day", 7), "day": ("hour", 24), "hour": ("minute", 60)}
_SMALLER |= {"minute": ("second", 60)}
_FRACTIONS = {"half": Fraction(1, 2), "quarter": Fraction(1, 4), "3 quarters": Fraction(3, 4)}
_FRACTION = "|".join(_FRACTIONS)
_PART = re.compile(
    rf"(?:, ?)?(?:and )?(?:(?:an? |1 )?(?P<alone>{_FRACTION})(?: of)?(?: an?)?"
    rf"|(?:an?(?= )|(?P<digits>{DIGITS}))(?: and (?:a )?(?P<before>{_FRACTION}))?)"
    rf" ?(?!ms)(?P<unit>{'|'.join([*UNITS, *_SHORT])})s?(?![a-z])\.?"
    rf"(?: and (?:a )?(?P<after>{_FRACTION})(?= and|$))? ?"
)


def read(text: str, locale: Locale) -> Duration:
    text = re.sub(r"^((for|about|around) )+| long$", "", re.sub(r"(?<=\w)-(?=[a-z])", " ", text))
    text = re.sub(r"(?<![a-z])(h|hours?) ?([0-5]?\d)$", r"\1 \2 minutes", text)
    amounts: Duration = {}
    position = 0
    while position < len(text) or not amounts:
        if not (part := _PART.match(text, position)):
            raise ValueError(text)
        unit = _SHORT.get(part["unit"], part["unit"])
        if unit in amounts:
            raise ValueError(text)
        whole = read_digits(part["digits"], locale) if part["digits"] else Fraction(not part["alone"])
        amounts[unit] = whole + sum(
            _FRACTIONS[name] for name in part.group("alone", "before", "after") if name
        )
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
