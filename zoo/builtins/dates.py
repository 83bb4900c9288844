"""Read days, weeks, months and years. Each rule reads one form, and may hand a part back to `read`."""

import re
from calendar import monthrange
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import replace
from datetime import date, timedelta
from fractions import Fraction
from itertools import islice

from dateutil.relativedelta import relativedelta

from zoo.builtins import durations
from zoo.builtins.frame import Frame
from zoo.builtins.periods import DAYS_IN, Period, Series, first_of

MONTHS = "january february march april may june july august september october november december".split()  # noqa: SIM905
WEEKDAYS = "monday tuesday wednesday thursday friday saturday sunday".split()  # noqa: SIM905
STEPS = {"last": -1, "this": 0, "next": 1}

_MOST_WORDS = 12
_DAYS = {"day after tomorrow": 2, "day before yesterday": -2, "tomorrow": 1, "yesterday": -1, "today": 0}
_SEASONS = ("spring", "summer", "autumn", "winter")
_SEASON_STARTS = ((3, 20), (6, 21), (9, 23), (12, 21))
_SOUTHERN = {"AR", "AU", "BO", "BR", "CL", "NZ", "PE", "PY", "UY", "ZA"}
_THIRDS = {"beginning": 0, "start": 0, "early": 0, "middle": 1, "mid": 1, "end": 2, "late": 2}

_MONTH = rf"(?P<month>{'|'.join(f'{name[:3]}(?:{name[3:]})?' for name in MONTHS)}|sept)\.?"
_WEEKDAY = rf"({'|'.join(f'{name[:3]}(?:{name[3:]})?' for name in WEEKDAYS)}|tues|weds|thurs?)\.?"
_ORDINAL = r"(?:st|nd|rd|th|er|\.?o|e)"
_DAY = rf"(?P<day>\d\d?)(?:{_ORDINAL}|\.| days)?"
_YEAR = r"(?P<year>\d{4}|(?:19|20) [1-9]\d|'\d\d)(?: ?years)?"
_THEN_YEAR = rf"(?:(?: of| in)?[ -]{_YEAR})?"
_UNIT = r"(day|week|month|quarter|year)s?"
_COUNTED = rf"(day|weekday|weekend|week|month|quarter|{_WEEKDAY})s?"

Rule = Callable[[re.Match[str], Frame], Series]
_RULES: list[tuple[re.Pattern[str], Rule]] = []


def read(text: str, frame: Frame) -> Series:
    """The periods that the whole of `text` can mean."""
    if text not in frame.known:
        frame.known[text] = _by_first_rule(text, frame) if text.count(" ") < _MOST_WORDS else None
    if not (days := frame.known[text]):
        raise ValueError(text)
    return days


def day_of_month(day: int) -> Series:
    return Series("month", 1, lambda month: _existing(month.first.year, month.first.month, day))


def calendar_length(length: durations.Duration, sign: int = 1) -> relativedelta:
    """The years, months and days of a length of time."""
    years, months, weeks, days = (int(sign * length.get(unit, 0)) for unit in durations.UNITS[:4])
    return relativedelta(years=years, months=months, days=7 * weeks + days)


def _by_first_rule(text: str, frame: Frame) -> Series | None:
    for pattern, rule in _RULES:
        if match := pattern.fullmatch(text):
            with suppress(ValueError):
                return rule(match, frame)
    return None


def _rule(*patterns: str) -> Callable[[Rule], Rule]:
    def register(rule: Rule) -> Rule:
        _RULES.extend((re.compile(pattern), rule) for pattern in patterns)
        return rule

    return register


@_rule("|".join(_DAYS))
def _named_day(said: re.Match[str], frame: Frame) -> Series:
    return Series.only(Period.around(frame.today, "day", _DAYS[said[0]]))


@_rule(_WEEKDAY)
def _weekday(said: re.Match[str], frame: Frame) -> Series:
    index = _index(said[1], WEEKDAYS)
    return Series("week", 1, lambda week: [Period.around(week.first, "day", index)])


