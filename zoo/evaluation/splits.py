"""Hold out part of a domain, so that no wording is both trained and tested on."""

from collections.abc import Iterable, Iterator, Set
from dataclasses import replace
from random import Random

from zoo.core.errors import DomainError
from zoo.domain.grammar import Grammar, carrier
from zoo.domain.types import Domain, Phrase


def folds(domain: Domain, k: int, seed: int = 0) -> Iterator[tuple[Domain, list[Phrase]]]:
    """Each fold's training domain and its held-out phrases, with their blanks filled.

    Phrases with the same carrier phrase stay together, and each intent is spread evenly over the folds.
    No intent loses all its phrases, so one that has a single carrier phrase is never held out.
    """
    dealt = _shuffled_wordings(domain, Random(seed))
    if not 2 <= k <= len(dealt):
        advice = f"Ask for 2 to {len(dealt)} folds" if len(dealt) > 1 else "Add phrases, or give a test set"
        raise DomainError(
            f'Cannot split "{domain.name}" into {k} folds: it has {len(dealt)} differently worded phrases '
            f"that can be held out. {advice}."
        )
    grammar = Grammar(domain, seed)
    phrases = [(_wording(phrase), phrase) for phrase in (*domain.phrases(), *domain.out_of_scope)]
    for fold in range(k):
        held = set(dealt[fold::k])
        for intent in domain.intents.values():
            if held.issuperset(map(_wording, intent.phrases)):  # it shares all its wordings with others
                held.remove(_wording(intent.phrases[0]))
        yield _without(domain, held), [grammar.fill(phrase) for wording, phrase in phrases if wording in held]


def _wording(phrase: Phrase) -> str:
    return " ".join(carrier(phrase).split()).strip(" ?!.,¿¡。？！")


def _shuffled_wordings(domain: Domain, random: Random) -> list[str]:
    """Those that may be held out, intent by intent, so that dealing them in turn stratifies them."""
    groups = [sorted(set(map(_wording, intent.phrases))) for intent in domain.intents.values()]
    needed = {group[0] for group in groups if len(group) == 1}
    groups.append(sorted(set(map(_wording, domain.out_of_scope))))
    shuffled = (wording for group in groups for wording in random.sample(group, len(group)))
    return [wording for wording in dict.fromkeys(shuffled) if wording not in needed]


def _without(domain: Domain, held: Set[str]) -> Domain:
    def kept(phrases: Iterable[Phrase]) -> tuple[Phrase, ...]:
        return tuple(phrase for phrase in phrases if _wording(phrase) not in held)

    intents = {
        name: replace(intent, phrases=kept(intent.phrases), replies=kept(intent.replies))
        for name, intent in domain.intents.items()
    }
    return replace(domain, intents=intents, out_of_scope=kept(domain.out_of_scope), problems=())
