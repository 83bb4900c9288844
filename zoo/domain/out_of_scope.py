"""Utterances from which a model learns to answer "no intent"."""

import re
from collections.abc import Iterable
from random import Random

from zoo.domain.fillers import Fillers, unrelated_sentences
from zoo.domain.grammar import Sample, spoken_name
from zoo.domain.types import Domain, Phrase

_FUNCTION_WORDS = re.compile(
    "a|about|all|am|an|and|any|are|at|be|by|can|did|do|does|for|from|get|give|have|how|i|in|is|it|me|much|my"
    "|of|on|please|s|should|some|tell|that|the|there|this|to|want|was|what|when|where|which|who|why|will"
    "|would|you|your"
)


def out_of_scope_samples(domain: Domain, fillers: Fillers, count: int, seed: int) -> list[Sample]:
    """The author's own, gibberish, and everyday sentences that share no content word with the domain."""
    known = known_stems(domain)
    unrelated = [text for text in background_sentences(domain.language) if not stems([text]) & known]
    drawn = Random(seed).sample(unrelated, min(len(unrelated), count * 2 // 3))
    drawn += [text for _ in range(count - len(drawn)) if not stems([text := fillers.gibberish()]) & known]
    return [Sample(phrase) for phrase in (*domain.out_of_scope, *(Phrase(text, None) for text in drawn))]


def background_sentences(language: str) -> list[str]:
    """Everyday sentences, in this language as far as we have them and otherwise in English."""
    return list(dict.fromkeys(unrelated_sentences(language) + unrelated_sentences("en")))


def known_stems(domain: Domain) -> set[str]:
    texts = [phrase.text for phrase in domain.phrases()] + list(map(spoken_name, domain.intents))
    return stems(texts + [value.text for kind in domain.types.values() for value in kind.values[:200]])


def stems(texts: Iterable[str]) -> set[str]:
    words = (word for text in texts for word in re.findall(r"[^\W_]+", text.casefold()))
    return {word.removesuffix("s")[:5] for word in words if not _FUNCTION_WORDS.fullmatch(word)}
