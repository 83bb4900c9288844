"""The names of currencies and units in a language, from Unicode CLDR."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache

from babel import Locale
from babel.core import get_global
from babel.numbers import get_currency_name, get_currency_symbol, get_territory_currencies
from babel.units import format_unit

from zoo.builtins.language import Language

CENT = "/100"
"""Follows a currency's code, or stands alone, to mean its hundredth part."""
AROUND = "#"
"""Marks the number's place in a name that surrounds it, such as 摂氏20度."""

_MEASURES = "length mass volume area speed digital energy power electric frequency pressure light".split()  # noqa: SIM905
# Their symbols differ from everyday ones only in letter case, or their names are number words.
_OBSCURE = re.compile(r"megaliter|solar|earth|point|dalton|grain|-jp|gray|siemens|henry|farad|coulomb")
_HAVE_CENTS = {"USD", "EUR", "CAD", "AUD", "NZD", "SGD", "ZAR", "CHF", "MXN"}
_MAJOR = ("USD", "EUR", "GBP", "JPY", "INR", "CNY", "CHF", "KRW", "RUB", "TRY", "BRL")
"""What "dollars" or "francs" means in a country whose own money has another name."""


@lru_cache(maxsize=64)
def names(kind: str, language: Language) -> dict[str, str]:
    """The unit for each name, as written and in lower case. It is empty for "degrees" and "percent"."""
    own = language.data.get("units", {}).get(kind, {})
    pairs = [(name, unit) for unit, said in own.items() for name in said.split("|")]
    for code in _HAVE_CENTS.intersection(get_territory_currencies(language.country)):
        pairs = [(name, code + unit if unit == CENT else unit) for name, unit in pairs]
    for locale in dict.fromkeys((language.locale, Locale("en"), Locale("en", "GB"))):
        pairs += _currencies(locale, language.country) if kind == "money" else _units(kind, locale)
    found: dict[str, str] = {}
    for name, unit in (*pairs, *((name.lower(), unit) for name, unit in pairs)):
        found.setdefault(" ".join(unicodedata.normalize("NFKC", name).strip(" .").split()), unit)
    found.pop("", None)
    return found


def _units(kind: str, locale: Locale) -> Iterator[tuple[str, str]]:
    if kind == "percentage":
        yield from ((name, "") for name in _unit_names("concentr-percent", locale))
        return
    for key in map(str, Locale("en").unit_display_names):
        measure, _, unit = key.partition("-")
        if kind == "temperature" and measure == kind and unit != "rankine":
            if unit == "generic":
                yield from ((name, "") for name in ("°", *_unit_names("angle-degree", locale)))
            else:
                said = [name for name in _unit_names(key, locale) if name != "°"]
                yield from ((name, unit) for name in (*said, unit, unit[0], f"° {unit[0]}", f"° {unit}"))
        elif kind == "quantity" and measure in _MEASURES and not _OBSCURE.search(unit):
            yield from ((name, unit) for name in _unit_names(key, locale))


def _unit_names(key: str, locale: Locale) -> Iterator[str]:
    for count in (1, 2, 5):  # each plural form
        for said in (format_unit(count, key, length, locale=locale) for length in ("long", "short")):
            before, _, after = said.partition(str(count))
            if key not in said:
                yield AROUND.join(filter(None, (before.strip(), after.strip())))


def _currencies(locale: Locale, country: str) -> Iterator[tuple[str, str]]:
    in_use = {
        code for place in get_global("territory_currencies") for code in get_territory_currencies(place)
    }
    likeliest = [*get_territory_currencies(country), *_MAJOR]
    sharing = defaultdict(set)
    for code in sorted(in_use):
        full = [get_currency_name(code, count, locale) for count in (None, 1, 2, 5)]
        symbol = get_currency_symbol(code, locale)
        yield from ((name, code) for name in (*full, code))
        # "US dollars" is also "dollars", and "CA$" is also "$". Romance languages put the noun first.
        noun = 0 if locale.language in ("es", "fr", "it", "pt") else -1
        for name in (*(re.split("[ -]", name)[noun].lower() for name in full), symbol, symbol[-1]):
            if len(name) > 1 or not name.isascii() or not name.isalpha():
                sharing[name].add(code)
    for name, codes in sharing.items():
        for code in ([code for code in likeliest if code in codes] or [*codes] * (len(codes) == 1))[:1]:
            yield name, code
