"""Sample values, so that a slot of a built-in type needs no list."""

import re
from collections.abc import Iterator, Sequence
from datetime import date, time, timedelta
from functools import lru_cache
from random import Random
from typing import TYPE_CHECKING, Literal

if TYPE_CHECKING:
    from zoo.builtins.language import Language

_BLANK = re.compile(r"\{(\w+)(?: (\d+)-(\d+))?\}")
_COMMON_UNITS = ("seconds", "minutes", "minutes", "hours", "days")
_COMMON_MEASURES: tuple[str, ...] = (
    "mass-gram",
    "mass-kilogram",
    "mass-ounce",
    "volume-liter",
    "volume-milliliter",
)
_COMMON_MEASURES += ("volume-tablespoon", "length-meter", "length-kilometer", "length-centimeter")
_COMMON_MEASURES += ("area-square-meter", "digital-gigabyte", "speed-kilometer-per-hour")
_AMOUNTS = {
    "price": (),
    "percent": ("concentr-percent",),
    "degrees": ("temperature-celsius",),
    "amount": _COMMON_MEASURES,
}
_SYLLABLE = ("bcdfghjklmnprstvwz", "aeiou", "lmnrst")
_ANY_LANGUAGE = {
    "number": {"{n 0-20}": 60, "{n 21-100}": 30, "{digits 101-5000}": 10, "-{digits 1-20}|+{digits 1-20}": 6},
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
    "date_range": {"{digits 2025-2026}-0{digits 1-4}-1{digits 0-9} - 2026-0{digits 5-9}-1{digits 0-9}": 6},
    "time_range": {"{digits 8-12}:{minutes} - {digits 13-20}:{minutes}": 12},
    "number_ends": {
        "{digits 1-20}-{digits 21-99}|{digits 1-4}-{digits 5-9}|{digits 10-99}-{digits 100-500}": 60
    },
    "time_ends": {"{digits 8-12}:{minutes}-{digits 13-20}:{minutes}|{digits 8-11}-{digits 12-18}": 40},
    "datetime_ends": {"{date_ends}|{time_ends}": 60},
    "date_ends": {"{digits 1-12}-{digits 13-28} {month}": 40},
    "datetime_range": {"{date_range}|{time_range}": 30},
    "money": {"{price}": 80},
    "percentage": {"{digits 0-100}%|{digits 0-100}%|{digits 0-100} %|{n 0-100}": 48, "{percent}": 50},
    "temperature": {"{degrees}|{degrees}|{digits 15-30}°|{digits 15-30}°C|{n 15-30}|-{digits 1-20}°C": 90},
    "quantity": {"{amount}": 100},
    "digits": {"{code}": 80, "{spelled_code}": 25},
    "code": {
        "{digits 1000-9999}|{digits 100000-999999}|0{digits 100-99999}|00{digits 1-999}": 4,
        "{digits 100-999} {digits 100-999}|{digits 1000-9999}-{digits 1000-9999}": 1,
        "{digits 10000000-999999999}": 1,
    },
    "spelled_code": {"{digit} {digit} {digit} {digit}|{digit} {digit} {digit} {digit} {digit} {digit}": 1},
    "phone": {"{written_phone}": 90, "{spelled_code} {digit} {digit} {digit}": 15},
    "written_phone": {
        "{local_phone}": 4,
        "({digits 201-989}) 555-01{digits 10-99}|{digits 201-989}-555-01{digits 10-99}": 2,
        "{digits 201-989}.555.01{digits 10-99}|555 01{digits 10-99}|+44 7700 900{digits 100-999}": 2,
    },
    "email": {"{written_email}": 100},
    "written_email": {
        "{word}@{host}|{word}.{word}@{host}|{word}{digits 1-999}@{host}": 3,
        "{word}_{word}@{host}|{word}-{word}@{host}|{word}.{word}+{word}@{host}": 1,
    },
    "url": {"{written_url}": 100},
    "written_url": {
        "{host}|www.{host}|https://{host}|https://www.{host}/{word}|{host}/{word}": 3,
        "http://{host}/{word}/{word}.html|https://{host}/{word}?id={digits 1-999}|{host}/{word}-{word}": 1,
    },
    "host": {"{word}.com|{word}.org|{word}.net": 3, "{word}.io|{word}.de|{word}.co.uk|{word}.{word}.edu": 1},
}


