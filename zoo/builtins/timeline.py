"""Decide which day and hour a moment means, alone or beside another, and write it in ISO 8601."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from datetime import date, datetime, time, timedelta, tzinfo
from itertools import islice

from zoo.builtins import dates
from zoo.builtins.frame import Frame
from zoo.builtins.moments import Moment, Stretch
from zoo.builtins.periods import Period, first_of

Reading = Period | Stretch

_DAY = timedelta(1)
_DAYTIME = timedelta(hours=6, minutes=45)
"""From here on, a time without am or pm is taken for the morning's."""
_EARLIEST_RISING = timedelta(hours=3, minutes=30)
_SOON = timedelta(hours=3)


def place(moment: Moment, frame: Frame) -> list[Reading]:
    """What the moment can mean, the likeliest first."""
    if moment.fixed:
        return [moment.fixed]
    if not (moment.hours or moment.part):
        return list(_days(moment, frame))
    if not moment.days:
        return list(_on(frame.today, moment, frame) if frame.kind == "time" else _next_times(moment, frame))
    day, *rivals = (period.first for period in _days(moment, frame))
    stretches = _on(day, moment, frame)
    if day == frame.today and moment.days.cycle == "week":
        if not _is_wanted(stretches[0], frame):
            return list(_on(day + timedelta(-7 if frame.prefer == "past" else 7), moment, frame))
    elif day == frame.today:
        stretches = [stretch for stretch in stretches if _is_wanted(stretch, frame)] or stretches
    return [*stretches, *(_on(rival, moment, frame)[0] for rival in rivals)]


def place_range(start: Moment, end: Moment, frame: Frame) -> list[tuple[Reading, Reading]]:
    """The two ends, each completed from the other, so that the range runs forwards."""
    start, end = agree(start, end)
    frame = replace(frame, occasion=frame.occasion or "daytime")  # "9 to 5" is no night shift
    if end.days and not start.days and start.hours and end.hours and not end.day_leads:
        start, end = start._replace(days=end.days), end._replace(days=None)
    if len(start.hours) > 1 and len(end.hours) == 1 and not end.days:  # 2 to 4 pm
        start = start._replace(
            hours=(min(start.hours, key=lambda hour: (end.hours[0] - hour) % _DAY or _DAY),)
        )
    looks_back = frame.prefer == "past" and start.days and start.days.cycle and end.days
    if lends_to(end, start) or (looks_back and not lends_to(start, end)):
        return [(_beside(start, last, -1, frame), last) for last in place(end, frame)]
    return [(first, _beside(end, first, 1, frame)) for first in place(start, frame)]


def place_near(moment: Moment, other: Reading, frame: Frame) -> Reading:
    """The occurrence that is closest to `other` and not yet over, which is what something is moved to."""
    anchor = edges(other, frame).start
    found = [one for one in _around(moment, anchor.date(), frame) if _is_wanted(edges(one, frame), frame)]
    if len(moment.hours) > 1:
        found = [one for one in found if _since_midnight(edges(one, frame).start) >= _DAYTIME]
    return min(found, key=lambda one: abs(edges(one, frame).start - anchor))


def agree(one: Moment, other: Moment) -> tuple[Moment, Moment]:
    """A bare number beside a date is a day, and a zone that is named once holds for both."""
    one, other = _like(one, other), _like(other, one)
    return one._replace(zone=one.zone or other.zone), other._replace(zone=other.zone or one.zone)


def lends_to(lender: Moment, borrower: Moment) -> bool:
    """Whether `lender` names the week, month or year that `borrower` leaves open."""
    return bool(lender.days and borrower.days and borrower.days.cycle in lender.days.lends)


def edges(reading: Reading, frame: Frame) -> Stretch:
    if isinstance(reading, Stretch):
        return reading
    return Stretch(_at(reading.first, timedelta(), frame), _at(reading.last, _DAY, frame))


def write(reading: Reading, frame: Frame) -> str:
    """The date, the time or both, as the slot's type asks, and no more precisely than they were said."""
    if isinstance(reading, Period):
        if frame.kind == "time":
            raise ValueError("no time of day")
        return str(reading)
    if frame.kind == "date":
        return str(Period(reading.start.date(), reading.end.date()))
    shown = (edge.time() if frame.kind == "time" else edge for edge in dict.fromkeys(reading))
    return "/".join(edge.isoformat(timespec="seconds") for edge in shown)


def _like(moment: Moment, other: Moment) -> Moment:
    is_date = other.days and not (other.hours or other.part)
    if moment.number and is_date and other.days and "month" in (other.days.cycle, *other.days.lends):
        return Moment(dates.day_of_month(moment.number))
    return moment


