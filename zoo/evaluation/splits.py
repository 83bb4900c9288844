"""Hold out part of a domain, so that no wording is both trained and tested on."""

from collections.abc import Iterable, Iterator, Mapping, Set
from dataclasses import replace
from random import Random

from zoo.core.errors import DomainError
from zoo.domain.grammar import Grammar, carrier
from zoo.domain.types import Domain, Phrase
from zoo.training.sameness import domain_identities, identities

Wordings = Mapping[Phrase, int]
"""A number for each phrase. Those that share one stay in one fold."""


def folds(domain: Domain, k: int, seed: int = 0) -> Iterator[tuple[Domain, list[Phrase]]]:
    """Each fold's training domain and its held-out phrases, with their blanks filled.

    Phrases with the same text or carrier phrase stay together, and each intent is spread evenly over the
    folds. No intent loses all its phrases, so one that has a single carrier phrase is never held out.
    """
    wordings = _wordings(domain)
    dealt = _shuffled(domain, wordings, Random(seed))
    if not 2 <= k <= len(dealt):
        advice = f"Ask for 2 to {len(dealt)} folds" if len(dealt) > 1 else "Add phrases, or give a test set"
        raise DomainError(
            f'Cannot split "{domain.name}" into {k} folds: it has {len(dealt)} differently worded phrases '
            f"that can be held out. {advice}."
        )
    grammar = Grammar(domain, seed)
    phrases = [(wordings[phrase], phrase) for phrase in (*domain.phrases(), *domain.out_of_scope)]
    for fold in range(k):
        held = set(dealt[fold::k])
        for intent in domain.intents.values():
            if all(wordings[phrase] in held for phrase in intent.phrases):  # it shares them all with others
                held.remove(wordings[intent.phrases[0]])
        training = _without(domain, wordings, held)
        filled = [grammar.fill(phrase) for wording, phrase in phrases if wording in held]
        # A filled blank can spell out a training phrase.
        keys, taught = identities([phrase.text for phrase in filled]), domain_identities(training)
        yield training, [phrase for phrase, key in zip(filled, keys, strict=True) if key not in taught]


def _wordings(domain: Domain) -> Wordings:
    """Two labellings of one text have different carrier phrases, so either likeness joins two phrases."""
    from scipy.cluster.hierarchy import DisjointSet

    replies = (reply for intent in domain.intents.values() for reply in intent.replies)
    phrases = [*domain.phrases(), *replies, *domain.out_of_scope]
    texts = identities([phrase.text for phrase in phrases])
    carriers = identities([carrier(phrase).lstrip("¿¡") for phrase in phrases])
    alike = DisjointSet([*texts, *carriers])
    for pair in zip(texts, carriers, strict=True):
        alike.merge(*pair)
    return {phrase: alike[text] for phrase, text in zip(phrases, texts, strict=True)}


def _shuffled(domain: Domain, wordings: Wordings, random: Random) -> list[int]:
    """Those that may be held out, intent by intent, so that dealing them in turn stratifies them."""
    groups = [sorted({wordings[phrase] for phrase in intent.phrases}) for intent in domain.intents.values()]
    needed = {group[0] for group in groups if len(group) == 1}
    groups.append(sorted({wordings[phrase] for phrase in domain.out_of_scope}))
    shuffled = (wording for group in groups for wording in random.sample(group, len(group)))
    return [wording for wording in dict.fromkeys(shuffled) if wording not in needed]


def _without(domain: Domain, wordings: Wordings, held: Set[int]) -> Domain:
    def kept(phrases: Iterable[Phrase]) -> tuple[Phrase, ...]:
        return tuple(phrase for phrase in phrases if wordings[phrase] not in held)

    intents = {
        name: replace(intent, phrases=kept(intent.phrases), replies=kept(intent.replies))
        for name, intent in domain.intents.items()
    }
    return replace(domain, intents=intents, out_of_scope=kept(domain.out_of_scope), problems=())
