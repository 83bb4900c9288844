"""Made-up text: values for slots that have none, and utterances that belong to no intent."""

import re
import string
from collections.abc import Iterable
from functools import cache
from importlib.resources import files
from random import Random
from typing import Any

from rstr.xeger import Xeger

from zoo.domain.patterns import narrowed

_ONSETS = "b br c ch d f g gr h j k kr l m n p r s sh st t th v w y z".split()  # noqa: SIM905
_RIMES = "a a e e i i o o u an ar el en er in is on or us ia ey am".split()  # noqa: SIM905
_KEYBOARD = ("qwertyuiop", "asdfghjkl", "zxcvbnm")


@cache
def unrelated_sentences(language: str) -> list[str]:
    """Everyday sentences on many subjects, model-written. There are none for most languages."""
    path = files("zoo.domain") / "unrelated" / f"{language.partition('-')[0]}.txt"
    return path.read_text("utf-8").splitlines() if path.is_file() else []


class Fillers:
    """Draws made-up text. `texts` are the domain's own, which lend words where we have none."""

    def __init__(self, random: Random, language: str, texts: Iterable[str]) -> None:
        self._random = random
        self._space = "" if language[:2] in ("ja", "th", "zh") else " "
        sentences = unrelated_sentences(language) or [text for text in texts if text.strip()]
        sentences = sentences or unrelated_sentences("en")
        self._sentences = [text.split() if self._space else list("".join(text.split())) for text in sentences]

    def name(self, real_words: bool) -> str:
        """Something like the name of a person or a place; with `real_words`, often that of a work."""
        count = self._random.choice((1, 1, 2, 2, 2, 3))
        if not real_words or self._random.random() < 0.5:
            name = " ".join(self._invented_word() for _ in range(count))
        else:
            ends = (self._random.choice(self._sentences) for _ in range(count if self._space else 2 * count))
            name = self._space.join(self._random.choice(words[len(words) // 2 :]) for words in ends)
        return name.title() if self._random.random() < 0.5 else name

    def free_text(self) -> str:
        """One or two runs of words."""
        runs = []
        for _ in range(self._random.choice((1, 1, 2))):
            words = self._random.choice(self._sentences)
            runs.append(
                self._space.join(
                    words[self._random.randrange(len(words)) if self._random.random() < 0.6 else 0 :]
                )
            )
        return self._random.choice((", ", " and " if self._space else "", self._space)).join(runs)

    def gibberish(self) -> str:
        """Random letters, digits or punctuation."""
        choice = self._random.choice
        alphabet = choice(
            (*[string.ascii_lowercase] * 5, *_KEYBOARD, string.digits, string.digits, "?!.,#*-")
        )
        lengths = [self._random.randint(1, 8) for _ in range(choice((1, 1, 2, 2, 3, 4)))]
        words = ["".join(self._random.choices(alphabet, k=length)) for length in lengths]
        return " ".join(self._invented_word() if self._random.random() < 0.15 else word for word in words)

    def matching(self, pattern: str) -> list[str]:
        """Some texts that match a regular expression; none if Python's dialect cannot read it."""
        writer = Xeger(_Unhashed(self._random.random()), star_plus_limit=5)
        try:
            texts = [writer.xeger(narrowed(pattern)).strip() for _ in range(50)]
        except (re.error, KeyError, ValueError, IndexError):
            return []
        return [text for text in texts if text and text.isprintable()]

    def _invented_word(self) -> str:
        choice = self._random.choice
        return "".join(choice(_ONSETS) + choice(_RIMES) for _ in range(self._random.randint(2, 3)))


class _Unhashed(Random):
    """`Xeger` chooses from lists made of sets, whose order differs from one process to the next."""

    def choice(self, options: Any) -> Any:
        return super().choice(sorted(options, key=str))