@_rule("weekend")
def _weekend(said: re.Match[str], frame: Frame) -> Series:
    return Series("week", 2, lambda week: [Period(week.last - timedelta(1), week.last)])


@_rule(rf"(\d\d?)(?:{_ORDINAL}|\.)(?: of (?:the )?months?)?", r"(?:the|on) (\d\d?)", r"(\d\d?) of")
def _day_alone(said: re.Match[str], frame: Frame) -> Series:
    return day_of_month(int(said[1]))


@_rule(
    rf"{_MONTH}(?:(?: the)?[ -]?{_DAY})?{_THEN_YEAR}",
    rf"{_DAY}(?: of)?[ -]?{_MONTH}{_THEN_YEAR}",
    rf"{_DAY}[-/]{_MONTH}[-/](?P<year>\d\d|\d{{4}})",
    rf"{_YEAR} {_MONTH}(?: {_DAY})?",
    r"(?P<year>\d{4})(?:[-/]|\. ?)(?P<month>\d\d?)(?:(?:[-/]|\. ?)(?P<day>\d\d?))?",
    r"(?P<month>\d\d?)[-/.](?P<year>\d{4})",
)
def _written(said: re.Match[str], frame: Frame) -> Series:
    month = int(said["month"]) if said["month"].isdigit() else _index(said["month"], MONTHS) + 1
    day = said.groupdict().get("day")
    return _dated(said["year"], month, int(day) if day else None, frame)


@_rule(r"(\d\d?)[-/.](\d\d?)[-/.](\d{4}|\d\d)", r"(\d\d?) ?/ ?(\d\d?)()", r"(0?\d|1[0-2])-(1[3-9]|[23]\d)()")
def _numeric(said: re.Match[str], frame: Frame) -> Series:
    """3/5 is in the locale's order, unless only the other order makes a date."""
    order = re.sub("[^yMd]", "", frame.locale.date_formats["short"].pattern)
    if len(said[3]) == 2 and order.startswith("y"):
        return _dated(said[1].zfill(2), int(said[2]), int(said[3]), frame)
    day, month = int(said[1]), int(said[2])
    if month > 12 or (day <= 12 and order.index("M") < order.index("d")):
        day, month = month, day
    days = _dated(said[3], month, day, frame)
    if str(frame.locale) == "en" and day <= 12 and day != month:  # English is written in both orders
        return replace(days, rival=frame.choose(_dated(said[3], day, month, frame)))
    return days


@_rule(r"(?:year )?(1[5-9]\d\d|2[01]\d\d)(?: ?years)?")
def _year(said: re.Match[str], frame: Frame) -> Series:
    return Series.only(Period.around(date(int(said[1]), 1, 1), "year"))


@_rule(r"q([1-4])", rf"([1-4]){_ORDINAL} quarter")
def _quarter(said: re.Match[str], frame: Frame) -> Series:
    steps = int(said[1]) - 1
    return Series("year", DAYS_IN["quarter"], lambda year: [Period.around(year.first, "quarter", steps)])


@_rule(r"(\d{4})[ -]?(q[1-4])", r"(q[1-4])[/-](\d{4})")
def _joined_quarter(said: re.Match[str], frame: Frame) -> Series:
    return read(" ".join(sorted(said.groups(), reverse=True)), frame)


@_rule(r"(?:calendar )?weeks? (\d\d?)")
def _numbered_week(said: re.Match[str], frame: Frame) -> Series:
    def pick(year: Period) -> list[Period]:
        week = Period.around(year.first + timedelta(3), "week", int(said[1]) - 1)
        return [week] * (week.first.isocalendar().year == year.first.year)

    return Series("year", 7, pick)


