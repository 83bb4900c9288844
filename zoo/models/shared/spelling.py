"""Build a domain's `Speller`."""

import math
import re
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from itertools import chain, islice, pairwise

import numpy as np

from zoo import builtins
from zoo.core.settings import Settings
from zoo.domain.grammar import annotated_values
from zoo.domain.types import Domain, Phrase
from zoo.layers.lexicon import LEVELS, Is, pack
from zoo.layers.lookup import fingerprint
from zoo.layers.spelling import EDGE, VALUE, Speller
from zoo.layers.words import distinct_words, fold, in_batches, strings
from zoo.models.shared.slip_contexts import slip_contexts
from zoo.models.shared.variants import between_slots, with_variants
from zoo.pretrained.lexicons import Vocabulary, vocabulary_of

_OWN = int(Is.REAL | Is.WHOLE)
_MOST_GUARDED = 1500
_SHORT_NAME = 5

# Frequencies, as in a `Lexicon`. The words of the lists share `_ALL_LISTED`.
_CARRIER, _MOST_GAIN, _LISTED, _ALL_LISTED, _VARIANT_LOSS = 58, 10, 60, 85, 4
_OWN_MEANING = 30  # two words that are this often written as one mean something else then


def spelling_for(domain: Domain, settings: Settings) -> tuple[Domain, Speller]:
    """The domain with its values' variants, for matching and resolving them, and its speller."""
    if not settings["spelling"]:
        return domain, Speller()
    vocabulary = vocabulary_of(domain.language)
    varied = with_variants(domain, vocabulary)
    if (frequencies := vocabulary.frequencies()) is None:
        return varied, Speller()

    phrases = [phrase for intent in domain.intents.values() for phrase in (*intent.phrases, *intent.replies)]
    wordings = _wordings(phrases)
    carriers = Counter(word for wording in wordings for word in wording if word not in (EDGE, VALUE))
    listed, other = _value_words(domain, phrases)
    variants = distinct_words(list(_added_synonyms(domain, varied))) - listed - other
    level = min(_ALL_LISTED - round(10 * math.log10(len(listed) + 1)), _LISTED)
    glued = {a + b for wording in wordings for a, b in pairwise(wording) if a in carriers and b in carriers}
    groups: list[tuple[Collection[str], int]] = [
        (listed, _OWN | Is.LISTED | level * LEVELS),
        (variants, _OWN | Is.LISTED | Is.VARIANT | (level - _VARIANT_LOSS) * LEVELS),
        (other, _OWN),
        (_names(domain, vocabulary), Is.NAME),
        (distinct_words([*_endings(phrases), *vocabulary.endings()]), Is.ENDING),
        (frequencies.rarer(glued - listed - variants - other - carriers.keys(), _OWN_MEANING), Is.GLUED),
        (_guarded(domain, phrases, vocabulary), Is.REAL if vocabulary.compounds else _OWN),
    ]
    for word, count in carriers.items():
        gain = min(round(5 * math.log10(count)), _MOST_GAIN)
        groups.append(([word], _OWN | int(Is.CARRIER) | (_CARRIER + gain) * LEVELS))
    keys = fingerprint(strings([word for words, _ in groups for word in words]))
    entries = np.repeat([int(entry) for _, entry in groups], [len(words) for words, _ in groups])
    one_word_values = {text.casefold() for text in _written(domain) if text.isalpha()}
    return varied, Speller(
        language=frequencies.lexicon,
        domain=pack(keys, entries),
        alphabet=frequencies.alphabet,
        keyboard=vocabulary.keyboard,
        # Contexts are pieces of phrases in plain text.
        contexts=slip_contexts(wordings, one_word_values, frequencies)
        if settings["remember_phrases"]
        else [],
        unknown=frequencies.unknown,
        compounds=vocabulary.compounds,
        capitals_mark_names=vocabulary.capitals_mark_names,
    )


def _value_words(domain: Domain, phrases: Sequence[Phrase]) -> tuple[set[str], set[str]]:
    """The words of values, and those that are only left alone: of codes, numbers and free text."""
    annotated = annotated_values(domain)
    named = (name for name, kind in domain.types.items() if not kind.builtin and not kind.free_text)
    values = [*_written(domain), *(text for name in named for text in annotated.get(name, ()))]
    other = [text for text in values if text.isupper()]
    other += [
        phrase.text[span.start : span.end] for phrase in phrases for span in phrase.spans if not span.blank
    ]
    other += [phrase.text for phrase in domain.out_of_scope]
    for kind in {kind.builtin for kind in domain.types.values() if kind.builtin}:
        other += builtins.samples(kind, domain.language)
    return distinct_words([text for text in values if not text.isupper()]), distinct_words(other)


def _names(domain: Domain, vocabulary: Vocabulary) -> set[str]:
    """A short word with a capital may be a name, whatever the dictionary says: Grace, Mark, Rose."""
    words = set(" ".join(_written(domain)).split()) if vocabulary.capitals_mark_names else ()
    return distinct_words(
        [word for word in words if word.istitle() and (len(word) <= _SHORT_NAME or vocabulary.is_name(word))]
    )


def _added_synonyms(domain: Domain, varied: Domain) -> Iterator[str]:
    for name, kind in domain.types.items():
        if varied.types[name] is not kind:
            for value, extended in zip(kind.values, varied.types[name].values, strict=True):
                yield from extended.synonyms[len(value.synonyms) :]


def _written(domain: Domain) -> Iterator[str]:
    return (
        text
        for kind in domain.types.values()
        for value in kind.values
        for text in (value.text, *value.synonyms)
    )


def _wordings(phrases: Sequence[Phrase]) -> list[list[str]]:
    """The phrases as folded words, with `VALUE` for each slot and `EDGE` for each start and end."""
    texts = [f" {VALUE} ".join(between_slots(phrase)) for phrase in phrases]
    rows = (row for _, words in in_batches(texts, 1024) for row in words["folded"].numpy())
    return [
        [EDGE, *(EDGE if word in b".!?" else word.decode() for word in row if word), EDGE] for row in rows
    ]


def _endings(phrases: Sequence[Phrase]) -> Iterator[str]:
    """What the phrases join to their slots: `licht` in `{raum}licht`."""
    for phrase in phrases:
        for text in between_slots(phrase)[1:]:
            yield from re.findall(r"^['’]?([^\W\d]{2,})", text)


def _guarded(domain: Domain, phrases: Sequence[Phrase], vocabulary: Vocabulary) -> list[str]:
    """Real words near the domain's. Outside English, many are too rare for the language's lexicon."""
    if vocabulary.language == "en":
        return []
    texts = chain(islice(_written(domain), _MOST_GUARDED), (phrase.text for phrase in phrases))
    words = list(dict.fromkeys(re.findall(r"[^\W\d_]{3,}", " ".join(texts).lower())))[:_MOST_GUARDED]
    near = vocabulary.neighbours(words, set("".join(words)))
    return [word.decode() for word in fold(strings(list(near))).numpy()]