@lru_cache(maxsize=256)
def samples(kind: str, language: str, *, ranges: bool = False) -> Sequence[str]:
    """Values as people say and type them, always the same ones. Common values are repeated.

    `ranges` adds "june 4 to 9" and "before friday". Leave them out where two slots hold a range's ends.
    """
    from zoo.builtins.language import get_language

    sampler = _Sampler(get_language(language), Random(kind))
    return (*sampler.all(kind), *(sampler.all(f"{kind}_range") if ranges else ()))


@lru_cache(maxsize=256)
def range_ends(kind: str, joiner: str, language: str) -> Sequence[tuple[str, str]]:
    """Values for two slots that share words, as "june 4" and "9" do. None unless `joiner` is like "to"."""
    from zoo.builtins.language import get_language

    speech = get_language(language)
    if not ("to" in speech.cues and speech.cues["to"].fullmatch(joiner.strip().lower())):
        return ()
    return [text.partition("-")[::2] for text in _Sampler(speech, Random(kind)).all(f"{kind}_ends")]


class _Sampler:
    """Fills templates. `{n 1-12}` is a number in digits or words, and `{time}` is a sample of that kind."""

    def __init__(self, language: "Language", random: Random) -> None:
        self._language, self._random = language, random
        self._templates = _ANY_LANGUAGE | language.data.get("samples", {})

    def all(self, kind: str) -> Iterator[str]:
        for template, count in self._templates.get(kind, {}).items():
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
        if name == "word":
            syllables = range(self._random.randint(1, 3))
            return "".join("".join(map(self._random.choice, _SYLLABLE)) for _ in syllables)
        if name == "digit":
            return self._number("words", self._random.randint(0, 9))
        if name == "local_phone":
            return self._phone()
        return self._amount(name) if name in _AMOUNTS else self._from_locale(name)

    def _amount(self, name: str) -> str:
        """A number and a unit, as the locale writes them."""
        from babel import numbers, units

        random, locale = self._random, self._language.locale
        count = random.choice((random.randint(3, 20), random.randint(3, 100)))
        if name == "price":
            currency = random.choice(
                [*numbers.get_territory_currencies(self._language.country)[:1] * 3, "USD"]
            )
            style: Literal["name", "standard"] = random.choice(("name", "standard"))
            return numbers.format_currency(count, currency, locale=locale, format_type=style)
        unit = random.choice(_AMOUNTS[name])
        said = units.format_unit(count, unit, random.choice(("long", "long", "short")), locale=locale)
        return said.replace(str(count), self._number("n", count)) if " " in said else said

    def _phone(self) -> str:
        """The library's example for the country, with other last digits."""
        import phonenumbers as phones

        kind = self._random.choice((phones.PhoneNumberType.MOBILE, phones.PhoneNumberType.FIXED_LINE))
        number = phones.example_number_for_type(self._language.country, kind)
        if not number:
            return self._fill("555 01{digits 10-99}")
        style = self._random.choice(
            (phones.PhoneNumberFormat.NATIONAL, phones.PhoneNumberFormat.INTERNATIONAL)
        )
        written = phones.format_number(number, style)
        written = written[:-5] + re.sub(r"\d", lambda _: str(self._random.randrange(10)), written[-5:])
        return re.sub(r"[^+\d]", "", written) if self._random.random() < 0.3 else written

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
            case "short_month":
                return dates.format_date(day, "MMM", locale)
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
