"""Run a model over test phrases, training it first if need be."""

import os
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence, Set
from dataclasses import replace
from typing import Any, NamedTuple, Protocol, Unpack

import zoo
from zoo.core.errors import DomainError, suggest
from zoo.core.parse import Options, Parse
from zoo.core.settings import StrPath
from zoo.domain import load_domain
from zoo.domain.sources import excerpt
from zoo.domain.types import Domain, Phrase, Span
from zoo.evaluation.held_out import FilledPhrase, read_test
from zoo.evaluation.scores import Evaluation, Outcome
from zoo.evaluation.splits import folds
from zoo.training.sameness import domain_identities, identities, recorded_identities


class Parses(Protocol):
    """A parser or a client."""

    def parse_batch(self, texts: Sequence[str], **options: Unpack[Options]) -> list[Parse]: ...


class Job(NamedTuple):
    """One model to train and score. It holds only data, so it can be sent to another machine."""

    domain: Domain
    test: Sequence[Phrase]
    options: Mapping[str, Any]
    """Keyword arguments for `zoo.train`."""


Map = Callable[[Callable[[Job], Evaluation], Iterable[Job]], Iterable[Evaluation]]
"""`map`, or a pool's equivalent that keeps the order."""


def evaluate(
    parser: Parses, test: StrPath | Iterable[Phrase], *, trained_on: Domain | StrPath | None = None
) -> Evaluation:
    """Score a parser or a client on labelled phrases, or on a file or folder of them.

    `trained_on` is the model's domain. It is needed only if the model has no record of its phrases.
    """
    phrases = read_test(test) if isinstance(test, str | os.PathLike) else list(test)
    if not phrases or any(phrase.has_blanks for phrase in phrases):
        raise DomainError("The test needs at least one phrase, and a value in every slot.")
    warnings: list[str] = []
    taught = None if trained_on is None else domain_identities(_as_domain(trained_on))
    if manifest := getattr(parser, "manifest", None):  # a client does not know the labels
        if taught is None and (taught := recorded_identities(manifest)) is None:
            warnings.append(
                "The model has no record of its training phrases, so any that the test repeats go unnoticed. "
                "Name its domain with --trained-on."
            )
        intents = manifest["intents"]
        named = {phrase.intent for phrase in phrases} - {None}
        if len(intents) == len(named) == 1 and named != set(intents):
            [ours], [theirs] = intents, named
            phrases = [replace(phrase, intent=phrase.intent and ours) for phrase in phrases]
            warnings.append(f'The test\'s only intent, "{theirs}", was taken to be the model\'s "{ours}".')
        warnings += _unknown("intent", (phrase.intent for phrase in phrases), intents)
        slots = (span.slot for phrase in phrases for span in phrase.spans)
        warnings += _unknown("slot", slots, manifest["slots"])
    parses = _parse_by_their_clocks(parser, phrases)
    if not any(phrase.spans for phrase in phrases) and any(parse.slots for parse in parses):
        warnings.append(
            "The test marks no slots, so each slot found makes a sentence wrong. Go by intent scores."
        )
    if refused := [parse.error for parse in parses if parse.error]:
        warnings.append(f"{len(refused)} of the phrases were not parsed: {refused[0]}")
    if undated := [phrase for phrase in phrases if not phrase.now and any(map(_states_a_date, phrase.spans))]:
        warnings.append(
            f"The test states dates, as in {excerpt(undated[0].text)}, but no clock, so its scores can "
            'change from day to day. Give it one, such as "now: 2024-02-28T14:00-08:00".'
        )
    seen: Sequence[bool | None] = [None] * len(phrases) if taught is None else _trained_on(phrases, taught)
    if repeated := [phrase for phrase, was_seen in zip(phrases, seen, strict=True) if was_seen]:
        warnings.append(
            f"The model was trained on {len(repeated):,} of the {len(phrases):,} test phrases, such as "
            f"{excerpt(repeated[0].text)}. They flatter the scores: remove them from the test."
        )
    return Evaluation([Outcome(*row) for row in zip(phrases, parses, seen, strict=True)], warnings)


def _parse_by_their_clocks(parser: Parses, phrases: Sequence[Phrase]) -> list[Parse]:
    clocks: dict[tuple[str, str | None], list[int]] = defaultdict(list)
    for row, phrase in enumerate(phrases):
        clocks[repr(phrase.now), phrase.timezone].append(row)  # one instant in two zones is two clocks
    parses: dict[int, Parse] = {}
    for rows in clocks.values():
        options, first = Options(), phrases[rows[0]]
        if first.now:
            options["now"] = first.now
        if first.timezone:
            options["timezone"] = first.timezone
        parses.update(
            zip(rows, parser.parse_batch([phrases[row].text for row in rows], **options), strict=True)
        )
    return [parses[row] for row in range(len(phrases))]


def _states_a_date(span: Span) -> bool:
    return bool(re.match(r"\d{4}-(\d\d|W\d\d)(-\d\d|$)", span.value or ""))


def _as_domain(domain: Domain | StrPath) -> Domain:
    return domain if isinstance(domain, Domain) else load_domain(domain)


def _trained_on(phrases: Sequence[Phrase], taught: Set[int]) -> list[bool]:
    texts = [phrase.text for phrase in phrases]
    written = [phrase.written if isinstance(phrase, FilledPhrase) else phrase.text for phrase in phrases]
    return [not taught.isdisjoint(keys) for keys in zip(identities(texts), identities(written), strict=True)]


def train_and_score(job: Job) -> Evaluation:
    return evaluate(zoo.train(job.domain, **job.options), job.test, trained_on=job.domain)


def cross_validate(
    domain: Domain | StrPath, k: int = 5, *, seed: int = 0, map: Map = map, **options: Any
) -> Evaluation:
    """Train `k` times with `zoo.train`'s options, and score each phrase by the model that did not see it."""
    domain = _as_domain(domain)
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
