"""What a caller can ask of a model, and what comes back."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, NamedTuple, TypedDict

MAX_CHARACTERS = 1000
MAX_WORDS = 256
MAX_REQUESTS = 5
MAX_SPLIT_CHARACTERS = 300
"""A longer text is one request."""


class Options(TypedDict, total=False):
    """The keyword arguments of `parse` and `parse_batch`."""

    domain: str
    """Which of a bundle's domains to parse in. Without it, the bundle chooses."""
    top: int
    """Also rank this many intents."""
    intents: Sequence[str]
    """Allow only these intents."""
    expected_slot: str
    """The slot that the user was just asked for."""
    values: Mapping[str, Sequence[str]]
    """Extra list values for this request, by slot or type name."""
    min_confidence: float
    """A request that is less sure than this has no intent and no slots, or is left out of `others`."""
    now: datetime
    """The reference time for dates and times. The default is the present."""
    timezone: str
    """The user's IANA time zone. The default is the zone of `now`, or else this machine's."""


class RankedIntent(NamedTuple):
    intent: str
    confidence: float


@dataclass(frozen=True, slots=True)
class Slot:
    """A slot found in an utterance, of which `text` is `utterance[start:end]`."""

    slot: str
    start: int
    end: int
    text: str
    value: str | int | float
    """The list's canonical value or a built-in type's resolved one, else the text."""
    confidence: float
    id: str | None = None
    """The identifier that the list gives the value."""

    resolved: bool = False
    """True if `value` is a list's or a built-in type's, and false if it is only the text."""
    unit: str | None = None
    """The currency of money, or the unit of a temperature or a quantity."""
    alternatives: tuple[str | int | float, ...] = ()
    """What else an ambiguous value can mean, the likeliest first."""

    def to_dict(self) -> dict[str, Any]:
        fields = {name: value for name in self.__slots__ if (value := getattr(self, name)) not in (None, ())}
        if self.alternatives:
            fields["alternatives"] = list(self.alternatives)
        return fields


@dataclass(frozen=True, slots=True)
class Request:
    """A further request in the same utterance. Its slots' offsets count from the utterance's start."""

    intent: str
    confidence: float
    slots: tuple[Slot, ...] = ()

    def to_dict(self) -> dict[str, Any]:
        slots = [slot.to_dict() for slot in self.slots]
        return {"intent": self.intent, "confidence": self.confidence, "slots": slots}


class Unmatched(NamedTuple):
    """Words that stand where a slot would, but that its closed list does not have."""

    slot: str
    start: int
    end: int
    text: str


@dataclass(frozen=True, slots=True)
class Parse:
    """The meaning of one utterance."""

    text: str
    intent: str | None
    """None when the utterance is out of scope."""
    confidence: float
    """How likely it is that the intent and all the slots are right."""
    slots: tuple[Slot, ...] = ()
    ranking: tuple[RankedIntent, ...] = ()
    """The likeliest intents, if `top` was given."""
    error: str | None = None
    """Why the text was not parsed, if it was past the length limit."""
    domain: str | None = field(default=None, compare=False)
    """From a bundle: the domain that was named or chosen. None if it chose none."""
    others: tuple[Request, ...] = ()
    """The requests after the first, which the other fields describe."""
    unmatched: tuple[Unmatched, ...] = ()
    """What closed lists turned down."""

    def to_dict(self) -> dict[str, Any]:
        """The JSON form."""
        fields: dict[str, Any] = {
            "text": self.text,
            "intent": self.intent,
            "confidence": self.confidence,
            "slots": [slot.to_dict() for slot in self.slots],
        }
        if self.others:
            fields["others"] = [request.to_dict() for request in self.others]
        if self.unmatched:
            fields["unmatched"] = [words._asdict() for words in self.unmatched]
        if self.domain:
            fields["domain"] = self.domain
        if self.ranking:
            fields["ranking"] = [ranked._asdict() for ranked in self.ranking]
        if self.error:
            fields["error"] = self.error
        return fields
