"""Read numbers that may have a unit: money, percentages, temperatures and quantities."""

import re
import unicodedata
from collections.abc import Iterator, Mapping
from contextlib import suppress
from fractions import Fraction
from itertools import combinations

from zoo.builtins import numbers, units
from zoo.builtins.kinds import Resolution
from zoo.builtins.language import Language
from zoo.builtins.numerals import EDGE

_LONGEST_NAME = 40
_SMALLER = {"foot": ("inch", 12), "pound": ("ounce", 16), "stone": ("pound", 14)}
_SMALLER |= {"meter": ("centimeter", 100), "kilogram": ("gram", 1000), "kilometer": ("meter", 1000)}
_ALSO_WORDS = {"a", "in", "all", "try", "top", "st", "pen", "mad", "bob", "gel", "mop"}
"""Symbols and currency codes that more often are words."""
_HALF_MORE = ("and half", "and a half", "half")


def read(kind: str, text: str, language: Language, before: str = "", after: str = "") -> Resolution:
    """`before` and `after` are the request's other words, where the unit may stand."""
    if kind == "number":
        return Resolution(numbers.plain(_number(text, language)))
    names = units.names(kind, language)
    text = " ".join(unicodedata.normalize("NFKC", text.replace("½", " 1/2").replace("º", "°")).split())
    if kind == "temperature" and (below := language.cues.get("below_zero")) and below.search(text.lower()):
        return read(kind, f"-{below.sub('', text.lower()).strip()}", language)
    for start, unit, rest in _cuts(text, names):
        with suppress(ValueError):
            return _resolution(_amount(kind, start, unit, rest, language), unit)
    amount = _number(text, language)
    if (
        kind == "percentage"
        and 0 < amount < 1
        and not re.search(r"[.,]\d", language.to_english(text, "number"))
    ):
        raise ValueError('"half" is not half a percent')
    return _resolution(amount, _unit_beside(before, after, names))


def _resolution(amount: Fraction, unit: str | None) -> Resolution:
    if unit and unit.endswith(units.CENT):
        amount, unit = amount / 100, unit.removesuffix(units.CENT)
    return Resolution(numbers.plain(amount), unit or None)


def _amount(kind: str, start: str, unit: str, rest: str, language: Language) -> Fraction:
    """The amount around a unit, as in "$5", "5 kg", "a kilo and a half" and "5 dollars and 20 cents"."""
    if start in ("", "-", "+") and rest:
        start, rest = start + rest, ""
    elif language.to_english(start, "number") in ("a", "an"):
        start = "1"
    amount = _number(start.lstrip("$") if kind == "money" else start, language)  # "$5 CAD"
    if rest:
        more = _remainder(kind, unit, rest, language)
        amount += -more if amount < 0 else more
    return amount


def _remainder(kind: str, unit: str, text: str, language: Language) -> Fraction:
    english = language.to_english(text, "number")
    if english in _HALF_MORE:
        return Fraction(1, 2)
    smaller, count = (units.CENT, 100) if kind == "money" else _SMALLER.get(unit, ("", 0))
    cuts = _cuts(text, units.names(kind, language))
    named = (start for start, name, rest in cuts if not rest and name in (smaller, unit + smaller))
    number = next(named, None)
    # Without its unit, the 5 of "3 euros 5" may be 5 or 50.
    digits = r"\d+" if number or count % 10 else rf"\d{{{len(str(count)) - 1}}}"
    said = re.fullmatch(rf"(?:and |, ?)?({digits})", language.to_english(number or text, "number"))
    if not said or int(said[1]) >= count:
        raise ValueError(text)
    return Fraction(int(said[1]), count)


def _cuts(text: str, names: Mapping[str, str]) -> Iterator[tuple[str, str, str]]:
    """Each unit's name in the text, the longest first, with what stands before and after it."""
    edges = [edge.start() for edge in EDGE.finditer(text)]
    spans = (span for span in combinations(edges, 2) if span[1] - span[0] <= _LONGEST_NAME)
    for start, end in sorted(spans, key=lambda span: (span[0] - span[1], -span[0])):
        if unit := names.get(f"{text[:start].strip()}{units.AROUND}{text[end:].strip()}"):
            yield text[start:end].strip(), unit, ""
        if (unit := names.get(text[start:end], names.get(text[start:end].lower()))) is not None:
            rest = text[end:].removeprefix("." * text[end - 1].isalpha())  # "Rs.500", but "$.50"
            yield re.sub(r"(?<=\w)-$", "", text[:start]).strip(), unit, rest.rstrip(".").strip()


def _unit_beside(before: str, after: str, names: Mapping[str, str]) -> str | None:
    """The unit of a carrier phrase such as "pay {amount} euros" or "pay ${amount}"."""
    following = after.lstrip()[:_LONGEST_NAME]
    for start, unit, rest in _cuts(following, names):
        if not start and not (rest and following.split()[0].lower() in _ALSO_WORDS):
            return unit or None
    symbol = before.rstrip()[-1:]
    return names.get(symbol) if symbol and unicodedata.category(symbol) == "Sc" else None


def _number(text: str, language: Language) -> Fraction:
    return numbers.read_number(language.to_english(text, "number"), language.locale)
