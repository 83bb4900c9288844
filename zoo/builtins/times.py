"""Read the time of day."""

from datetime import timedelta
from typing import NamedTuple

from zoo.builtins.scanner import Scanner

PARTS_OF_DAY = {"morning": (6, 12), "afternoon": (12, 18), "evening": (18, 22), "night": (18, 24)}
_PART = rf"(?:this )?({'|'.join(PARTS_OF_DAY)})"
_HOUR = r"(?P<hour>\d\d?|noon|midnight)"
_SUFFIX = r" ?(?P<suffix>[ap]\.? ?m|o'?[ ]?clock(?: [ap]\.?m)?|h|(?<=:\d\d )hours|noon|midnight)"
_CLOCKS = (
    rf"(?:a )?(?P<offset>half|quarter|\d\d? minutes?|5|10|15|20|25|\d\d?(?= past)) "
    rf"(?P<side>past|after|to|till|before) {_HOUR}(?:{_SUFFIX})?",
    rf"{_HOUR}(?::|\.| ?h ?)(?P<minute>\d\d)(?::(?P<second>\d\d))?(?:{_SUFFIX})?",
    rf"(?P<hour>\d\d?)(?:(?: oh? | 0 | (?=\d\d)|(?=\d\d ?[aph]))(?P<minute>\d\d?))?{_SUFFIX}",
    r"(?P<hour>noon|midnight)",
)
_BARE = r"(?<!in )(?P<hour>\d\d?)(?:(?: oh? | 0 | (?=\d\d))(?P<minute>\d\d?))?"


class Clock(NamedTuple):
    """A time of day as it was said."""

    hour: str
    after: timedelta
    """How long after the hour. It is negative for "quarter to"."""
    suffix: str

    def readings(self, part: str | None) -> list[timedelta]:
        """The times since midnight that this can mean, the literal one first."""
        if self.hour in ("noon", "midnight"):
            return [timedelta(hours=12 if self.hour == "noon" else 24) + self.after]
        return [timedelta(hours=hour) + self.after for hour in self._hours(int(self.hour), part)]

    def _hours(self, hour: int, part: str | None) -> list[int]:
        half = self.suffix[-2:] if self.suffix[-2:] in ("am", "pm") else None
        if hour > 24 or (half == "am" and hour > 12):
            raise ValueError(hour)
        if self.suffix == "midnight" or (part in ("night", "evening") and half != "pm" and hour in (0, 12)):
            return [24 + hour % 12]
        if part == "night" and (half == "am" or (not half and hour < 6)):
            return [24 + hour]  # "tonight at 2" is early tomorrow
        if hour > 12 or (not half and part == "morning" and hour == 12):
            return [hour]
        if half == "am" or (not half and part == "morning"):
            return [hour % 12]
        if half or part:
            return [hour % 12 + 12]
        if self.suffix == "noon":
            return [hour if hour > 9 else hour + 12]
        return [hour] if self.hour.startswith("0") or self.suffix in ("h", "hours") else [hour, hour + 12]


def take_part_of_day(scanner: Scanner) -> str | None:
    match = scanner.take(_PART)
    return match[1] if match else None


def take_clock(scanner: Scanner, *, bare: bool = False) -> Clock | None:
    """A time that cannot be anything else, or with `bare`, any number that could be one."""
    match = next(filter(None, map(scanner.take, (_BARE,) if bare else _CLOCKS)), None)
    if not match:
        return None
    said = {name: text for name, text in match.groupdict().items() if text}
    offset = said.get("offset", "0").split()[0]
    minute = int(said.get("minute") or {"half": 30, "quarter": 15}.get(offset) or offset)
    second = int(said.get("second", 0))
    suffix = said.get("suffix", "").replace(".", "").replace(" ", "")
    is_range = said.get("side") == "to" and said["offset"] in ("5", "10") and suffix in ("am", "pm")
    if max(minute, second) > 59 or is_range:  # as in "10 to 11 am"
        raise ValueError(match[0])
    sign = -1 if said.get("side") in ("to", "till", "before") else 1
    if not suffix.endswith("m") and (apart := scanner.take(r"am|pm|noon|midnight")):
        suffix = apart[0]  # many languages put it first
    return Clock(said["hour"], sign * timedelta(minutes=minute, seconds=second), suffix)
