"""Whether a slot has the value that a test states. The test's is text, typed by hand."""

import math
from contextlib import suppress
from datetime import datetime, time

from zoo.core.parse import Slot


def written_value(slot: Slot) -> str:
    """The value as a test would state it: `20 USD`."""
    return f"{slot.value} {slot.unit}" if slot.unit else str(slot.value)


def has_value(slot: Slot, stated: str) -> bool:
    """A test may leave out a unit, seconds or a UTC offset. What it does state must agree."""
    if stated == written_value(slot):
        return True
    if not isinstance(slot.value, str):
        with suppress(ValueError):
            return math.isclose(float(stated.removesuffix(f" {slot.unit}")), slot.value)
        return False
    expected, found = stated.split("/"), slot.value.split("/")
    return slot.resolved and len(expected) == len(found) and all(map(_same_moment, expected, found))


def _same_moment(stated: str, found: str) -> bool:
    if ":" not in stated or ":" not in found:  # a day is not its midnight, nor a week its Monday
        return stated == found
    for kind in (datetime, time):
        with suppress(ValueError):
            expected, value = kind.fromisoformat(stated), kind.fromisoformat(found)
            return expected == (value if expected.tzinfo else value.replace(tzinfo=None))
    return False
