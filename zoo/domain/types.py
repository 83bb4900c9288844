"""What every reader produces and every model trains on."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import Literal, NamedTuple

from zoo.builtins import Builtin as Builtin


class Place(NamedTuple):
    """Where something was written. Line 0 stands for the whole file."""

    file: str
    line: int = 0

    def __str__(self) -> str:
        return f"{self.file}, line {self.line}" if self.line else self.file


class Problem(NamedTuple):
    """A mistake in the data, or something that could not be carried over, with its remedy."""

    place: Place | None
    message: str

    def __str__(self) -> str:
        return f"{self.place}: {self.message}" if self.place else self.message


class Span(NamedTuple):
    """A slot within a phrase, in code points."""

    slot: str
    start: int
    end: int
    blank: bool = False
    """True for a carrier phrase's `{slot}`, whose text stands in for any value."""
    value: str | None = None
    """The value that a test expects, as it was typed."""


@dataclass(frozen=True, slots=True)
class Phrase:
    """A labelled utterance, or a carrier phrase if a span is blank."""

    text: str
    intent: str | None
    """None means out of scope."""
    spans: tuple[Span, ...] = ()
    """In order, and not overlapping."""
    place: Place | None = field(default=None, compare=False)
    now: datetime | None = None
    """The clock that a test is parsed by, as `parse` takes it."""
    timezone: str | None = None

    @property
    def has_blanks(self) -> bool:
        return any(span.blank for span in self.spans)


class Value(NamedTuple):
    """A list entry: its canonical text, other ways to say it, and the author's identifier."""

    text: str
    synonyms: tuple[str, ...] = ()
    id: str = ""


@dataclass(frozen=True)
class SlotType:
    """The values that one or more slots can take."""

    values: Sequence[Value] = ()
    closed: bool = False
    """Only listed values and matches of `patterns` may be returned."""
    patterns: tuple[str, ...] = ()
    """RE2 expressions, each matching a whole value."""
    builtin: Builtin | None = None
    free_text: bool = False
    """Any run of words, such as a note or a search query."""
    place: Place | None = field(default=None, compare=False)
    prefer: Literal["past", "future"] | None = None
    """Which way a date or a time leans, unless it has a word such as "last" or "next"."""
    min: float | None = None
    """The bounds of a number."""
    max: float | None = None

    @property
    def resolver(self) -> str:
        """The built-in kind and its options, as an export gives them: `number min=0 max=100`."""
        options = {"prefer": self.prefer, "min": self.min, "max": self.max}
        given = (f"{name}={value}" for name, value in options.items() if value is not None)
        return " ".join([self.builtin, *given]) if self.builtin else ""


@dataclass(frozen=True)
class Intent:
    """One thing that users can ask for."""

    phrases: Sequence[Phrase]
    slots: Mapping[str, str] = field(default_factory=dict)
    """The type of each slot that this intent can have, including all that its phrases use."""
    replies: Sequence[Phrase] = ()
    """Answers to follow-up questions. They teach slots, but say nothing about the intent."""
    place: Place | None = field(default=None, compare=False)


@dataclass(frozen=True)
class Domain:
    """Everything that one model is trained on."""

    name: str = field(compare=False)
    intents: Mapping[str, Intent]
    types: Mapping[str, SlotType] = field(default_factory=dict)
    """Every type that a slot names, and any list that none does."""
    language: str = "en"
    """A lower-case ISO 639 code, optionally with a region: `en`, `de`, `en-GB`."""
    out_of_scope: Sequence[Phrase] = ()
    problems: Sequence[Problem] = field(default=(), compare=False)
    """What the reader mended or left out."""
    share_slots: bool = False
    """Slots belong to the whole domain, so an intent may have some that only other intents show."""

    def has_free_text(self, intent: Intent) -> bool:
        return any(self.types[kind].free_text for kind in intent.slots.values())

    def phrases(self) -> Iterator[Phrase]:
        """The phrases of all intents."""
        for intent in self.intents.values():
            yield from intent.phrases
