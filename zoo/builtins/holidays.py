"""Find holidays in a text. Their dates come from the `holidays` library, and Easter's from dateutil."""

import re
from collections.abc import Iterator
from datetime import date, timedelta
from functools import cache, lru_cache
from importlib.resources import files

import holidays
import yaml
from dateutil.easter import EASTER_ORTHODOX, EASTER_WESTERN, easter
from holidays.calendars.islamic import _IslamicLunar

from zoo.builtins.dates import MONTHS
from zoo.builtins.language import Language, unaccented
from zoo.builtins.numerals import fold
from zoo.builtins.periods import Period, Series

_WORD = re.compile(r"[\u3040-\u9fff]|[^\s,\d\u3040-\u9fff]+")
_MOST_WORDS = 8
_STAND_INS = ("holidayone", "holidaytwo")
_EASTERS = {"western": EASTER_WESTERN, "orthodox": EASTER_ORTHODOX}
_NAMING_YEAR = 2025


def cut_holidays(text: str, language: Language) -> tuple[str, dict[str, Series]]:
    """The text with a stand-in word for each holiday, and the days of each stand-in."""
    text, known, found = fold(text), _definitions(language), {}
    for stand_in in _STAND_INS:
        words = list(_WORD.finditer(text))
        runs = [
            (one.start(), last.end()) for n, one in enumerate(words) for last in words[n : n + _MOST_WORDS]
        ]
        named = [(start, end) for start, end in runs if _key(text[start:end]) in known]
        if not (named := [(start, end) for start, end in named if not re.search(r"\d", text[start:end])]):
            break
        start, end = max(named, key=lambda run: run[1] - run[0])
        found[stand_in] = _series(known[_key(text[start:end])])
        text = f"{text[:start]} {stand_in} {text[end:]}"
    return text, found


def _key(name: str) -> str:
    """One spelling for "St. Patrick's Day" and "saint patricks", or "Buddha-Tag" and "Buddha Day"."""
    name = re.sub(r"\bst\b", "saint", unaccented(fold(name)))
    name = re.sub(r"\b(?:jayanti|geburtstag)$", "birthday", re.sub(r"(?:'?s'?|')?(?=[ -]|$)", "", name))
    return re.sub(r"[\s'.,-]", "", re.sub(r"[ -](?:day|tag)$", "", name))


@lru_cache(maxsize=64)
def _definitions(language: Language) -> dict[str, str]:
    """The country's own holidays come first, so that "thanksgiving" is in October in `en-CA`."""
    shared = yaml.load(files(__package__).joinpath("holidays.yaml").read_bytes(), yaml.CBaseLoader)
    pairs = [*_library_names(language.country, language.code), *_library_names(language.country, "en")]
    for names in (language.data.get("holidays", {}), shared):
        pairs += [(name, definition) for definition, said in names.items() for name in said.split("|")]
    for country in language.data.get("holiday_countries", ()):
        pairs += _library_names(country, language.code)
    known = {_key(name): definition for name, definition in reversed(pairs)}
    return {key: definition for key, definition in known.items() if key and key not in MONTHS}


def _library_names(country: str, code: str) -> Iterator[tuple[str, str]]:
    """The names of a country's holidays in a language, each with its definition."""
    for name in sorted({name for _, name in _calendar(country, code, _NAMING_YEAR)}):
        if "observed" in name:
            continue
        yield from ((variant, f"{country}:{code}:{name}") for variant in _variants(name))


def _variants(name: str) -> list[str]:
    """The library writes "Basant Panchami / Shri Panchami" and "Chinese New Year (Spring Festival)"."""
    return re.split(r" / | \(|\)", name)


@lru_cache(maxsize=512)
def _calendar(country: str, code: str, year: int) -> list[tuple[date, str]]:
    try:
        offered = holidays.country_holidays(country)
    except NotImplementedError:
        return []
    tongues = [tongue for tongue in offered.supported_languages if tongue.partition("_")[0] == code]
    if not tongues and code != "en":
        return []
    tongue = "en_US" if "en_US" in tongues else min(tongues, default=None)
    categories = offered.supported_categories
    days = holidays.country_holidays(country, years=year, language=tongue, categories=categories)
    return [(day, re.sub(r" \(estimated\)", "", name)) for day in sorted(days) for name in days.get_list(day)]


@cache
def _series(definition: str) -> Series:
    """A definition is a day, or the first and the last day with " .. " between them."""
    start, _, end = definition.partition(" .. ")

    def pick(year: Period) -> Iterator[Period]:
        for first in _days(start, year.first.year):
            ends = [last for n in (0, 1) for last in _days(end, first.year + n)] if end else [first]
            yield from [Period(first, last) for last in ends if last >= first][:1]

    return Series("year", 7 if end else 1, pick)


def _days(definition: str, year: int) -> list[date]:
    """`SOURCE:NAME`, and perhaps a number of days after it. Of a run of days off, it is the first."""
    name, offset = re.split(r" (?=[-+]\d+$)", definition) if definition[-1].isdigit() else (definition, "0")
    source, *code, name = name.split(":", 2)
    if source == "easter":
        days = [easter(year, _EASTERS[name])]  # type: ignore[arg-type]
    elif source == "islamic":
        days = [day for day, _ in getattr(_IslamicLunar(), f"{name}_dates")(year) if day and day.year == year]
    else:
        calendars = (_calendar(source, code[0] if code else "en", n) for n in (year - 1, year))
        named = [day for calendar in calendars for day, its_name in calendar if its_name == name]
        days = [day for day in named if day.year == year and day - timedelta(1) not in named]
    return [day + timedelta(int(offset)) for day in days]
