"""Number words to digits and back, with text2num and Unicode CLDR's spelling rules."""

import re
import unicodedata
from collections.abc import Iterable
from functools import cached_property
from itertools import pairwise
from typing import TYPE_CHECKING

from text_to_num import alpha2digit

if TYPE_CHECKING:
    from unicode_rbnf import RbnfEngine

_TEXT2NUM_LANGUAGES = {"da", "de", "en", "es", "fr", "it", "nl", "pt"}
# Soft hyphens, direction marks and the nukta are optional, and Hindi's two nasal marks are used alike.
_VARIANTS = str.maketrans(
    {"\u00ad": "", "\u200e": "", "\u200f": "", "\u093c": "", "ँ": "ं", "’": "'", "−": "-"}
    | {"–": "-", "—": "-", "⁄": "/"}
)
_SPACED_LETTER = r"[^\W\d\u0e00-\u0eff\u3040-\u9fff\uac00-\ud7af]|[\u0900-\u0dff]"
EDGE = re.compile(rf"(?!(?<={_SPACED_LETTER})(?:{_SPACED_LETTER}))(?!(?<=\d)\d)")
"""A place that is not within a number, nor within a word of a script that uses spaces."""


def fold(text: str) -> str:
    """One spelling for texts that differ in case, width or spacing."""
    text = text.encode(errors="replace").decode()
    text = re.sub(r"(?<=\d)(?=[¼-¾⅐-⅞])", " ", text)  # or else 1½ would become 11/2
    return " ".join(unicodedata.normalize("NFKC", text).lower().translate(_VARIANTS).split())


def any_word(words: Iterable[str]) -> re.Pattern[str]:
    """Finds the longest of `words`, but not within a longer word of a script that uses spaces."""
    choices = "|".join(map(re.escape, sorted(words, key=len, reverse=True))) or "(?!)"
    return re.compile(f"{EDGE.pattern}(?:{choices}){EDGE.pattern}")


class Numerals:
    """The number words of one language."""

    def __init__(self, language: str) -> None:
        self._language = language

    def spellings(self, number: int, *, ordinal: bool = False) -> list[str]:
        """Each way to say a number, the plainest first. Empty if CLDR has no rule."""
        from unicode_rbnf import FormatPurpose
        from unicode_rbnf.engine import RbnfError

        if self._engine is None:
            return []
        try:
            spelled = self._engine.format_number(
                number, FormatPurpose.ORDINAL if ordinal else FormatPurpose.CARDINAL
            )
        except (RbnfError, ValueError):
            return []
        texts = (text.replace("\u00ad", "") for text in (spelled.text, *spelled.text_by_ruleset.values()))
        return [text for text in dict.fromkeys(texts) if text]

    def to_digits(self, text: str) -> str:
        """Folded text with "21" for "twenty one" and "21th" or a local abbreviation for "twenty first"."""
        if self._language in _TEXT2NUM_LANGUAGES:
            digits = fold(alpha2digit(text, self._language, threshold=0))
            return digits if "100" in text else re.sub(r"(?<=\d) 100\b", " hundred", digits)  # not 5 100
        words = list(self._finder.finditer(text))
        pieces, position = [], 0
        while words:
            count, digits = self._longest_number(text, words)
            pieces += [text[position : words[0].start()], digits]
            position, words = words[count - 1].end(), words[count:]
        return " ".join(" ".join([*pieces, text[position:]]).split())

    def _longest_number(self, text: str, words: list[re.Match[str]]) -> tuple[int, str]:
        """How many of `words` make one number, and its digits. The sum must spell back the same."""
        values = [self._cardinals.get(words[0][0], 0)]
        if words[0][0] not in self._cardinals:
            return 1, f"{self._ordinals[words[0][0]]}th"
        for previous, word in pairwise(words[:12]):
            if text[previous.end() : word.start()].strip() or word[0] not in self._cardinals:
                break
            if self._cardinals[word[0]] == values[-1]:  # no number repeats a word, and spelling back is slow
                break
            values.append(self._cardinals[word[0]])
        for count in range(len(values), 1, -1):
            number, said = _compose(values[:count]), text[words[0].start() : words[count - 1].end()]
            spellings = self.spellings(number) if number < 10**12 else ()
            if said.replace(" ", "") in (fold(spelling).replace(" ", "") for spelling in spellings):
                return count, str(number)
        return 1, str(values[0])

    @cached_property
    def _engine(self) -> "RbnfEngine | None":
        from unicode_rbnf import RbnfEngine

        known = self._language in RbnfEngine.get_supported_languages()
        return RbnfEngine.for_language(self._language) if known else None

    @cached_property
    def _cardinals(self) -> dict[str, int]:
        numbers = [*range(100), *range(100, 1001, 100)]
        words = {fold(word): number for number in numbers for word in self.spellings(number)}
        scales: dict[str, int] = {}
        for scale in (10**power for power in range(1, 10)):
            found = {}
            for factor in (1, 2, 5):  # the word for "thousand" may agree with its factor
                for whole in map(fold, self.spellings(factor * scale)):
                    for prefix in map(fold, self.spellings(factor)):
                        rest = whole.removeprefix(prefix).strip()
                        if rest and rest != whole and not rest.startswith(tuple(scales)):
                            found[rest] = scale
            scales |= found
        return scales | words

    @cached_property
    def _ordinals(self) -> dict[str, int]:
        return {fold(word): n for n in range(1, 101) for word in self.spellings(n, ordinal=True)}

    @cached_property
    def _finder(self) -> re.Pattern[str]:
        return any_word(self._cardinals | self._ordinals)


def _compose(values: list[int]) -> int:
    """A word multiplies the smaller ones before it, as in "two hundred five thousand"."""
    terms: list[int] = []
    for value in values:
        factor = 0
        while terms and terms[-1] < value:
            factor += terms.pop()
        terms.append((factor or 1) * value)
    return sum(terms)
