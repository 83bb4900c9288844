"""A language's words: how frequent each is, from wordfreq, and its forms, from simplemma."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping
from functools import cached_property
from itertools import chain, islice
from typing import NamedTuple

import numpy as np
import numpy.typing as npt
import tensorflow as tf
import wordfreq
from simplemma.strategies.dictionaries.dictionary_factory import SUPPORTED_LANGUAGES, DefaultDictionaryFactory

from zoo.core.reuse import reusable
from zoo.domain.language import base
from zoo.layers.lexicon import LEVELS, Is, Lexicon, entries, pack
from zoo.layers.lookup import fingerprint
from zoo.layers.words import fold, strings

_MOST_WORDS = 200_000
_MOST_LETTERS = 64
_NO_SLIP, _NO_COMPOUND = 31, 35  # frequencies, as in a `Lexicon`
_UNSPACED = {"zh", "ja", "ko"}
_COMPOUNDING = {"da", "de", "fi", "hu", "is", "nb", "nl", "sv"}
_AGGLUTINATING = {"fi", "hu", "tr"}
_ENDINGS = 60
_IN_WORDFREQ = {"no": "nb", "tl": "fil", "bs": "sh", "hr": "sh", "sr": "sh"}
_IN_SIMPLEMMA = {"no": "nb", "fil": "tl", "bs": "hbs", "hr": "hbs", "sr": "hbs"}

_QWERTY = ("qwertyuiop", "asdfghjkl", "zxcvbnm")
_KEYBOARDS = {
    **dict.fromkeys(("cs", "de", "hu", "sk", "sl"), ("qwertzuiop", "asdfghjkl", "yxcvbnm")),
    "fr": ("azertyuiop", "qsdfghjklm", "wxcvbn"),
    "ru": ("йцукенгшщзхъ", "фывапролджэ", "ячсмитьбю"),
    "uk": ("йцукенгшщзхї", "фівапролджє", "ячсмитьбю"),
}


class Frequencies(NamedTuple):
    """What `Speller` takes of a language."""

    lexicon: str
    alphabet: str
    unknown: int

    def rarer(self, words: Collection[str], than: int) -> set[str]:
        found = entries(Lexicon(self.lexicon).constant(), fingerprint(strings(list(words))))
        return {word for word, level in zip(words, found.numpy() % LEVELS, strict=True) if level < than}


_frequencies: dict[str, Frequencies] = {}  # 2 MB each, and slow to make


class Vocabulary:
    """One language's words. Its dictionary takes up to 200 MB, so keep it only while a model is built."""

    def __init__(self, language: str) -> None:
        self.language = language
        self.compounds = _IN_WORDFREQ.get(language, language) in _COMPOUNDING
        self.capitals_mark_names = language != "de"
        self.keyboard = _KEYBOARDS.get(language, _QWERTY)

    @cached_property
    def lemmas(self) -> Mapping[str, str]:
        """Each form's lemma. It is empty for a language that simplemma lacks."""
        code = _IN_SIMPLEMMA.get(self.language, self.language)
        return DefaultDictionaryFactory(0).get_dictionary(code) if code in SUPPORTED_LANGUAGES else {}

    @cached_property
    def words(self) -> set[str]:
        """The dictionary's, in their own case."""
        return set(self.lemmas)

    def lemma(self, word: str) -> str | None:
        """None for a word that the dictionary lacks. Only German has its nouns under their capitals."""
        noun = self.lemmas.get(word.capitalize()) if self.language == "de" else None
        return noun or self.lemmas.get(word.lower())

    def is_name(self, word: str) -> bool:
        """Whether a word is written with a capital, and the dictionary has it so."""
        return (
            self.capitals_mark_names
            and word.istitle()
            and any(self.lemmas.get(form) == form for form in (word, f"{word}s"))
        )

    def forms(self, words: Collection[str]) -> dict[str, list[str]]:
        """Each word's other forms, in lower case, the shortest first."""
        lemmas = {word: lemma.lower() for word in words if (lemma := self.lemma(word))}
        paradigms = {lemma: {lemma} for lemma in (*lemmas.values(), *map(str.lower, lemmas))}
        for form in self._candidates(paradigms):
            lemma = self.lemmas.get(form, "")
            same_kind = self.language != "de" or lemma.islower() != (lemma.capitalize() in self.words)
            if lemma.lower() in paradigms and same_kind and "'" not in form:
                paradigms[lemma.lower()].add(form.lower())
        forms = {}
        for word, lemma in lemmas.items():
            own = word.lower()
            # The dictionary has one lemma for a form, which may be a verb's where the list means a noun.
            siblings = paradigms[lemma] if own in paradigms[lemma] else ()
            near = {form for form in siblings if form == lemma or _is_near(form, own)}
            forms[word] = sorted((paradigms[own] | near) - {own}, key=lambda form: (len(form), form))
        return forms

    def _candidates(self, lemmas: Collection[str]) -> list[str]:
        if self.language != "en":
            initials = {initial for lemma in lemmas for initial in (lemma[0], lemma[0].upper())}
            return [form for form in self.words if form[0] in initials] if initials else []
        # A list names things, so "books" is a form of its "book", and "booked" is not.
        plurals = ((0, "s"), (0, "es"), (1, "ies"), (1, "ves"), (2, "ves"))
        return [lemma[: len(lemma) - cut] + ending for lemma in lemmas for cut, ending in plurals]

    def endings(self) -> list[str]:
        """The usual endings of a language that adds them to any name."""
        if self.language not in _AGGLUTINATING:
            return []
        pairs = ((form, self.lemmas[form]) for form in islice(self.lemmas, 0, None, 7))
        counts = Counter(form[len(lemma) :] for form, lemma in pairs if form.startswith(lemma))
        return [ending for ending, _ in counts.most_common() if 2 <= len(ending) <= 4][:_ENDINGS]

    def neighbours(self, words: Iterable[str], alphabet: Collection[str]) -> set[str]:
        """The dictionary's words that are one slip from any of these."""
        near = set(chain.from_iterable(_edits(word, alphabet) for word in words))
        return (near | set(map(str.capitalize, near))) & self.words

    def frequencies(self) -> Frequencies | None:
        """None for a language that wordfreq lacks, or whose words are single characters to us."""
        code = _IN_WORDFREQ.get(self.language, self.language)
        if code in _UNSPACED or code not in wordfreq.available_languages():
            return None
        if self.language not in _frequencies:
            _frequencies[self.language] = self._read_frequencies(code)
        return _frequencies[self.language]

    def _read_frequencies(self, code: str) -> Frequencies:
        bands = wordfreq.read_cBpack(
            wordfreq.available_languages()[code]
        )  # band n has the frequency 10**(-n/100)
        words = list(islice(chain.from_iterable(bands), _MOST_WORDS))
        levels = np.repeat(90 - np.arange(len(bands)) // 10, list(map(len, bands)))[: len(words)]
        unknown = min(int(levels[-1]) - 8, 15)
        respelled = [
            (n, other)
            for n, word in enumerate(words)
            if "'" in word or code != "en"
            for other in self._respellings(word)
        ]
        words += [word for _, word in respelled]
        levels = np.append(levels, levels[[n for n, _ in respelled]])

        common = _among(words, self.words)
        real = common | (levels >= _NO_SLIP)
        if code == "de":
            lemmas = [self.lemmas.get(word.capitalize(), "") for word in words]
            real |= np.array(lemmas, object) != ""
            pairs = zip(words, map(str.lower, lemmas), strict=True)
            declined = {lemma for word, lemma in pairs if lemma and word not in (lemma, f"{lemma}s")}
            common |= _among(list(map(str.lower, lemmas)), declined)
        whole = levels >= _NO_COMPOUND if self.compounds else real
        accented = [n for n, word in enumerate(words) if not word.isascii()]
        for n, folded in zip(accented, fold(strings([words[n] for n in accented])).numpy(), strict=True):
            words[n] = folded.decode()
        letters = Counter("".join(words[:5000]))
        alphabet = [
            letter
            for letter, count in letters.most_common(_MOST_LETTERS)
            if count > 5 and letter not in "0123456789.,'"
        ]
        flags = real * int(Is.REAL) | whole * int(Is.WHOLE) | common * int(Is.COMMON)
        return Frequencies(
            pack(fingerprint(tf.constant(words)), levels | flags), "".join(sorted(alphabet)), unknown
        )

    def _respellings(self, word: str) -> list[str]:
        """What we see of a word that wordfreq keeps whole across an apostrophe, or has case-folded."""
        if "'" in word:
            return word.split("'")
        if word.endswith("σ"):
            return [f"{word[:-1]}ς"]
        return [word.replace("ss", "ß")] if self.language == "de" and "ss" in word else []


@reusable(most=1)
def vocabulary_of(language: str) -> Vocabulary:
    return Vocabulary(base(language))


def _is_near(form: str, word: str) -> bool:
    return form.startswith(word[:-2]) and abs(len(form) - len(word)) <= 2


def _among(words: list[str], known: set[str]) -> npt.NDArray[np.bool_]:
    return np.fromiter(map(known.__contains__, words), bool, len(words))


def _edits(word: str, alphabet: Collection[str]) -> Iterator[str]:
    for cut in range(len(word) + 1):
        head, tail = word[:cut], word[cut:]
        yield from (head + tail[1:], head + tail[1:2] + tail[:1] + tail[2:])
        yield from (head + letter + rest for letter in alphabet for rest in (tail, tail[1:]))
