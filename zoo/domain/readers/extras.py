"""Phrases for what a hosted engine knows without any: its standard intents, and slots that take a list."""

import re
from dataclasses import dataclass, field
from functools import cache
from importlib.resources import files
from typing import Any

import yaml

from zoo.domain import language, markup
from zoo.domain.draft import Draft
from zoo.domain.markup import Piece
from zoo.domain.sources import excerpt
from zoo.domain.types import Phrase, Place


@dataclass
class Extras:
    standard: dict[str, str] = field(default_factory=dict)
    """Intents, and the `AMAZON.*Intent` that each may extend."""
    repeated: dict[tuple[str, str], Place] = field(default_factory=dict)
    """The intents and slots that collect several values."""

    def add_to(self, draft: Draft) -> None:
        if draft.is_test:
            return
        draft.language = draft.spoken_language()
        words = wording().get(language.base(draft.language), {})
        self._add_standard_phrases(words.get("intents", {}), draft)
        for (intent, slot), place in self.repeated.items():
            _add_enumerations(intent, slot, words.get("and", " "), place, draft)

    def _add_standard_phrases(self, standard: dict[str, list[str]], draft: Draft) -> None:
        """As on Alexa, an author's samples extend a standard intent, or claim its phrases for another."""
        written = {phrase.text.casefold() for phrase in draft.phrases}
        for name, parent in self.standard.items():
            if match := re.fullmatch(r"AMAZON\.(\w+)Intent", parent):
                texts = (text for text in standard.get(match[1], ()) if text.casefold() not in written)
                draft.phrases += [Phrase(text, name, (), draft.intents[name].place) for text in texts]


@cache
def wording() -> dict[str, dict[str, Any]]:
    text = files(__package__).joinpath("alexa.yaml").read_text(encoding="utf-8")
    loaded: dict[str, dict[str, Any]] = yaml.load(text, yaml.CBaseLoader)
    return loaded


def _add_enumerations(intent: str, slot: str, conjunction: str, place: Place, draft: Draft) -> None:
    """Teach a slot that takes a list by copies of its phrases in which it is repeated."""
    value = markup.blank(slot)
    comma = ", " if " " in conjunction else "、"
    continuations = ([Piece(conjunction), value], [Piece(comma), value, Piece(conjunction), value])
    for phrases, add in ((draft.phrases, draft.add_phrase), (draft.intents[intent].replies, draft.add_reply)):
        for phrase in [phrase for phrase in phrases if phrase.intent == intent]:
            pieces = markup.split(phrase)
            slots = [span.slot for span in phrase.spans]
            if slot in slots and len(slots) == len(set(slots)):
                after = [piece.slot for piece in pieces].index(slot) + 1
                for more in continuations:
                    add(markup.join([*pieces[:after], *more, *pieces[after:]], intent, phrase.place))
    draft.report(
        place, f"added phrases that repeat {excerpt(slot)}, which takes a list. Each value is one slot."
    )
