"""The utterances that a model trains on."""

from collections import Counter
from collections.abc import Sequence

from zoo.core.settings import Settings
from zoo.domain.grammar import Grammar, Sample
from zoo.domain.out_of_scope import out_of_scope_samples
from zoo.domain.types import Domain
from zoo.layers.words import in_batches

_SMALL_DOMAIN = 50


def growth(domain: Domain, settings: Settings) -> float:
    """How many times more training a domain needs than a small one, by its phrases that have slots."""
    size = sum(bool(phrase.spans) for phrase in domain.phrases()) / _SMALL_DOMAIN
    return float(max(size, 1) ** settings["growth"])


def training_grammar(domain: Domain, settings: Settings, seed: int) -> Grammar:
    return Grammar(domain, seed, settings["swap_share"], settings["invent_share"], settings["reword_share"])


def draw_samples(domain: Domain, grammar: Grammar, settings: Settings, seed: int) -> list[Sample]:
    """The domain's phrases as written, then variations, bare replies and out-of-scope text."""
    phrases = sum(1 for _ in domain.phrases())
    samples = grammar.sample(max(int(settings["samples"] * growth(domain, settings)), 2 * phrases))
    count = len(samples)
    samples += grammar.replies(round(count * settings["reply_share"]))
    refusals = round(count * settings["out_of_scope_share"])
    return samples + out_of_scope_samples(domain, grammar.fillers, refusals, seed)


def count_words(texts: Sequence[str]) -> Counter[str]:
    """How often each word occurs, without case and accents."""
    counts: Counter[str] = Counter()
    for _, words in in_batches(texts, 2048):
        counts.update(word.decode() for word in words["folded"].numpy().ravel() if word)
    return counts
