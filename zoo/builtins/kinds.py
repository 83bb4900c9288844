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
Value = str | int | float


class Mention(NamedTuple):
    """A value in a request."""

    resolver: str
    """Its type and that type's options, such as `date prefer=past` or `number min=0 max=100`."""
    text: str
    start: int
    end: int


class Resolution(NamedTuple):
    """What a value means."""

    value: Value
    unit: str | None = None
    alternatives: tuple[Value, ...] = ()
