"""Read a day, a time of day or both, without yet deciding which of their occurrences is meant."""

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC, datetime, timedelta, tzinfo
from typing import NamedTuple

from zoo.builtins import dates, durations, times
from zoo.builtins.frame import Frame
from zoo.builtins.periods import Series
from zoo.builtins.zones import cut_zone

_OFFSETS = tuple(map(re.compile, durations.OFFSETS))
_ROLLING = re.compile(
    r"(?:(?:in|for|over|during) )?(?:the )?(last|next) (\d+ )?(h|hr|hour|min|minute|sec|second)s?"
)
_SURELY_TIMED = re.compile(r"\bat \d+$|\d:\d|\d ?[ap]m\b")
_GAP = re.compile(r"(?:\b(?:at|on|in|of|for|the)\b| )*\|(?:\b(?:at|of)\b| )*")
# In "friday 13" or "may 5 24", the last number need not be an hour.
_BESIDE_AN_HOUR = re.compile(r"\bat \||\b(today|tomorrow|yesterday)\b")


class Stretch(NamedTuple):
    """From one instant to another, or a single instant if they are the same."""

    start: datetime
    end: datetime


class Moment(NamedTuple):
    """What was said of one point in time."""

    days: Series | None = None
    hours: tuple[timedelta, ...] = ()
    """The times since midnight that the clock time can mean, the earliest first."""
    part: times.Part | None = None
    zone: tzinfo | None = None
    fixed: Stretch | None = None
    """The whole meaning of "now", "in 3 hours" or "the last 10 minutes"."""
    number: int | None = None
    """A bare number. It is taken for an hour, but beside "June 4" it is a day."""
    clock: times.Clock | None = None
    day_leads: bool = False
    """The day was said before the time, and so it does not hold for an earlier time as well."""

    def at_part(self, part: times.Part | None) -> "Moment":
        return self._replace(part=part, hours=tuple(self.clock.readings(part)) if self.clock else ())


def read(text: str, frame: Frame, *, in_range: bool = False) -> Moment:
    """Within a range, a bare number beside a day is an hour, as in "thursday 9 to 11"."""
    if bare := re.fullmatch(r"(\d\d?)\.?", text):
        if frame.kind == "date":
            return Moment(dates.day_of_month(int(bare[1])))
        return next(_timed(bare[1], None, None, frame, in_range), Moment())._replace(number=int(bare[1]))
    if fixed := _from_now(text, frame):
        return Moment(fixed=fixed)
    if not (frame.kind == "time" or _SURELY_TIMED.search(text)):
        with suppress(ValueError):
            return Moment(dates.read(text, frame))
    zone, text = cut_zone(text)
    part, text = times.cut_part_of_day(text)
    if part and not zone:
        with suppress(ValueError):
            return Moment(_single_day(text, frame), part=part)
    for moment in _timed(text, part, zone, frame, in_range):
        return moment
    raise ValueError(text)


def elapse(start: datetime, length: durations.Duration, sign: int = 1) -> datetime:
    """Hours elapse even if the clocks change, while days keep the time on the clock."""
    hours, minutes, seconds = (length.get(unit, 0) for unit in durations.UNITS[4:])
    elapsed = timedelta(seconds=sign * float(3600 * hours + 60 * minutes + seconds))
    return ((start + dates.calendar_length(length, sign)).astimezone(UTC) + elapsed).astimezone(start.tzinfo)


def has_clock_units(length: durations.Duration) -> bool:
    return not length.keys().isdisjoint(durations.UNITS[4:])


def _timed(
    text: str, part: times.Part | None, zone: tzinfo | None, frame: Frame, in_range: bool
) -> Iterator[Moment]:
    for is_sure, cuts in ((True, times.cut_clocks), (False, times.cut_numbers)):
        for clock, rest in cuts(text):
            with suppress(ValueError):
                days = _single_day(rest, frame)
                if (
                    is_sure
                    or not days
                    or part
                    or zone
                    or in_range
                    or clock.after
                    or _BESIDE_AN_HOUR.search(rest)
                ):
                    day_leads = not _GAP.match(rest)
                    yield Moment(days, zone=zone, clock=clock, day_leads=day_leads).at_part(part)


def _single_day(rest: str, frame: Frame) -> Series | None:
    """The day in what is left once the time has been cut out."""
    if not (text := " ".join(_GAP.sub(" ", rest).split())):
        return None
    days = dates.read(text, frame)
    if days.size > 1:
        raise ValueError("no single day")
    return days


def _from_now(text: str, frame: Frame) -> Stretch | None:
    now = frame.now
    if text in ("now", "right now", "for now"):
        return Stretch(now, now)
    if said := _ROLLING.fullmatch(text):
        edge = elapse(now, durations.read(f"{said[2] or '1 '}{said[3]}", frame.locale), dates.STEPS[said[1]])
        return Stretch(*sorted((now, edge)))
    exact = text.endswith("from right now")
    for pattern in _OFFSETS:
        if said := pattern.fullmatch(text.replace("right now", "now")):
            with suppress(ValueError):
                length = durations.read(said[1], frame.locale)
                if exact or has_clock_units(length):
                    instant = elapse(now, length, 1 if said.lastgroup == "ahead" else -1)
                    return Stretch(instant, instant)
    return None
