"""The built-in types, and what goes into and comes out of resolving a value."""

from typing import Literal, NamedTuple

Builtin = Literal[
    "number",
    "ordinal",
    "date",
    "time",
    "datetime",
    "duration",
    "money",
    "percentage",
    "temperature",
    "quantity",
    "digits",
    "email",
    "phone",
    "url",
]
TEMPORAL = ("date", "time", "datetime")
NOT_UNDERSTOOD = (ValueError, ArithmeticError)
"""What a reader raises, also for a date beyond the calendar."""
Value = str | int | float


class Mention(NamedTuple):
    """A value in a request."""

    resolver: str
    """Its type and that type's options, such as `date prefer=past` or `number min=0 max=100`."""
    text: str
    start: int
    end: int

    @property
    def kind(self) -> str:
        return self.resolver.partition(" ")[0]

    @property
    def options(self) -> dict[str, str]:
        return dict(option.split("=") for option in self.resolver.split()[1:])


class Resolution(NamedTuple):
    """What a value means."""

    value: Value
    unit: str | None = None
    alternatives: tuple[Value, ...] = ()
