"""Put a day and a time of day together, and write them in ISO 8601."""

import re
from datetime import UTC, date, datetime, time, timedelta

from babel import Locale
from dateutil.relativedelta import relativedelta

from zoo.builtins import dates, durations, times
from zoo.builtins.scanner import Scanner

_AMOUNT = r"(?:\d+(?:[.,]\d+)?|an?|half|quarter)"
_UNIT = r"(?:year|month|week|day|h(?:ou)?r|h|min(?:ute)?|m|sec(?:ond)?)s?"
_ONE_LENGTH = rf"{_AMOUNT}(?: (?:and|an?|half|quarters?|of))* ?{_UNIT}(?: and (?:a )?half)?"
_LENGTH = rf"({_ONE_LENGTH}(?:(?: and)? {_ONE_LENGTH})*)"
# In "friday 13" or "may 5 24", the last number need not be an hour.
_BESIDE_AN_HOUR = re.compile(r"\b(at|today|tomorrow|yesterday)\b|day \d\d? \d\d$|^\d\d? \d\d \D+$")
_OFFSETS = (
    (rf"(?:in|after) {_LENGTH}(?: from now|'? time)?", 1),
    (rf"{_LENGTH} (?:from (?:now|today)|later|in(?! the))", 1),
    (rf"{_LENGTH} ago", -1),
    (rf"ago {_LENGTH}", -1),
)


def read(text: str, kind: str, locale: Locale, now: datetime) -> str:
    """The date, the time or both, as `kind` asks, and no more precisely than they were said."""
    text = re.sub(r"(?<=\d{4}-\d\d-\d\d)t", " ", text)
    text = re.sub(r"\bon (?=\d\d?(?:$| at))", "the ", text)
    if kind == "date":
        text = re.sub(r"^(?=\d\d?\.?$)", "the ", text)
        text = re.sub(r"^(19|20) (\d\d)$", r"\1\2", text)  # of other kinds, "nineteen thirty" is a time
    if kind == "time":
        text = re.sub(r"^(?:at )?([01]?\d|2[0-3])([0-5]\d)(?: hours)?$", r"\1:\2", text)
    elif year := re.fullmatch(r"(?:in )?((?:19|20)\d\d)(?: years)?", text):
        return year[1]
    scanner = Scanner(text)
    shifted = _take_offset(scanner, locale, now)
    if isinstance(shifted, datetime):
        scanner.finish()
        return _write(shifted, kind)
    numeric = None if shifted else dates.take_numeric(scanner, now.date(), locale)
    this_day = re.search(r"\bthis (morning|afternoon|evening|night)", text)
    part = times.take_part_of_day(scanner)
    clock = times.take_clock(scanner)
    day = dates.take_day(scanner, now.date(), shifted or numeric) or (now.date() if this_day else None)
    if not clock and (not day or part or _BESIDE_AN_HOUR.search(text)):
        clock = times.take_clock(scanner, bare=True)
    scanner.finish()
    if day and (kind == "date" or (kind == "datetime" and not clock and not part)):
        return str(day)
    if kind == "date" or isinstance(day, str):
        raise ValueError("no single day")
    if clock:
        return _write(_choose(clock.readings(part), day, now, literal=kind == "time"), kind)
    if not part:
        raise ValueError("no time of day")
    first, last = (timedelta(hours=hour) for hour in times.PARTS_OF_DAY[part])
    day = day or now.date() + timedelta(_at(now.date(), last, now) <= now)
    return "/".join(_write(_at(day, edge, now), kind) for edge in (first, last))


def _take_offset(scanner: Scanner, locale: Locale, now: datetime) -> date | None:
    """A day for "in 3 days", or a `datetime` for "in 3 hours", which elapse even if the clocks change."""
    if scanner.take("(?:right )?(?<!from )now"):
        return now
    for pattern, sign in _OFFSETS:
        if match := scanner.take(pattern):
            length = durations.read(match[1], locale)
            years, months, weeks, days, *clock = (sign * length.get(unit, 0) for unit in durations.UNITS)
            moved = now + relativedelta(years=int(years), months=int(months), days=int(7 * weeks + days))
            if length.keys().isdisjoint(durations.UNITS[4:]):
                return moved.date()
            elapsed = timedelta(seconds=float(3600 * clock[0] + 60 * clock[1] + clock[2]))
            return (moved.astimezone(UTC) + elapsed).astimezone(now.tzinfo)
    return None


def _choose(readings: list[timedelta], day: date | None, now: datetime, *, literal: bool) -> datetime:
    """The next time that the clock shows this, or on another day than today, the time as it was said."""
    if literal:
        return datetime.combine(now.date(), time()) + readings[0]
    if day is None:
        moments = [
            _at(now.date() + timedelta(n), reading, now) for n in (-1, 0, 1, 2) for reading in readings
        ]
    else:
        moments = [_at(day, reading, now) for reading in readings]
    start = now.replace(second=0, microsecond=0)
    return min((moment for moment in moments if moment >= start), default=moments[0])


def _at(day: date, since_midnight: timedelta, now: datetime) -> datetime:
    """The round trip through UTC moves a time that the clocks skip to one that exists."""
    return (datetime.combine(day, time(), now.tzinfo) + since_midnight).astimezone(UTC).astimezone(now.tzinfo)


def _write(moment: datetime, kind: str) -> str:
    if kind == "date":
        return moment.date().isoformat()
    return (moment.time() if kind == "time" else moment).isoformat(timespec="seconds")
