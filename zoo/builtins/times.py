"""Read the time of day."""

import re
from collections.abc import Iterator
from datetime import timedelta
from typing import NamedTuple

_PARTS = {"morning": (6, 12), "afternoon": (12, 18), "evening": (18, 22), "night": (18, 24)}
_PARTS |= {"lunchtime": (12, 14), "end of day": (17, 24)}
_HOUR = r"(?P<hour>\d\d?|noon|midnight)"
_HALF = r"[ap]\.? ?m\.?|(?<=\d)[ap]\.?"
_SUFFIX = (
    rf" ?(?P<suffix>{_HALF}|o'?[ ]?clock(?: [ap]\.?m)?|h|(?<=\d\d\d\d )hours|(?<=:\d\d )hours|noon|midnight)"
)
_SPOKEN_MINUTE = r"(?: oh? | 0 | (?=\d\d))(?P<minute>\d\d?)"


def _whole(pattern: str) -> re.Pattern[str]:
    """Matches that split no word or number."""
    return re.compile(rf"(?<![\w:/])(?<!\d[.-])(?:{pattern})(?![\w:/]|[.-]\d)")


_PART = _whole(rf"(?:(?P<this>this) )?(?:(?P<end>early|late) (?:in the |at )?)?(?P<name>{'|'.join(_PARTS)})")
_DETACHED_HALF = _whole("am|pm|noon|midnight")
_CLOCKS = tuple(
    map(
        _whole,
        (
            r"(?:a )?(?P<offset>half|quarter|\d\d? min(?:ute)?s?|5|10|15|20|25|\d\d?(?= past| after)) "
            rf"(?P<side>past|after|to|till|before) {_HOUR}(?:{_SUFFIX})?",
            rf"{_HOUR}(?::|\.|(?P<infix> ?h ?))(?P<minute>\d\d)(?::(?P<second>\d\d))?(?:{_SUFFIX})?",
            rf"(?P<hour>\d\d?)(?:(?: oh? | 0 | (?=\d\d)|(?=\d\d ?[aph]))(?P<minute>\d\d?))?{_SUFFIX}",
            r"(?P<hour>noon|midnight)",
        ),
    )
)
_BARE = _whole(rf"(?<!in )(?P<hour>\d\d?)(?:{_SPOKEN_MINUTE})?")
_RUN_TOGETHER = _whole(r"(?<!in )(?P<hour>[01]?\d|2[0-3])(?P<minute>[0-5]\d)")


class Part(NamedTuple):
    """A part of the day, with its first and last hour."""

    name: str
    start: int
    end: int


class Clock(NamedTuple):
    """A time of day as it was said."""

    hour: str
    after: timedelta
    """How long after the hour. It is negative for "quarter to"."""
    suffix: str

    def readings(self, part: Part | None) -> list[timedelta]:
        """The times since midnight that this can mean, the earliest first."""
        if self.hour in ("noon", "midnight"):
            return [timedelta(hours=12 if self.hour == "noon" else 24) + self.after]
        return [
            timedelta(hours=hour) + self.after for hour in self._hours(int(self.hour), part and part.name)
        ]

    def _hours(self, hour: int, part: str | None) -> list[int]:
        half = self.suffix[-2:] if self.suffix[-2:] in ("am", "pm") else None
        if self.suffix == "midnight" or (part in ("night", "evening") and half != "pm" and hour in (0, 12)):
            return [24 + hour % 12]
        if part == "night" and (half == "am" or (not half and hour < 6)):
            return [24 + hour]  # "tonight at 2" is early tomorrow
        if hour > 12 or (not half and part == "morning" and hour == 12):
            return [hour]
        if half == "am" or (not half and part == "morning"):
            return [hour % 12]
        if self.suffix == "noon" or (not half and part == "lunchtime"):
            return [hour if hour > 9 else hour + 12]
        if half or part:
            return [hour % 12 + 12]
        return [hour] if self.hour.startswith("0") or self.suffix in ("h", "hours") else [hour, hour + 12]


def cut_part_of_day(text: str) -> tuple[Part | None, str]:
    """The part of the day, and the text with a bar in its place. "This morning" leaves "today"."""
    if not (said := _PART.search(text)):
        return None, text
    start, end = _PARTS[said["name"]]
    middle = (start + end) // 2
    start, end = {"early": (start, middle), "late": (middle, end)}.get(said["end"], (start, end))
    return Part(said["name"], start, end), _cut(said, "today |" if said["this"] else "|")


def cut_clocks(text: str) -> Iterator[tuple[Clock, str]]:
    """Each way to find what can only be a time, and the text with a bar in its place."""
    for pattern in _CLOCKS:
        yield from _cuts(pattern, text)


def cut_numbers(text: str) -> Iterator[tuple[Clock, str]]:
    """The same for numbers that can be times: 5, 5 30 and 530."""
    for pattern in (_BARE, _RUN_TOGETHER):
        yield from _cuts(pattern, text)


def _cuts(pattern: re.Pattern[str], text: str) -> Iterator[tuple[Clock, str]]:
    position = 0
    while match := pattern.search(text, position):
        position = match.start() + 1
        if clock := _clock({name: piece for name, piece in match.groupdict().items() if piece}):
            rest = _cut(match)
            if not clock.suffix.endswith("m") and (half := _DETACHED_HALF.search(rest)):
                clock, rest = clock._replace(suffix=half[0]), _cut(half)  # many languages put it first
            if not (clock.suffix.endswith("am") and clock.hour.isdigit() and int(clock.hour) > 12):
                yield clock, rest


def _clock(said: dict[str, str]) -> Clock | None:
    offset = said.get("offset", "0").split()[0]
    minute = int(said.get("minute") or {"half": 30, "quarter": 15}.get(offset) or offset)
    second, hour = int(said.get("second", 0)), int(said["hour"]) if said["hour"].isdigit() else 0
    suffix = said.get("suffix", "h" * ("infix" in said)).replace(".", "").replace(" ", "")
    suffix += "m" * (suffix in ("a", "p"))
    is_range = said.get("side") in ("to", "till") and said["offset"] in ("5", "10") and suffix[-1:] == "m"
    if max(minute, second) > 59 or hour > 24 or is_range:  # 10 to 11 am
        return None
    sign = -1 if said.get("side") in ("to", "till", "before") else 1
    return Clock(said["hour"], sign * timedelta(minutes=minute, seconds=second), suffix)


def _cut(match: re.Match[str], mark: str = "|") -> str:
    return f"{match.string[: match.start()]}{mark}{match.string[match.end() :]}"
