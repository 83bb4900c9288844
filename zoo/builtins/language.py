"""Rewrite a value in any language as the plain English, in digits, that the readers take.

Months, weekdays, units and words like "tomorrow" come from dateparser. A file such as `de.yaml` adds:

- `respell`: a regular expression and its replacement, applied in order before anything else.
- `words`: English on the left, and the language's ways to say it on the right.
- `rules`: a regular expression and its replacement, applied in order once numbers are digits.
- `ignore`: words of dateparser's that would be found within longer ones.
- `spelled`: for `digits`, `phone` and `address`, the words for marks and digits that are read out.
- `units`: for `money`, `percentage`, `temperature` and `quantity`, names that CLDR lacks.
- `holidays`: further names, in the form of `holidays.yaml`.
- `holiday_countries`: other countries whose holidays have names in this language.
- `cues`: regular expressions for the words around a value. `en.yaml` explains each.
- `samples`: templates for `zoo.builtins.samples`.

Under `only`, a kind of value may have `respell`, `words` and `rules` of its own.
"""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache
from importlib.resources import files
from itertools import product
from typing import Any

import yaml
from babel import Locale, localedata
from babel.core import get_global
from babel.dates import TIMEDELTA_UNITS, format_timedelta

from zoo.builtins.dates import MONTHS, WEEKDAYS
from zoo.builtins.durations import UNITS
from zoo.builtins.numerals import Numerals, any_word, fold

_CALENDAR_WORDS = (*MONTHS, *WEEKDAYS, "am", "pm", "in", "ago")
Rules = Sequence[tuple[str, str]]


class _Replacer:
    """Replaces whole words, which may have been typed without their accents."""

    def __init__(self, words: dict[str, str]) -> None:
        self._words = {unaccented(word): english for word, english in words.items()} | words
        self._finder = any_word(self._words)

    def __call__(self, text: str) -> str:
        return " ".join(self._finder.sub(lambda word: _spaced(self._words[word[0]]), text).split())


class _Rewriter:
    """Respells, and then replaces words, number words and whatever the rules match."""

    def __init__(
        self, words: dict[str, str], numerals: Numerals, rules: Rules = (), respell: Rules = ()
    ) -> None:
        self._replace, self._numerals = _Replacer(words), numerals
        self._respell, self._rules = (
            [(re.compile(old), new) for old, new in both] for both in (respell, rules)
        )

    def __call__(self, text: str) -> str:
        text = self._numerals.to_digits(self._replace(_apply(self._respell, fold(text))))
        return _apply(self._rules, text).rstrip(" ,!?。、")


