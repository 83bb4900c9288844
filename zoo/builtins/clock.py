"""The moment and the zone that "tomorrow" is counted from."""

from datetime import datetime, tzinfo
from functools import lru_cache
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError, available_timezones

from dateutil.tz import tzlocal

from zoo.core.errors import ZooError, suggest


def reference_time(now: datetime | None = None, timezone: str | None = None) -> datetime:
    """`now`, or the present, in the user's zone. A naive `now` is what the user's clock shows."""
    zone = _zone(timezone) if timezone else (now and now.tzinfo) or tzlocal()
    if now is None:
        return datetime.now(zone)
    return now.astimezone(zone) if now.tzinfo else now.replace(tzinfo=zone)


@lru_cache(maxsize=1024)
def _zone(name: str) -> tzinfo:
    try:
        return ZoneInfo(name)
    except (ZoneInfoNotFoundError, ValueError, OSError):
        hint = suggest(name, available_timezones())
        raise ZooError(f'"{name}" is not an IANA time zone, such as Europe/Oslo. {hint}') from None
