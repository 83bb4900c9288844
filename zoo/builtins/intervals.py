"""Read the whole of a date or time value: a moment, a range of two, or a bound on one."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from datetime import timedelta
from fractions import Fraction
from itertools import chain
from typing import NamedTuple

from zoo.builtins import dates, durations, moments, timeline
from zoo.builtins.frame import Frame
from zoo.builtins.moments import Moment, Stretch
from zoo.builtins.periods import Period, first_of
from zoo.builtins.timeline import Reading
from zoo.builtins.times import Part

_VAGUE = re.compile(
    r"\b(?:about|around|approx(?:imately)?|roughly|exactly|sharp|some ?times?|any ?time|or so)\b|-?ish\b|~"
)
_STAMP = re.compile(r"(?<=\d{4}-\d\d-\d\d)t(\d\d:[\d:]+)(?:\.\d+)?(?:(z)|([-+]\d\d:\d\d))?")
_OPENING = re.compile(
    r"\b(?:from(?! now\b.| today\b.)|^from|between|(?:after|since)(?=.* (?:before|until) )) "
)
_THROUGH = re.compile(r" (?:to|till|until|through|(?:but |and )?before|and) | ?- ?|(?<=:\d\d)/")
_BOUND = re.compile(
    r"(?:(?P<day>.+?) )??(?P<form>before|after|until|till|through|since|from|by) (?P<rest>.+)"
)
_BOUND_LAST = re.compile(r"(?P<day>)(?:from )?(?P<rest>.+) (?P<form>onwards?|on|or later|or earlier)")
_LASTING = (
    re.compile(rf"(?:from )?(?P<start>.+) for (?P<length>{durations.LENGTH})"),
    re.compile(rf"for (?P<length>{durations.LENGTH}) from (?P<start>.+)"),
    re.compile(rf"within (?:the next )?(?P<length>{durations.LENGTH})(?P<start>)"),
)
_LATER = re.compile(r"([\w ]+) later")
_NEXT_DAY = re.compile(r"(?:the )?(?:(?:next|following) day|day after)")
_FORMS = {"till": "until", "through": "until", "or earlier": "until"}
_FORMS |= dict.fromkeys(("onward", "onwards", "on", "or later"), "from")
_MOST_CUTS = 4


class Interval(NamedTuple):
    """A value as it was said."""

    form: str
    """`at`, `range`, `lasting`, or a bound: `before`, `until`, `by`, `after`, `from` or `since`."""
    start: Moment
    end: Moment = Moment()
    length: durations.Duration | None = None
    """How long it lasts, or in "3 days later" and "the next day", how long after an earlier value it is."""
    part: Part | None = None
    """The part of the day, which a `date` does not show but may lend."""


def read(text: str, frame: Frame) -> Interval:
    text = _STAMP.sub(
        lambda stamp: f" {stamp[1]}h{' utc' * bool(stamp.lastindex != 1)}{stamp[3] or ''}", text
    )
    text = re.sub(r",(?!\d)|(?<!\d),|(?<=[a-z]{3})\.$|(?<=\d)\.$| \.(?= |$)", " ", _VAGUE.sub(" ", text))
    text = " ".join(text.replace("@", " at ").replace("|", "?").split())
    if frame.kind == "date":
        text = re.sub(r"^(19|20) (\d\d)$", r"\1\2", text)  # of other kinds, "nineteen thirty" is a time
    for lasting in _lengths(text, frame):
        return lasting
    if _NEXT_DAY.fullmatch(text):
        return Interval("at", Moment(), length={"day": Fraction(1)})
    with suppress(ValueError):
        moment, later = moments.read(text, frame), _LATER.fullmatch(text)
        length = durations.read(later[1], frame.locale) if later else None
        return Interval("at", _for_kind(moment, frame), length=length, part=moment.part)
    return first_of(chain(_ranges(text, frame), _bounds(text, frame)))


def values(interval: Interval, frame: Frame) -> list[str]:
    """In ISO 8601, the likeliest first."""
    form, start, end, length, _ = interval
    if form == "range":
        pairs = timeline.place_range(start, end, frame)
        return [timeline.write(_joined(first, last, frame), frame) for first, last in pairs]
    if form == "since":
        frame = replace(frame, prefer="past")
    readings = timeline.place(start, frame)
    if form == "lasting" and length:
        lasting = (_joined(reading, shifted(reading, length), frame) for reading in readings)
        return [timeline.write(reading, frame) for reading in lasting]
    if form == "at":
        return [timeline.write(reading, frame) for reading in readings]
    return [_bound(form, reading, frame) for reading in readings]


def shifted(start: Reading, length: durations.Duration) -> Reading:
    """The day or the instant that lies a length of time after another."""
    if isinstance(start, Stretch) and start.start == start.end:
        end = moments.elapse(start.start, length)
        return Stretch(end, end)
    if isinstance(start, Stretch) or start.first != start.last or moments.has_clock_units(length):
        raise ValueError("no single start")
    return start.moved(dates.calendar_length(length))


def _for_kind(moment: Moment, frame: Frame) -> Moment:
    """A `date` keeps only the day that was named, even of "tonight at 2"."""
    if frame.kind != "date" or moment.fixed:
        return moment
    if not moment.days:
        raise ValueError("no day")
    return Moment(moment.days)


def _ranges(text: str, frame: Frame) -> Iterator[Interval]:
    bare = _OPENING.sub("", text, count=1)
    for cut in list(_THROUGH.finditer(bare))[:_MOST_CUTS]:
        if (cut[0] == " and " and "between" not in text) or ("before" in cut[0] and bare == text):
            continue
        with suppress(ValueError):
            sides = (bare[: cut.start()], bare[cut.end() :])
            start, end = (moments.read(side, frame, in_range=True) for side in sides)
            if frame.kind == "date":  # "tomorrow from 2 pm to 4 pm" is one day
                start, end = Moment(start.days or end.days, fixed=start.fixed), Moment(end.days or start.days)
            yield Interval("range", start, end)


def _lengths(text: str, frame: Frame) -> Iterator[Interval]:
    for said in filter(None, (pattern.fullmatch(text) for pattern in _LASTING)):
        with suppress(ValueError):
            length = durations.read(said["length"], frame.locale)
            present = "now" if moments.has_clock_units(length) else "today"
            start = _for_kind(moments.read(said["start"] or present, frame), frame)
            yield Interval("lasting", start, length=length)


def _bounds(text: str, frame: Frame) -> Iterator[Interval]:
    for said in filter(None, (pattern.fullmatch(text) for pattern in (_BOUND_LAST, _BOUND))):
        with suppress(ValueError):
            moment = moments.read(said["rest"], frame)
            form = _FORMS.get(said["form"], said["form"])
            if said["day"]:  # as in "tomorrow after 5"
                day = moments.read(said["day"], replace(frame, kind="datetime"))
                if (
                    moment.days
                    or day.hours
                    or day.fixed
                    or not moment.hours
                    or (day.days and day.days.size > 1)
                ):
                    continue
                moment = moment._replace(days=day.days).at_part(moment.part or day.part)
            yield Interval(form, _for_kind(moment, frame))


def _joined(first: Reading, last: Reading, frame: Frame) -> Reading:
    if isinstance(first, Period) and isinstance(last, Period):
        return Period(first.first, last.last)
    if frame.kind == "date" and isinstance(last, Period):
        return Period(timeline.edges(first, frame).start.date(), last.last)
    return Stretch(timeline.edges(first, frame).start, timeline.edges(last, frame).end)


def _bound(form: str, reading: Reading, frame: Frame) -> str:
    """Ends are inclusive, so "before friday" ends on Thursday. A deadline ("by") runs from the present."""
    at_end = form in ("after", "until", "by")
    edge: Reading
    if isinstance(reading, Period):
        step = {"before": -1, "after": 1}.get(form, 0)
        edge = Period.around((reading.last if at_end else reading.first) + timedelta(step))
    else:
        edge = Stretch(reading[at_end], reading[at_end])
    if form == "by" and frame.kind != "time" and timeline.edges(edge, frame).end > frame.now:
        return timeline.write(_joined(Stretch(frame.now, frame.now), edge, frame), frame)
    written = timeline.write(edge, frame)
    return f"../{written}" if form in ("before", "until", "by") else f"{written}/.."
