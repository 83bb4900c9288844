"""The other ways in which a list's values are written: inflected, spaced, cased or without their umlauts."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import chain, islice, product
from typing import NamedTuple

from zoo.domain.types import Domain, Phrase
from zoo.layers.words import phrase_keys
from zoo.pretrained.lexicons import Vocabulary

MAX_VARIED_VALUES, MAX_VARIED_ENGLISH = 5000, 500
"""A longer list gets no variants. Long lists are of names, which English does not inflect."""
_MOST_FORMS = 200  # of one value
_FORMS_OF_A_LIST = 50_000
_LETTERS = re.compile(r"((?:[^\W\d_]|[\u0300-\u036f\u0900-\u0963])+)")
_UMLAUTS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue", "ø": "oe", "å": "aa", "æ": "ae", "œ": "oe"})
_STROKES = str.maketrans("łđøı", "ldoi")


class _Spelling(NamedTuple):
    kind: str
    value: int
    text: str


def with_variants(domain: Domain, vocabulary: Vocabulary) -> Domain:
    """The domain with further synonyms. None has another meaning in the domain, or fits two values."""
    longest = MAX_VARIED_ENGLISH if vocabulary.language == "en" else MAX_VARIED_VALUES
    values = {
        name: list(kind.values)
        for name, kind in domain.types.items()
        if not kind.free_text and len(kind.values) <= longest
    }
    written = [
        _Spelling(name, n, text)
        for name, listed in values.items()
        for n, value in enumerate(listed)
        for text in (value.text, *value.synonyms)
    ]
    forms = vocabulary.forms({word for spelling in written for word in _LETTERS.findall(spelling.text)})
    variants = []
    for name, n, text in written:
        most = min(_MOST_FORMS, _FORMS_OF_A_LIST // len(values[name]))
        own = chain(_respelled(text, vocabulary), islice(_inflected(text, forms, vocabulary), most))
        variants += [_Spelling(name, n, variant) for variant in own]
    for name, n, text in _unambiguous(variants, [spelling.text for spelling in written], domain):
        values[name][n] = values[name][n]._replace(synonyms=(*values[name][n].synonyms, text))
    varied = {name: replace(domain.types[name], values=listed) for name, listed in values.items()}
    return replace(domain, types={**domain.types, **varied})


def _unambiguous(variants: Sequence[_Spelling], listed: Sequence[str], domain: Domain) -> list[_Spelling]:
    """Beside the value "hall", and phrases with "lights", "hall lights" is not the value "hall light"."""
    wording = set(
        _LETTERS.findall(" ".join(chain.from_iterable(map(between_slots, domain.phrases()))).lower())
    )
    lowered = set(map(str.lower, listed))
    keys = phrase_keys([*(variant.text for variant in variants), *listed, *wording])[0].tolist()
    taken = {0, *keys[len(variants) :]}
    claims: dict[tuple[str, int], dict[int, _Spelling]] = {}
    for key, variant in zip(keys, variants, strict=False):
        rest = " ".join(word for word in variant.text.lower().split() if word not in wording)
        if key not in taken and (rest not in lowered or rest == variant.text.lower()):
            claims.setdefault((variant.kind, key), {})[variant.value] = variant
    return [variant for claim in claims.values() if len(claim) == 1 for variant in claim.values()]


def between_slots(phrase: Phrase) -> list[str]:
    edges = [0, *(edge for span in phrase.spans for edge in (span.start, span.end)), len(phrase.text)]
    return [phrase.text[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True)]


def _inflected(text: str, forms: Mapping[str, Sequence[str]], vocabulary: Vocabulary) -> Iterator[str]:
    parts = _LETTERS.split(text)
    options = [[part, *forms.get(part, ())] if len(part) > 2 else [part] for part in parts]
    if vocabulary.language == "en":
        # Only the last word takes a plural, and a name takes none: Williams is not William.
        last = options[-2] if len(parts) > 1 and not parts[-1] and not vocabulary.is_name(parts[-2]) else []
        yield from ("".join([*parts[:-2], form]) for form in last)
        return
    # One word at a time comes first, since the whole product may be cut short.
    for n, own in enumerate(options):
        yield from (
            "".join([*parts[:n], form, *parts[n + 1 :]]) for form in own[1 : 1 + _MOST_FORMS // len(parts)]
        )
    yield from map("".join, product(*options))


def _respelled(text: str, vocabulary: Vocabulary) -> Iterator[str]:
    lower = text.lower()
    if not text.isascii():
        yield from (text.upper(), text.title(), lower.translate(_UMLAUTS), lower.translate(_STROKES))
    if "I" in text and vocabulary.language in ("tr", "az"):
        yield text.replace("I", "ı")
    words = re.split(r"[ -]", lower)
    if not all(map(_LETTERS.fullmatch, words)):
        if re.fullmatch(r"[^\d]*[^\W\d]['’.][^\d]*", lower):
            yield re.sub("['’.]", "", lower)
    elif 2 <= len(words) <= 3:
        yield "-".join(words) if " " in lower else " ".join(words)
        joined = "".join(words)
        if min(map(len, words)) > 2 or joined not in vocabulary.words:  # "a part" is not "apart"
            yield joined
    elif len(words) == 1:
        yield from _parted(lower, vocabulary)


def _parted(word: str, vocabulary: Vocabulary) -> Iterator[str]:
    """`dish washer` and `t.v.`."""
    if 2 <= len(word) <= 4 and word.isascii() and (len(word) == 2 or not vocabulary.lemma(word)):
        yield from (".".join(word), ".".join(word) + ".")
    for cut in range(3, len(word) - 2):
        head, tail = word[:cut], word[cut:]
        if len(word) > 6 and vocabulary.lemma(head) and vocabulary.lemma(tail):
            yield from (f"{head} {tail}", f"{head}-{tail}")
