"""What a date or a time is read against."""

from dataclasses import dataclass, field
from datetime import date, datetime
from functools import cached_property

from babel import Locale

from zoo.builtins.periods import Period, Series, first_of


@dataclass
class Frame:
    kind: str
    now: datetime
    locale: Locale
    country: str
    prefer: str | None = None
    """`past` or `future`, if the slot's type or the request's tense says."""
    occasion: str | None = None
    """`morning`, `evening` or `waking`, if the request's other words suggest it, or `daytime` in a range."""
    known: dict[str, Series | None] = field(default_factory=dict)
    """The days that have been read from pieces of the text, and the holidays that were found in it."""

    @cached_property
    def today(self) -> date:
        return self.now.date()

    def choose(self, days: Series) -> Period:
        """The nearest period, which lies ahead unless the past is preferred."""
        return first_of((days.backward if self.prefer == "past" else days.forward)(self.today))