@_rule("|".join(_SEASONS))
def _season(said: re.Match[str], frame: Frame) -> Series:
    """From solstice to equinox, or from equinox to solstice."""
    index = (_SEASONS.index(said[0]) + 2 * (frame.country in _SOUTHERN)) % 4

    def pick(year: Period) -> list[Period]:
        first, last = (date(year.first.year + n // 4, *_SEASON_STARTS[n % 4]) for n in (index, index + 1))
        return [Period(first, last)]

    return Series("year", DAYS_IN["quarter"], pick)


@_rule(r"(last|this|next) (week|month|quarter|year)s?", r"(this) (day)")
def _stepped_unit(said: re.Match[str], frame: Frame) -> Series:
    return _step(said[2], STEPS[said[1]], frame)


@_rule(rf"(?P<article>the )?(?P<step>last|next) (?P<count>[1-9]\d*) {_UNIT}")
def _several_units(said: re.Match[str], frame: Frame) -> Series:
    """Whole units without the present one, but "the last 3 months" run up to today."""
    step, count, unit, today = STEPS[said["step"]], int(said["count"]), said[4], frame.today
    first, last = sorted(Period.around(today, unit, step * n) for n in (1, count))
    whole = Period(first.first, last.last)
    length = {"month": Fraction(3 * count)} if unit == "quarter" else {unit: Fraction(count)}
    start, end = sorted((today, today + calendar_length(length, step) - timedelta(step)))
    rolling = Period(start, end)
    meant, rival = (rolling, whole) if said["article"] and unit != "day" else (whole, rolling)
    return replace(Series.only(meant), rival=rival)


@_rule(*durations.OFFSETS)
def _offset(said: re.Match[str], frame: Frame) -> Series:
    length, sign = _whole_days(said[1], frame), 1 if said.lastgroup == "ahead" else -1
    day = frame.today + calendar_length(length, sign)
    unit = min(length, key=DAYS_IN.__getitem__)
    return replace(Series.only(Period.around(day)), wider=Period.around(day, unit))


@_rule(rf"(?:(\d\d?){_ORDINAL} )?(?:to )?(last )?{_COUNTED}(?: of| in)? (?P<outer>.+)")
def _counted_within(said: re.Match[str], frame: Frame) -> Series:
    """As in "the first tuesday of october" and "the second last week of 2025". Only whole weeks count."""
    if not (said[1] or said[2]):
        raise ValueError(said[0])
    inner, outer, count = _every(said[3], frame), _container(said["outer"], frame), int(said[1] or 1)
    if not count or not inner.size < outer.size <= DAYS_IN["year"]:
        raise ValueError(said[0])

    def pick(period: Period) -> list[Period]:
        found, day = list[Period](), period.first
        while (one := first_of(inner.forward(day))).last <= period.last:
            found += [one] * (one.first >= period.first)
            day = one.last + timedelta(1)
        return found[:: -1 if said[2] else 1][count - 1 : count]

    return _lending(outer.each(inner.size, pick), "month" if said[3] == "day" else None)


@_rule(
    rf"(?P<count>[1-8]) (?P<what>{_WEEKDAY}|weekend)s (?P<side>from now|from today|ago|back)",
    rf"(?P<count>[1-8]){_ORDINAL} (?P<what>{_WEEKDAY}|weekend) (?P<side>after|before|from) (?P<base>.+)",
    rf"(?P<what>{_WEEKDAY}|weekend|week|month|year) (?P<side>after|before) (?P<base>.+)",
)
def _counted_from(said: re.Match[str], frame: Frame) -> Series:
    """As in "3 fridays from now" and "the monday after easter"."""
    parts = said.groupdict()
    inner, skipped = _every(said["what"], frame), int(parts.get("count", 1)) - 1
    side = -1 if said["side"] in ("ago", "back", "before") else 1

    def pick(period: Period) -> Iterable[Period]:
        return islice(_beyond(inner, period, side), skipped, skipped + 1)

    return _settled(read(parts.get("base", "today"), frame), frame).each(inner.size, pick)


@_rule(r"(\w+?)s? (after next|before last)")
def _two_steps(said: re.Match[str], frame: Frame) -> Series:
    return _step(said[1], 2 if said[2] == "after next" else -2, frame)


@_rule(rf"({durations.LENGTH}|day) (from|after|before|(?<=week )on|(?<=weeks )on) (.+)")
def _offset_from(said: re.Match[str], frame: Frame) -> Series:
    length = _whole_days("1 day" if said[1] == "day" else said[1], frame)
    base = _settled(read(said[3], frame), frame)
    if base.size > 1:
        raise ValueError("no single day to count from")
    shift = calendar_length(length, -1 if said[2] == "before" else 1)
    return base.each(1, lambda day: [day.moved(shift)])


@_rule(rf"(?:closest|nearest) {_WEEKDAY} to (?P<base>.+)", rf"{_WEEKDAY} (?:closest|nearest) to (?P<base>.+)")
def _closest(said: re.Match[str], frame: Frame) -> Series:
    weekday = read(said[1], frame)
    return read(said["base"], frame).each(1, lambda day: islice(weekday.forward(day.first - timedelta(3)), 1))


@_rule(r"(week|weekend) (?:of|beginning|starting|commencing) (.+)")
def _week_of(said: re.Match[str], frame: Frame) -> Series:
    inner, day = _every(said[1], frame), read(said[2], frame)
    if day.size > 1:
        raise ValueError(said[0])
    shift = timedelta(said[1] == "week")  # whoever names a week by a Sunday begins it there
    return day.each(inner.size, lambda period: islice(inner.forward(period.first + shift), 1))


@_rule(rf"({'|'.join(_THIRDS)})(?: of| in)?[ -]+(.+)")
def _third(said: re.Match[str], frame: Frame) -> Series:
    outer, index = _container(said[2], frame), _THIRDS[said[1]]

    def pick(period: Period) -> list[Period]:
        start, days = period.first, (period.last - period.first).days + 1
        if period.unit == "year":
            cuts = [(start.replace(month=month) - start).days for month in (4, 9)]
        else:
            cuts = {"week": [3, 4], "month": [10, 20]}.get(period.unit, [days // 3, 2 * days // 3])
        first, after = (1, 4) if (period.unit, index) == ("week", 1) else [0, *cuts, days][index : index + 2]
        return [Period(start + timedelta(first), start + timedelta(after - 1))]

    if outer.size < 7:
        raise ValueError(said[0])
    return outer.each(outer.size // 3, pick)


@_rule(r"(rest|all|whole)(?: of)? (.+)", r"(.+) (to date|so far)")
def _remainder(said: re.Match[str], frame: Frame) -> Series:
    if said[1] in ("all", "whole"):
        return _container(said[2], frame)
    period = frame.choose(_container(said[2] if said[1] == "rest" else said[1], frame))
    if not period.first <= frame.today <= period.last:
        raise ValueError(said[0])
    ends = (frame.today, period.last) if said[1] == "rest" else (period.first, frame.today)
    return Series.only(Period(*ends))


@_rule(r"(last|this|next) (?!day$)(.+)")  # "the next day" is counted from some other day
def _stepped(said: re.Match[str], frame: Frame) -> Series:
    return _step(said[2], STEPS[said[1]], frame)


@_rule(r"(?:the|on|in|at|for|of|during|over) (.+)")
def _after_filler(said: re.Match[str], frame: Frame) -> Series:
    return read(said[1], frame)


@_rule(r".+ .+")
def _side_by_side(said: re.Match[str], frame: Frame) -> Series:
    """Two parts that narrow each other, as in "friday next week" and "easter 2030"."""
    for gap in re.finditer(" ", said[0]):
        with suppress(ValueError):
            parts = [read(said[0][: gap.start()], frame), read(said[0][gap.end() :], frame)]
            if any(part.cycle for part in parts):
                parts = [Series.only(part.wider) if part.wider else part for part in parts]
            inner, outer = sorted(parts, key=lambda part: (part.size, DAYS_IN.get(part.cycle or "", 999)))
            return _narrowed(inner, outer, frame)
    raise ValueError(said[0])


def _narrowed(inner: Series, outer: Series, frame: Frame) -> Series:
    if outer.size == 1:  # "friday may 3" must be a Friday this time round or the last
        near = (frame.choose(outer), *islice(outer.backward(frame.today), 1))
        return replace(Series.only(first_of(day for day in near if inner.within(day))), lends=outer.lends)
    if "month" in inner.lends and outer.size <= DAYS_IN["month"]:
        raise ValueError("two months")  # "may 4-20" is a range
    if not inner.cycle or DAYS_IN[inner.cycle] < outer.size:
        raise ValueError("there would be several")
    return _lending(outer.each(inner.size, inner.within), inner.cycle, *inner.lends)


def _step(text: str, steps: int, frame: Frame) -> Series:
    """The period that lies `steps` turns ahead: "next friday" is the nearest one after today."""
    today = frame.today
    if text in DAYS_IN:
        return Series.only(Period.around(today, text, steps))
    days, rival = read(text, frame), None
    if not days.cycle:
        raise ValueError(text)
    if text == "weekend":
        period = first_of(days.pick(Period.around(today, "week", steps)))
    elif steps:
        found = list(islice(_beyond(days, Period(today, today), steps), abs(steps) + 1))
        period = first_of(found[abs(steps) - 1 :])
        same_week = Period.around(period.first, "week") == Period.around(today, "week")
        rival = found[-1] if days.cycle == "week" and same_week else None
    elif days.size == DAYS_IN["month"]:  # "this january" is just over in February, but ahead in December
        period = first_of(days.forward(max(today.replace(month=1, day=1), today - timedelta(120))))
    else:
        period = frame.choose(days)
    return replace(Series.only(period), rival=rival, lends=days.lends)


def _beyond(days: Series, period: Period, side: int) -> Iterable[Period]:
    if side > 0:
        return (later for later in days.forward(period.last) if later.first > period.last)
    return (earlier for earlier in days.backward(period.first) if earlier.last < period.first)


def _every(text: str, frame: Frame) -> Series:
    if text == "weekday":
        return Series("day", 1, lambda day: [day] * (day.first.weekday() < 5))
    return Series(text, DAYS_IN[text], lambda turn: [turn]) if text in DAYS_IN else read(text, frame)


def _container(text: str, frame: Frame) -> Series:
    """In "the end of the month", that is this month, unless the slot's type wants another tense."""
    if unit := re.fullmatch(rf"(?:the )?{_UNIT}", text):
        return _every(unit[1], frame) if frame.prefer == "future" else _step(unit[1], 0, frame)
    return read(text, frame)


def _settled(days: Series, frame: Frame) -> Series:
    """A day to count from. A yearly one stays open, so that "a week after christmas" works on the 27th."""
    return days if days.cycle == "year" else Series.only(frame.choose(days))


def _dated(year: str | None, month: int, day: int | None, frame: Frame) -> Series:
    if not 1 <= month <= 12:
        raise ValueError(month)
    if day is None:
        days = Series("year", DAYS_IN["month"], lambda turn: [Period.around(turn.first, "month", month - 1)])
    else:
        days = Series("year", 1, lambda turn: _existing(turn.first.year, month, day), frozenset(["month"]))
    if not year:
        return days
    digits = re.sub(r"\D", "", year)
    latest = frame.today.year + 20  # for a year in two digits
    number = int(digits) if len(digits) > 2 else latest - (latest - int(digits)) % 100
    period = first_of(days.pick(Period.around(date(number, 1, 1), "year")))
    return _lending(Series.only(period), "year", *days.lends)


def _lending(days: Series, *cycles: str | None) -> Series:
    return replace(days, lends=days.lends.union(filter(None, cycles)))


def _existing(year: int, month: int, day: int) -> list[Period]:
    return [Period.around(date(year, month, day))] if 1 <= day <= monthrange(year, month)[1] else []


def _whole_days(text: str, frame: Frame) -> durations.Duration:
    length = durations.read(text, frame.locale)
    if not length.keys() <= DAYS_IN.keys():
        raise ValueError("not a number of days")
    return length


def _index(word: str, names: Iterable[str]) -> int:
    return [name[:3] for name in names].index(word[:3])
