"""Resolve the dates and times of one request together."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace

from zoo.builtins import intervals, timeline
from zoo.builtins.frame import Frame
from zoo.builtins.intervals import Interval
from zoo.builtins.kinds import NOT_UNDERSTOOD, Resolution
from zoo.builtins.language import Language
from zoo.builtins.moments import Moment
from zoo.builtins.periods import Period, Series
from zoo.builtins.timeline import Reading


@dataclass
class Entry:
    """One date or time of a request."""

    interval: Interval
    frame: Frame
    link: str | None
    """How it is tied to the entry before it. See `Wording.link`."""
    readings: list[Reading] = field(default_factory=list)
    """What it means, once a neighbour has settled that."""

    @property
    def moment(self) -> Moment:
        return self.interval.start

    def reading(self) -> Reading:
        return (self.readings or timeline.place(self.moment, self.frame))[0]


def read(text: str, language: Language, frame: Frame) -> Interval:
    """Holidays are looked up only when the text makes no sense without them, as they are slow to load."""
    with suppress(ValueError):
        return intervals.read(language.to_english(text, frame.kind), frame)
    from zoo.builtins.holidays import cut_holidays

    text, holidays = cut_holidays(text, language)
    if not holidays:
        raise ValueError(text)
    frame.known = dict(holidays)
    return intervals.read(language.to_english(text, frame.kind), frame)


def resolve(entries: Sequence[Entry]) -> list[Resolution | None]:
    for index, entry in enumerate(entries):
        with suppress(*NOT_UNDERSTOOD):
            if entry.link == "range" and entry.interval.form == "at" and entry.interval.length:
                entry.readings = [intervals.shifted(entries[index - 1].reading(), entry.interval.length)]
            elif index and _is_pair(entries[index - 1], entry):
                _settle_pair(entries[index - 1], entry)
        if not entry.readings:
            with suppress(*NOT_UNDERSTOOD):
                _borrow_day(entry, entries[:index], entries[index + 1 :])
    return [_resolution(entry) for entry in entries]


def _is_pair(earlier: Entry, later: Entry) -> bool:
    if earlier.interval.form not in ("at", "from", "since") or later.interval.form not in ("at", "until"):
        return False
    if {earlier.frame.kind, later.frame.kind} == {"date", "time"}:
        return False
    first, second = timeline.agree(earlier.moment, later.moment)
    if later.link in ("range", "move") or later.interval.form == "until":
        return bool(first.days or first.fixed) >= bool(second.days) or bool(first.hours and second.hours)
    return timeline.lends_to(first, second) or (later.link == "list" and timeline.lends_to(second, first))


def _settle_pair(earlier: Entry, later: Entry) -> None:
    first, second = timeline.agree(earlier.moment, later.moment)
    if later.link == "move":
        if timeline.lends_to(first, second) or not second.days:
            later.readings = [timeline.place_near(second, earlier.reading(), later.frame)]
        return
    lent = first.days.lends if first.days else frozenset()
    if earlier.readings and isinstance(earlier.readings[0], Period):  # the second of "June 4, 9 and 12"
        first = Moment(Series.only(earlier.readings[0]))
    pairs = timeline.place_range(first, second, earlier.frame)
    earlier.readings = earlier.readings or [start for start, _ in pairs]
    later.readings = [end for _, end in pairs]
    if second.days:
        second = second._replace(days=replace(second.days, lends=second.days.lends | lent))
        later.interval = later.interval._replace(start=second)


def _borrow_day(entry: Entry, before: Sequence[Entry], after: Sequence[Entry]) -> None:
    """A time takes the day, and the part of the day, that the request gives elsewhere."""
    moment = entry.moment
    if moment.days or entry.interval.end.days or not (moment.hours or moment.part):
        return
    if moment.number and after and after[0].link and timeline.agree(moment, after[0].moment)[0].days:
        return  # the 4 of "4 to 9 June"
    lenders = [other.interval for other in (*reversed(before), *after) if not other.moment.hours]
    moment = moment.at_part(moment.part or next((other.part for other in lenders if other.part), None))
    for other in (*reversed(before), *(other for other in after if not other.moment.hours)):
        if other.interval.form == "at" and other.moment.days and other.moment.days.size == 1:
            day = Period.around(timeline.edges(other.reading(), other.frame).start.date())
            moment = moment._replace(days=Series.only(day))
            break
    entry.interval = entry.interval._replace(start=moment)


def _resolution(entry: Entry) -> Resolution | None:
    try:
        values = [timeline.write(reading, entry.frame) for reading in entry.readings]
        value, *alternatives = dict.fromkeys(values or intervals.values(entry.interval, entry.frame))
    except NOT_UNDERSTOOD:
        return None
    return Resolution(value, None, tuple(alternatives))
