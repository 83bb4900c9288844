"""Sample values, so that a slot of a built-in type needs no list."""

import re
from collections.abc import Iterator, Sequence
from datetime import date, time, timedelta
from functools import lru_cache
from random import Random
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from zoo.builtins.language import Language

_BLANK = re.compile(r"\{(\w+)(?: (\d+)-(\d+))?\}")
_COMMON_UNITS = ("seconds", "minutes", "minutes", "hours", "days")
_ANY_LANGUAGE = {
    "number": {"{n 0-20}": 60, "{n 21-100}": 30, "{digits 101-5000}": 10},
    "ordinal": {"{ordinal 1-10}": 50, "{ordinal 11-31}": 20},
    "date": {"{nearby}": 50, "{weekday}": 30, "{written_date}": 40, "{days_ahead}": 10},
    "time": {"{digits 0-23}:{minutes}": 50, "{written_time}": 30},
    "datetime": {
        "{date}": 70,
        "{time}": 40,
        "{weekday} {time}|{written_date} {time}": 60,
        "{minutes_ahead}": 20,
    },
    "duration": {"{length}": 100},
    "money": {"${digits 1-500}|{digits 1-500} €": 60},
    "percentage": {"{digits 0-100}%": 60},
    "temperature": {"{digits 0-100}°": 60},
    "quantity": {"{digits 1-500} g|{digits 1-50} km": 60},
    "digits": {"{digits 1000-999999}": 60},
    "email": {"user{digits 1-99}@example.com": 60},
    "phone": {"555 {digits 1000-9999}": 60},
    "url": {"example.com/{digits 1-99}": 60},
}


@lru_cache(maxsize=256)
def samples(kind: str, language: str) -> Sequence[str]:
    """Values as people say and type them, always the same ones. Common values are repeated."""
    from zoo.builtins.language import get_language

    return tuple(_Sampler(get_language(language), Random(kind)).all(kind))


class _Sampler:
    """Fills templates. `{n 1-12}` is a number in digits or words, and `{time}` is a sample of that kind."""

    def __init__(self, language: "Language", random: Random) -> None:
        self._language, self._random = language, random
        self._templates = _ANY_LANGUAGE | language.data.get("samples", {})

    def all(self, kind: str) -> Iterator[str]:
        for template, count in self._templates[kind].items():
            choices = template.split("|")
            yield from (self._fill(choices[n % len(choices)]) for n in range(int(count)))

    def _fill(self, template: str) -> str:
        return " ".join(_BLANK.sub(self._blank, template).split())

    def _blank(self, blank: re.Match[str]) -> str:
        name, low, high = blank.groups()
        if low:
            return self._number(name, self._random.randint(int(low), int(high)))
        if templates := self._templates.get(name):
            [template] = self._random.choices(list(templates), [int(count) for count in templates.values()])
            return self._fill(self._random.choice(template.split("|")))
        return self._from_locale(name)

    def _number(self, form: str, number: int) -> str:
        if form == "nth":
            suffix = "th" if 10 < number % 100 < 14 else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
            return f"{number}{suffix}"
        if form == "digits" or (form == "n" and self._random.random() < 0.5):
            return str(number)
        spellings = self._language.numerals.spellings(number, ordinal=form == "ordinal")
        word = spellings[0] if spellings else str(number)
        return word.replace("-", " ") if self._random.random() < 0.7 else word

    def _from_locale(self, name: str) -> str:
        from babel import dates

        random, locale = self._random, self._language.locale
        day = date(2025, 1, 1) + timedelta(random.randrange(1500))
        minutes = random.choice((0, 0, 0, 30, 30, 15, 45, 5, 10, 20, 40, 50))
        match name:
            case "minutes":
                return f"{minutes:02}"
            case "weekday" | "month":
                return dates.format_date(day, "cccc" if name == "weekday" else "MMMM", locale)
            case "written_date":
                return dates.format_skeleton(random.choice(("MMMMd", "MMMMd", "yMd")), day, locale=locale)
            case "written_time":
                return dates.format_time(time(random.randrange(24), minutes), "short", locale=locale)
            case "nearby":
                relative = self._language.calendar.get("relative-type", {})
                meaning = random.choice(
                    ("in 1 day", "in 1 day", "0 day ago", "0 day ago", "1 day ago", "in 1 week")
                )
                return str(relative.get(meaning, [day.isoformat()])[0])
            case _:
                ahead = name.endswith("_ahead")
                unit = name.removesuffix("_ahead") if ahead else random.choice(_COMMON_UNITS)
                length = timedelta(**{unit: random.randint(3, 20)})
                return dates.format_timedelta(length, threshold=3, add_direction=ahead, locale=locale)
