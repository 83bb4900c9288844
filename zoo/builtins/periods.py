"""Runs of whole days, and the series of them that words such as "friday" or "may 3" stand for."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from datetime import date, timedelta
from itertools import takewhile
from typing import NamedTuple, TypeVar

from dateutil.relativedelta import relativedelta

DAYS_IN = {"day": 1, "week": 7, "month": 31, "quarter": 92, "year": 366}
_MONTHS_IN = {"month": 1, "quarter": 3, "year": 12}
_MOST_CYCLES = 9  # the 29th of February can be eight years away
T = TypeVar("T")


class Period(NamedTuple):
    """Whole days, from `first` to `last` inclusive."""

    first: date
    last: date
    unit: str = ""
    """The calendar's unit that it is exactly one of, if any."""

    @classmethod
    def around(cls, day: date, unit: str = "day", steps: int = 0) -> "Period":
        """The day, week, month, quarter or year that lies `steps` after the one with `day`."""
        if months := _MONTHS_IN.get(unit):
            index = (12 * day.year + day.month - 1) // months * months + steps * months
            first, after = (date(n // 12, n % 12 + 1, 1) for n in (index, index + months))
            return cls(first, after - timedelta(1), unit)
        first = day + timedelta(steps * DAYS_IN[unit] - day.weekday() * (unit == "week"))
        return cls(first, first + timedelta(DAYS_IN[unit] - 1), unit)

    def moved(self, length: relativedelta) -> "Period":
        return Period(self.first + length, self.last + length)

    def __str__(self) -> str:
        if self.unit == "week":
            return f"{self.first:%G-W%V}"
        if self.unit in ("month", "year"):
            return self.first.isoformat()[: 7 if self.unit == "month" else 4]
        return str(self.first) if self.first == self.last else f"{self.first}/{self.last}"


@dataclass(frozen=True)
class Series:
    """Every period that some words can mean."""

    cycle: str | None
    """The unit in which it comes round again. None if there is only one such period."""
    size: int
    """About how many days each period has."""
    pick: Callable[[Period], Iterable[Period]]
    """The periods of one turn of the cycle, in order."""
    lends: frozenset[str] = frozenset()
    """The cycles that its words settle for a neighbour, as "June 4" settles the month of "the 9th"."""
    rival: Period | None = None
    """What other speakers mean by the same words."""
    wider: Period | None = None
    """The week in which to find the day of "friday in two weeks"."""

    @classmethod
    def only(cls, period: Period) -> "Series":
        return cls(None, (period.last - period.first).days + 1, lambda _: [period])

    def forward(self, day: date) -> Iterator[Period]:
        """The periods that are not over before `day`, or the only one."""
        for turn in self._turns(day, range(-1, _MOST_CYCLES)):
            yield from (period for period in self.pick(turn) if period.last >= day or not self.cycle)

    def backward(self, day: date) -> Iterator[Period]:
        """The periods that have begun by `day`, the latest first, or the only one."""
        for turn in self._turns(day, range(1, -_MOST_CYCLES, -1)):
            yield from (
                period for period in [*self.pick(turn)][::-1] if period.first <= day or not self.cycle
            )

    def within(self, outer: Period) -> list[Period]:
        begun = takewhile(lambda period: period.first <= outer.last, self.forward(outer.first))
        return [period for period in begun if period.first >= outer.first]

    def each(self, size: int, change: Callable[[Period], Iterable[Period]]) -> "Series":
        """The series of what `change` makes of each period."""

        def pick(turn: Period) -> list[Period]:
            return [new for period in self.pick(turn) for new in change(period)]

        return replace(self, size=size, pick=pick, rival=None, wider=None)

    def _turns(self, day: date, steps: range) -> Iterator[Period]:
        if not self.cycle:
            return iter([Period(day, day)])
        return (Period.around(day, self.cycle, step) for step in steps)


def first_of(items: Iterable[T]) -> T:
    for item in items:
        return item
    raise ValueError("no such day or time")