def _days(moment: Moment, frame: Frame) -> Iterator[Period]:
    if not (days := moment.days):
        raise ValueError("neither a day nor a time")
    yield (chosen := frame.choose(days))
    if days.rival:
        yield days.rival
    elif days.cycle == "week" and chosen.first == chosen.last == frame.today:
        yield Period.around(frame.today, "day", -7 if frame.prefer == "past" else 7)
    elif days.cycle == "year" and not frame.prefer:
        for recent in islice(days.backward(frame.today), 1):
            if timedelta() < frame.today - recent.last < timedelta(92):
                yield recent


def _on(day: date, moment: Moment, frame: Frame) -> list[Stretch]:
    """The readings on one day. People mean 7 to 12 in the morning, and 1 to 6 in the afternoon."""
    if not moment.hours and moment.part:
        start, end = (_at(day, timedelta(hours=hour), frame) for hour in moment.part[1:])
        return [Stretch(start, end)]
    earliest = {"morning": timedelta(), "waking": _EARLIEST_RISING, "evening": timedelta(hours=12)}
    is_late = moment.hours[0] < earliest.get(frame.occasion or "", _DAYTIME)
    instants = (_at(day, hour, frame, moment.zone) for hour in moment.hours[:: -1 if is_late else 1])
    return [Stretch(instant, instant) for instant in instants]


def _next_times(moment: Moment, frame: Frame) -> list[Stretch]:
    """With no day: the next time that the clock shows this, unless that is in the middle of the night."""
    reach = 2 if moment.zone or frame.prefer == "past" else 1
    order = range(-reach, reach + 1)[:: -1 if frame.prefer == "past" else 1]
    by_reading = zip(*(_on(frame.today + timedelta(n), moment, frame) for n in order), strict=True)
    usual = [first_of(one for one in stretches if _is_wanted(one, frame)) for stretches in by_reading]
    nearest = min(usual, key=lambda one: abs(one.start - frame.now))
    is_soon = abs(nearest.start - frame.now) <= _SOON
    if frame.occasion:
        is_meant = is_soon and frame.occasion in ("waking", "daytime")  # "wake me at 3" may end a nap
    else:
        is_meant = is_soon or _since_midnight(nearest.start) >= _DAYTIME
    return sorted(usual, key=lambda one: one is not nearest) if is_meant else usual


def _beside(moment: Moment, other: Reading, side: int, frame: Frame) -> Reading:
    """The first occurrence after `other`, or with a negative `side`, the last before it."""
    anchor = edges(other, frame).start
    # "June 4 to 4" is one day, but "friday to friday" is a week.
    may_meet = isinstance(other, Period) and moment.days and moment.days.cycle != "week"
    found = []
    for one in _around(moment, anchor.date(), frame):
        start, end = edges(one, frame)
        gap = side * (start - anchor)
        if (
            gap > timedelta()
            or (not gap and may_meet)
            or (isinstance(other, Stretch) and start < anchor < end)
        ):
            found.append((abs(start.date() - anchor.date()) if moment.days else abs(gap), one))
    return min(found, key=lambda pair: pair[0])[1]


def _around(moment: Moment, day: date, frame: Frame) -> Iterable[Reading]:
    """The occurrences on both sides of a day."""
    if moment.fixed:
        return [moment.fixed]
    if moment.days:
        periods = [*islice(moment.days.forward(day), 2), *islice(moment.days.backward(day), 2)]
    else:
        periods = [Period.around(day, "day", n) for n in (-1, 0, 1)] if moment.hours or moment.part else []
    if not (moment.hours or moment.part):
        return periods
    return [stretch for period in periods for stretch in _on(period.first, moment, frame)]


def _is_wanted(stretch: Stretch, frame: Frame) -> bool:
    if frame.prefer == "past":
        return stretch.start <= frame.now
    return stretch.end > frame.now or stretch.start >= frame.now.replace(second=0, microsecond=0)


def _since_midnight(instant: datetime) -> timedelta:
    return timedelta(hours=instant.hour, minutes=instant.minute)


def _at(day: date, since_midnight: timedelta, frame: Frame, zone: tzinfo | None = None) -> datetime:
    """The round trip through a timestamp moves a time that the clocks skip to one that exists."""
    shown = datetime.combine(day, time(), zone or frame.now.tzinfo) + since_midnight
    return datetime.fromtimestamp(shown.timestamp(), frame.now.tzinfo)
