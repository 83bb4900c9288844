"""The clock that a test's dates and times are counted from."""

from datetime import datetime
from typing import NamedTuple

from zoo.builtins import reference_time
from zoo.core.errors import ZooError
from zoo.domain.documents import Node
from zoo.domain.sources import excerpt

KEYS = ("now", "timezone")


class Clock(NamedTuple):
    now: datetime | None = None
    timezone: str | None = None


def read(node: Node, default: Clock) -> Clock:
    """The entry's `now` and `timezone`, where it has them."""
    stated, timezone = node["now"].name(), node["timezone"].name()
    try:
        now = datetime.fromisoformat(stated) if stated else default.now
    except ValueError:
        raise node["now"].error(
            f"{excerpt(stated)} is not an ISO 8601 time. Write 2024-02-14T09:30."
        ) from None
    if timezone:
        try:
            reference_time(timezone=timezone)
        except ZooError as error:
            raise node["timezone"].error(str(error)) from None
    return Clock(now, timezone or default.timezone)
