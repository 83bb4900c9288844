"""A domain's names, numbered as a model sees them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np
import numpy.typing as npt

from zoo.domain.borrowing import borrowable_slots
from zoo.domain.roles import series_slots
from zoo.domain.types import Domain, Phrase, SlotType, Span
from zoo.layers import iob
from zoo.layers.base import Tensors
from zoo.layers.words import code_point_spans

_PHRASES = 16
_NO_TYPES = {"": SlotType()}  # one empty list spares every layer a zero-width axis


def types_of(domain: Domain) -> dict[str, SlotType]:
    """The types in the order of their numbers. Each has one list."""
    return dict(domain.types) or _NO_TYPES


@dataclass(frozen=True)
class Labels:
    """Intent number `len(intents)` means out of scope. A slot name with two types has two numbers."""

    name: str
    language: str
    intents: list[str]
    slots: list[str]
    types: list[str]
    intent_slots: list[list[int]]
    slot_types: list[int]
    closed: list[bool]
    """For each type."""
    builtins: list[str]
    """For each type, its `SlotType.resolver`."""
    phrases: list[str]
    """A few utterances to warm a server up with and to check an export on."""
    series: Sequence[int] = ()
    """The slots that a phrase fills with several values of a list."""
    borrowed: Sequence[Sequence[int]] = ()
    """For each intent, the other intents' slots that it may have too."""

    @classmethod
    def of(cls, domain: Domain, examples: Iterable[Phrase], borrow_slots: bool = False) -> "Labels":
        """The first of the `examples` for each intent becomes one of its `phrases`."""
        types = types_of(domain)
        firsts: dict[str | None, str] = {}
        for phrase in examples:
            firsts.setdefault(phrase.intent, phrase.text)
        slots = sorted({pair for intent in domain.intents.values() for pair in intent.slots.items()})
        numbers = {pair: number for number, pair in enumerate(slots)}
        borrowable = borrowable_slots(domain) if borrow_slots else {}
        return cls(
            name=domain.name,
            language=domain.language,
            intents=list(domain.intents),
            slots=[name for name, _ in slots],
            types=list(types),
            intent_slots=[
                sorted(numbers[pair] for pair in intent.slots.items()) for intent in domain.intents.values()
            ],
            slot_types=[list(types).index(kind) for _, kind in slots],
            closed=[kind.closed for kind in types.values()],
            builtins=[kind.resolver for kind in types.values()],
            phrases=[firsts[name] for name in domain.intents if name in firsts][:_PHRASES],
            series=sorted(numbers[pair] for pair in series_slots(domain)),
            borrowed=[sorted(numbers[pair] for pair in borrowable.get(name, ())) for name in domain.intents],
        )

    @property
    def tag_count(self) -> int:
        return iob.tag_count(len(self.slots))

    def intent_number(self, intent: str | None) -> int:
        return len(self.intents) if intent is None else self.intents.index(intent)

    def allowed_tags(self) -> npt.NDArray[np.bool_]:
        """`[intents + 1, tags]`: which tags each intent can have, without borrowing."""
        return self._tags_with(self.intent_slots, outside=True)

    def borrowed_tags(self) -> npt.NDArray[np.bool_]:
        """`[intents + 1, tags]`: which others each intent can borrow."""
        return self._tags_with(self.borrowed, outside=False)

    def _tags_with(self, intent_slots: Sequence[Sequence[int]], outside: bool) -> npt.NDArray[np.bool_]:
        marked = np.zeros((len(self.intents) + 1, len(self.slots)), bool)
        for intent, slots in enumerate(intent_slots):
            marked[intent, slots] = True
        return iob.per_tag(marked, outside, bool)

    def closed_tags(self) -> npt.NDArray[np.bool_]:
        """`[tags]`: which belong to a slot of a closed type."""
        return iob.per_tag([self.closed[kind] for kind in self.slot_types], False, bool)

    def tag(self, phrases: Sequence[Phrase], words: Tensors) -> npt.NDArray[np.int32]:
        """The phrases' tags, `[batch, words]`."""
        numbers = {
            intent: {self.slots[slot]: slot for slot in self.intent_slots[self.intent_number(intent)]}
            for intent in {phrase.intent for phrase in phrases} - {None}
        }
        spans = [
            [(numbers[phrase.intent][span.slot], span) for span in phrase.spans if phrase.intent is not None]
            for phrase in phrases
        ]
        return tags_of(spans, words)


def tags_of(spans: Sequence[Iterable[tuple[int, Span]]], words: Tensors) -> npt.NDArray[np.int32]:
    """Tags for the first rows' spans, each with its slot's number. A word covered in part is inside."""
    starts, ends = (
        x.numpy() for x in code_point_spans(words["text"][:, None], words["starts"], words["ends"])
    )
    tags = np.zeros((len(spans), starts.shape[1]), np.int32)
    for row, own in enumerate(spans):
        for slot, span in own:
            inside = np.flatnonzero((starts[row] < span.end) & (ends[row] > span.start) & (tags[row] == 0))
            tags[row, inside] = iob.inside_tag(slot)
            tags[row, inside[:1]] = iob.begin_tag(slot)
    return tags
