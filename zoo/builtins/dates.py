"""Read the day, week, month or year. What is not said is taken to lie ahead."""

import re
from calendar import monthrange
from collections.abc import Iterable
from datetime import date, timedelta

from babel import Locale
from dateutil.relativedelta import relativedelta

from zoo.builtins.scanner import Scanner

MONTHS = "january february march april may june july august september october november december".split()  # noqa: SIM905
WEEKDAYS = "monday tuesday wednesday thursday friday saturday sunday".split()  # noqa: SIM905

Day = date | str
"""One day, or a longer period in ISO 8601."""

_DAYS = {"day after tomorrow": 2, "day before yesterday": -2, "tomorrow": 1, "yesterday": -1, "today": 0}
_STEPS = {"last": -1, "this": 0, "next": 1}
_STEP = "(last|this|next)"
_MONTH = rf"(?P<month>{'|'.join(f'{name[:3]}(?:{name[3:]})?' for name in MONTHS)}|sept)\.?"
_WEEKDAY = rf"({'|'.join(f'{name[:3]}(?:{name[3:]})?' for name in WEEKDAYS)}|tues|thurs?)"
_ORDINAL = r"(?:st|nd|rd|th|er|\.?o|e)"
_DAY = rf"(?P<day>\d\d?)(?:{_ORDINAL}|\.| days)?"
_YEAR = r"(?P<year>\d{4}|(?:19|20) [1-9]\d)(?: ?years)?"
_THEN_YEAR = rf"(?:,?(?: of)? {_YEAR})?"
_WRITTEN = (
    rf"{_YEAR} {_MONTH}(?: {_DAY})?",
    rf"(?<!at ){_DAY}(?: of)?[ -]{_MONTH}{_THEN_YEAR}",
    rf"{_MONTH}(?: the)? {_DAY}{_THEN_YEAR}",
    rf"(?P<day>\d\d?){_ORDINAL}",
    r"the (?P<day>\d\d?)",
    rf"(?:(?P<step>last|this|next) )?{_MONTH}{_THEN_YEAR}",
)


def take_numeric(scanner: Scanner, today: date, locale: Locale) -> date | None:
    """A date in digits alone, such as 2024-02-29, or 3/5 in the locale's order."""
    if match := scanner.take(r"(\d{4})(?:[-/]|\. ?)(\d\d?)(?:[-/]|\. ?)(\d\d?)"):
        return date(*map(int, match.groups()))
    match = scanner.take(r"(\d\d?)[-/.](\d\d?)[-/.](\d{4}|\d\d)") or scanner.take(r"(\d\d?)/(\d\d?)()")
    if not match:
        return None
    order = re.sub("[^yMd]", "", locale.date_formats["short"].pattern)
    if len(match[3]) == 2 and order.startswith("y"):
        return date(2000 + int(match[1]), int(match[2]), int(match[3]))
    day, month = int(match[1]), int(match[2])
    if month > 12 or (day <= 12 and order.index("M") < order.index("d")):
        day, month = month, day
    if not match[3]:
        return _coming(today, month, day)
    year = int(match[3])
    if len(match[3]) == 2:  # at most 20 years ahead
        year = today.year + 20 - (today.year + 20 - year) % 100
    return date(year, month, day)


def take_day(scanner: Scanner, today: date, known: date | None) -> Day | None:
    """The day that the text names, which must agree with `known` and with itself."""
    period = scanner.take(rf"{_STEP} (week|month|year)")
    step, unit = (_STEPS[period[1]], period[2]) if period else (0, None)
    weekday = scanner.take(rf"(?:{_STEP} )?{_WEEKDAY}")
    named = scanner.take("|".join(_DAYS))
    within = today + relativedelta(weeks=step * (unit == "week"), months=step * (unit == "month"))
    within += relativedelta(years=step * (unit == "year"))
    written = _take_written(scanner, within, unit)
    days = {known, written, named and today + timedelta(_DAYS[named[0]])} - {None}
    if len(days) > 1 or (days and unit and not written):
        raise ValueError("two different days")
    day: Day | None = days.pop() if days else None
    if weekday:
        return _on_weekday(weekday, day, within, unit)
    if day or not unit:
        return day or _take_weekend(scanner, today)
    return {"week": f"{within:%G-W%V}", "month": f"{within:%Y-%m}", "year": f"{within:%Y}"}[unit]


def _take_written(scanner: Scanner, within: date, unit: str | None) -> Day | None:
    """A day of the month, a month or both, in "next month" or "last year" if `unit` is given."""
    if not (match := next(filter(None, map(scanner.take, _WRITTEN)), None)):
        return None
    said = {name: text for name, text in match.groupdict().items() if text}
    if unit and (unit != ("year" if "month" in said else "month") or "year" in said):
        raise ValueError(match[0])
    year = int(said["year"].replace(" ", "")) if "year" in said else within.year if unit else None
    if "month" not in said:
        return within.replace(day=int(said["day"])) if unit else _coming(within, None, int(said["day"]))
    month = _index(said["month"], MONTHS) + 1
    if "day" in said:
        return date(year, month, int(said["day"])) if year else _coming(within, month, int(said["day"]))
    ahead = {"last": -(month >= within.month), "next": month <= within.month, "this": 0}
    return f"{year or within.year + ahead.get(said.get('step', ''), month < within.month)}-{month:02}"


def _on_weekday(said: re.Match[str], day: Day | None, within: date, unit: str | None) -> date:
    weekday = _index(said[2], WEEKDAYS)
    if isinstance(day, date) and day.weekday() == weekday:
        return day
    if day or unit not in (None, "week"):
        raise ValueError("the weekday does not fit the date")
    ahead = weekday - within.weekday()
    if not unit:
        ahead = {"next": ahead % 7 or 7, "last": ahead % 7 - 7}.get(said[1], ahead % 7)
    return within + timedelta(ahead)


def _take_weekend(scanner: Scanner, today: date) -> str | None:
    if not (match := scanner.take(rf"(?:{_STEP} )?weekend")):
        return None
    saturday = today + timedelta(5 - today.weekday(), weeks=_STEPS.get(match[1], 0))
    return f"{saturday}/{saturday + timedelta(1)}"


def _coming(today: date, month: int | None, day: int) -> date:
    """The first such day from today on. The 29th of February can be eight years away."""
    for year in range(today.year, today.year + 9):
        for candidate in range(1, 13) if month is None else [month]:
            if day <= monthrange(year, candidate)[1] and date(year, candidate, day) >= today:
                return date(year, candidate, day)
    raise ValueError(day)


def _index(word: str, names: Iterable[str]) -> int:
    return [name[:3] for name in names].index(word[:3])
