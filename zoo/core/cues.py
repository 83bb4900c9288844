"""The words with which a language negates, asks and joins, as RE2 patterns."""

import re
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import Any

import yaml

_NOTHING = r"[^\s\S]"
_BREAK = r"""[\s,.;:!?"“”()¿¡।]"""


@dataclass(frozen=True)
class Cues:
    """One language's entry in `cues.yaml`, which explains the fields. Another language has none."""

    prohibition: str = _NOTHING
    harmless: str = _NOTHING
    negation: str = _NOTHING
    question: str = _NOTHING
    lookup: str = _NOTHING
    state: str = _NOTHING
    exclusion: str = _NOTHING
    alternative: str = _NOTHING
    joiner: str = _NOTHING
    source: str = _NOTHING
    target: str = _NOTHING
    reminder: str = ""
    openings: str = ""
    closings: str = ""
    hesitations: str = ""
    function_words: str = ""
    verb_last: bool = False
    spaced: bool = True

    def whole_words(self, pattern: str) -> str:
        """A pattern that finds the cue in a text, with the breaks on either side of it."""
        if not self.spaced:
            return f"(?i:{pattern})"
        return rf"(?i:(?:^|\b|{_BREAK})(?:{pattern})(?:$|{_BREAK}))"

    def before_value(self, pattern: str) -> str:
        """A pattern for the end of a text: the cue, and then function words at most."""
        words = "|".join(map(re.escape, self.function_words.split())) or _NOTHING
        if not self.spaced:
            return rf"(?i:(?:{pattern})(?:{words})?\s*)"
        return rf"(?i:(?:^|{_BREAK})(?:{pattern})(?:[\s'’]+(?:{words})){{0,3}}[\s'’]+)"

    def after_value(self, pattern: str) -> str:
        """A pattern for the start of a text."""
        return rf"(?i:\s*(?:{pattern}))"


def cues_of(language: str) -> Cues:
    return _all_cues().get(language.partition("-")[0], Cues())


def joiners() -> str:
    """What may stand between two requests, in any language: the domains of a bundle cut a text alike."""
    spaced, unspaced = (
        "|".join(cues.joiner for cues in _all_cues().values() if cues.spaced == wanted)
        for wanted in (True, False)
    )
    word = rf"(?:{spaced}),?\s+"
    return (
        rf"(?i)(?:[,;.!?]+\s+|[，。；！？、।]\s*)(?:{word}|{unspaced})*|\s+(?:{word})+|(?:(?:{unspaced})、?)+"
    )


@cache
def _all_cues() -> dict[str, Cues]:
    entries = yaml.safe_load((files(__package__) / "cues.yaml").read_bytes())
    return {
        language: Cues(**{name: _unfolded(name, value) for name, value in entry.items()})
        for language, entry in entries.items()
    }


def _unfolded(name: str, value: Any) -> Any:
    """YAML reads a line break as a space. A pattern breaks only after a | or before a group with a space."""
    if name == "function_words" or isinstance(value, bool):
        return value
    return value.replace("| ", "|").replace(" ( ", "( ")