class Language:
    """How one language says values."""

    def __init__(self, tag: str) -> None:
        self.code, _, region = tag.replace("_", "-").lower().partition("-")
        names = (f"{self.code}_{region.upper()}", self.code)
        self.locale = Locale.parse(next((name for name in names if localedata.exists(name)), "en_001"))
        likely = get_global("likely_subtags").get(self.code, "").rpartition("_")[2]
        self.country: str = region.upper() if len(region) == 2 else likely
        self.numerals = Numerals(self.code)
        own = {file.name: file for file in files(__package__).iterdir()}.get(f"{self.code}.yaml")
        self.data: dict[str, Any] = yaml.load(own.read_bytes(), yaml.CBaseLoader) if own else {}
        self._rewriters: dict[str, _Rewriter] = {}
        self._spellers: dict[str, _Replacer] = {}

    def to_english(self, text: str, kind: str) -> str:
        if kind not in self._rewriters:
            self._rewriters[kind] = self._rewriter(kind)
        return self._rewriters[kind](text)

    def spell(self, text: str, kind: str) -> str:
        """Text that is read out sign by sign, with marks in place of their names."""
        if kind not in self._spellers:
            spelled = self.data.get("spelled", {})
            words = _by_word(spelled.get("digits", {}) if kind == "phone" else {})
            self._spellers[kind] = _Replacer(words | _by_word(spelled.get(kind, {})))
        return self._spellers[kind](fold(text))

    @cached_property
    def cues(self) -> dict[str, re.Pattern[str]]:
        return {name: re.compile(pattern, re.VERBOSE) for name, pattern in self.data.get("cues", {}).items()}

    @cached_property
    def calendar(self) -> dict[str, Any]:
        """dateparser's vocabulary. English needs none."""
        if self.code == "en":
            return {}
        from dateparser.languages.loader import default_loader

        try:
            return dict(default_loader.get_locale(self.code).info)
        except ValueError:
            return {}

    def _rewriter(self, kind: str) -> _Rewriter:
        temporal = kind not in ("number", "ordinal")
        words = self._calendar_words(kind) if temporal else {}
        special = self.data.get("only", {}).get(kind, {})
        words |= _by_word(self.data.get("words", {})) | _by_word(special.get("words", {}))
        rules, respell = (
            [*special.get(name, {}).items(), *self.data.get(name, {}).items()]
            for name in ("rules", "respell")
        )
        if temporal and not self.data:
            rules = list(dict(self._length_rules(_Rewriter(words, self.numerals))).items())
        return _Rewriter(words, self.numerals, rules, respell)

    def _calendar_words(self, kind: str) -> dict[str, str]:
        entries = {f"{unit}s": self.calendar.get(unit, ()) for unit in UNITS}
        entries[""] = [word for word in self.calendar.get("skip", ()) if word.isalpha() and not self.data]
        if kind != "duration":
            entries |= {name: self.calendar.get(name, ()) for name in _CALENDAR_WORDS}
            entries |= {_plain(name): said for name, said in self.calendar.get("relative-type", {}).items()}
        meanings = defaultdict(set)
        for english, said in entries.items():
            for word in set(said).difference(self.data.get("ignore", ())):
                meanings[fold(word)].add(english)
        # French "sept" is seven as well as September.
        return {
            word: english.pop()
            for word, english in meanings.items()
            if len(english) == 1 and not self.numerals.to_digits(word).isdigit()
        }

    def _length_rules(self, rewrite: _Rewriter) -> Iterator[tuple[str, str]]:
        """Rules from CLDR's way to say "in 3 days", "3 days ago" and "3 days", in each plural form."""
        for english, sign in ((r"in \1 {}s", 1), (r"\1 {}s ago", -1), (r"\1 {}s", 0)):
            for (unit, seconds), count in product(TIMEDELTA_UNITS, (3, 5, 11, 21)):
                length = (sign or 1) * count * seconds
                said = format_timedelta(length, threshold=count, add_direction=bool(sign), locale=self.locale)
                before, number, after = rewrite(said).partition(str(count))
                if number and (before or after):
                    yield rf"(?<!\S){re.escape(before)}(\d+){re.escape(after)}(?!\S)", english.format(unit)


@lru_cache(maxsize=64)
def get_language(tag: str) -> Language:
    return Language(tag)


def _apply(rules: Sequence[tuple[re.Pattern[str], str]], text: str) -> str:
    for pattern, replacement in rules:
        if pattern.search(text):
            text = " ".join(pattern.sub(replacement, text).split())
    return text


def _by_word(entries: dict[str, str]) -> dict[str, str]:
    return {fold(word): english for english, said in entries.items() for word in said.split("|")}


def _plain(relative: str) -> str:
    """dateparser files "next week" under "in 1 week", which would be a day instead of a week."""
    for unit in ("week", "month", "year"):
        named = {f"1 {unit} ago": "last", f"0 {unit} ago": "this", f"in 1 {unit}": "next"}
        if relative in named:
            return f"{named[relative]} {unit}"
    return {"0 day ago": "today", "1 day ago": "yesterday", "in 1 day": "tomorrow"}.get(relative, relative)


def _spaced(word: str) -> str:
    """English words stand apart. A respelled numeral, such as 二 for 两, stays within its number."""
    return f" {word} " if word.isascii() else word


def unaccented(word: str) -> str:
    return unicodedata.normalize("NFC", re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", word)))
