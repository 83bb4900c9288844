"""Run a model over test phrases, training it first if need be."""

import os
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple, Protocol

import zoo
from zoo.core.errors import DomainError, suggest
from zoo.core.parse import Parse
from zoo.core.settings import StrPath
from zoo.domain import load_domain, load_phrases
from zoo.domain.grammar import Grammar, annotated_values
from zoo.domain.types import Domain, Phrase
from zoo.evaluation.scores import Evaluation, score
from zoo.evaluation.splits import folds


class Parses(Protocol):
    """A parser or a client."""

    def parse_batch(self, texts: Sequence[str]) -> list[Parse]: ...


class Job(NamedTuple):
    """One model to train and score. It holds only data, so it can be sent to another machine."""

    domain: Domain
    test: Sequence[Phrase]
    options: Mapping[str, Any]
    """Keyword arguments for `zoo.train`."""


Map = Callable[[Callable[[Job], Evaluation], Iterable[Job]], Iterable[Evaluation]]
"""`map`, or a pool's equivalent that keeps the order."""


def evaluate(parser: Parses, test: StrPath | Iterable[Phrase]) -> Evaluation:
    """Score a parser or a client on labelled phrases, or on a file or folder of them."""
    phrases = read_test(test) if isinstance(test, str | os.PathLike) else list(test)
    if not phrases or any(phrase.has_blanks for phrase in phrases):
        raise DomainError("The test needs at least one phrase, and a value in every slot.")
    warnings: list[str] = []
    if manifest := getattr(parser, "manifest", None):  # a client does not know the labels
        intents = manifest["intents"]
        named = {phrase.intent for phrase in phrases} - {None}
        if len(intents) == len(named) == 1 and named != set(intents):
            [ours], [theirs] = intents, named
            phrases = [replace(phrase, intent=phrase.intent and ours) for phrase in phrases]
            warnings.append(f'The test\'s only intent, "{theirs}", was taken to be the model\'s "{ours}".')
        warnings += _unknown("intent", (phrase.intent for phrase in phrases), intents)
        slots = (span.slot for phrase in phrases for span in phrase.spans)
        warnings += _unknown("slot", slots, manifest["slots"])
    parses = parser.parse_batch([phrase.text for phrase in phrases])
    if not any(phrase.spans for phrase in phrases) and any(parse.slots for parse in parses):
        warnings.append(
            "The test marks no slots, so each slot found makes a sentence wrong. Go by intent scores."
        )
    if refused := [parse.error for parse in parses if parse.error]:
        warnings.append(f"{len(refused)} of the phrases were not parsed: {refused[0]}")
    return score(phrases, parses, warnings)


def read_test(path: StrPath) -> list[Phrase]:
    """The phrases of a file or folder, with any blanks filled from its own lists."""
    phrases = load_phrases(path)
    if not any(phrase.has_blanks for phrase in phrases):
        return phrases
    domain = load_domain(path)
    annotated = annotated_values(domain)
    for phrase in domain.phrases():
        for span in phrase.spans:
            name = domain.intents[phrase.intent or ""].slots[span.slot]
            kind = domain.types[name]
            if not (kind.values or kind.builtin or kind.patterns or kind.free_text or annotated[name]):
                raise DomainError(
                    f"{phrase.place}: the test has no value for {{{span.slot}}}. Write [VALUE]({span.slot})."
                )
    return list(map(Grammar(domain, 0).fill, phrases))


def train_and_score(job: Job) -> Evaluation:
    return evaluate(zoo.train(job.domain, **job.options), job.test)


def cross_validate(
    domain: Domain | StrPath, k: int = 5, *, seed: int = 0, map: Map = map, **options: Any
) -> Evaluation:
    """Train `k` times with `zoo.train`'s options, and score each phrase by the model that did not see it."""
    domain = domain if isinstance(domain, Domain) else load_domain(domain)
    jobs = [Job(*fold, {"seed": seed, **options}) for fold in folds(domain, k, seed) if fold[1]]
    parts = list(map(train_and_score, jobs))
    outcomes = [outcome for part in parts for outcome in part.outcomes]
    tested = {outcome.phrase.intent for outcome in outcomes}
    warnings = [str(problem) for problem in domain.problems]
    warnings += [
        f'The intent "{name}" has one wording, which cannot be held out, so it is not scored. Add phrases.'
        for name in domain.intents
        if name not in tested
    ]
    return Evaluation(outcomes, warnings, parts)


def _unknown(kind: str, used: Iterable[str | None], known: Collection[str]) -> list[str]:
    """A warning about the test's labels that the model lacks, if there are any."""
    counts = Counter(name for name in used if name and name not in known).most_common()
    if not counts:
        return []
    names = ", ".join(f'"{name}" ({count} in the test)' for name, count in counts[:10])
    more = f" and {len(counts) - 10} more" if len(counts) > 10 else ""
    remedy = "Add them to the domain, or rename them." if counts[1:] else suggest(counts[0][0], known)
    return [f"The model has no {kind} {names}{more}. These count as errors. {remedy}"]
