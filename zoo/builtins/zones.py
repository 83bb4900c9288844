"""Read the time zone of "9 am PST", "14:00 UTC+2" and "noon Tokyo time"."""

import re
from datetime import timedelta, timezone, tzinfo
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

# People say "EST" all year round, so a standard name stands for the region's clock.
_REGIONS = {
    "America/New_York": "est et eastern",
    "America/Chicago": "cst ct central",
    "America/Denver": "mst mt mountain",
    "America/Los_Angeles": "pst pt pacific",
    "America/Anchorage": "akst alaska",
    "Pacific/Honolulu": "hst hawaii",
    "Europe/London": "uk",
    "Europe/Lisbon": "wet",
    "Europe/Berlin": "cet",
    "Europe/Athens": "eet",
    "Europe/Moscow": "msk",
    "Asia/Kolkata": "ist india",
    "Asia/Shanghai": "china beijing",
    "Asia/Singapore": "sgt",
    "Asia/Hong_Kong": "hkt",
    "Asia/Seoul": "kst",
    "Asia/Tokyo": "jst japan",
    "Australia/Sydney": "aest",
    "Pacific/Auckland": "nzst",
}
_NAMES = {name: region for region, names in _REGIONS.items() for name in names.split()}
_HOURS = {"utc": 0, "gmt": 0, "edt": -4, "cdt": -5, "mdt": -6, "pdt": -7, "bst": 1, "cest": 2, "eest": 3}
_HOURS |= {"aedt": 11, "nzdt": 13}
_ZONE = re.compile(
    rf"\(?(?<![a-z])(?:(?:utc|gmt) ?(?P<sign>[-+])(?P<hours>\d\d?)(?::?(?P<minutes>[0-5]\d))?"
    r"(?![\d:]| ?[ap]m)"
    rf"|(?P<name>{'|'.join([*_NAMES, *_HOURS])})(?:(?: standard| daylight)? time)?"
    r"|(?P<city>(?:(?:new|los|hong|sao|buenos|mexico) )?[a-z]{4,}) time)\b\)?"
)


def cut_zone(text: str) -> tuple[tzinfo | None, str]:
    """The zone that the text names, and the text without it."""
    if not (said := _ZONE.search(text)) or (said["city"] and said["city"] not in _cities()):
        return None, text
    rest = f"{text[: said.start()]} {text[said.end() :]}".strip()
    if said["sign"]:
        offset = timedelta(hours=int(said["hours"]), minutes=int(said["minutes"] or 0))
        return timezone(-offset if said["sign"] == "-" else offset), rest
    if said["name"] in _HOURS:
        return timezone(timedelta(hours=_HOURS[said["name"]])), rest
    return ZoneInfo(_NAMES[said["name"]] if said["name"] else _cities()[said["city"]]), rest


@cache
def _cities() -> dict[str, str]:
    zones = (zone for zone in sorted(available_timezones()) if "/" in zone)
    return {zone.rpartition("/")[2].replace("_", " ").lower(): zone for zone in zones}
