"""Utterances from which a model learns to answer "no intent"."""

import re
from collections.abc import Iterable
from random import Random

from zoo.domain.fillers import Fillers, unrelated_sentences
from zoo.domain.grammar import Sample
from zoo.domain.types import Domain, Phrase

_FUNCTION_WORDS = frozenset(
    "a about all am an and any are at be by can did do does for from get give have how i in is it me much my "  # noqa: SIM905
    "of on please s should some tell that the there this to want was what when where which who why will would "
    "you your".split()
)


def out_of_scope_samples(domain: Domain, fillers: Fillers, count: int, seed: int) -> list[Sample]:
    """The author's own, gibberish, and everyday sentences that share no content word with the domain."""
    random = Random(seed)
    texts = [phrase.text for phrase in domain.phrases()]
    texts += [re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name) for name in domain.intents]
    texts += [value.text for kind in domain.types.values() for value in kind.values[:200]]
    known = _stems(texts)
    unrelated = [text for text in unrelated_sentences() if not _stems([text]) & known]
    drawn = random.sample(unrelated, min(len(unrelated), count * 2 // 3))
    drawn += [text for _ in range(count - len(drawn)) if not _stems([text := fillers.gibberish()]) & known]
    return [Sample(phrase) for phrase in (*domain.out_of_scope, *(Phrase(text, None) for text in drawn))]


def _stems(texts: Iterable[str]) -> set[str]:
    words = (word for text in texts for word in re.findall(r"[^\W_]+", text.casefold()))
    return {word.removesuffix("s")[:5] for word in words if word not in _FUNCTION_WORDS}
