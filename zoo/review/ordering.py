"""Put logged utterances in the order in which labelling them teaches the most."""

from collections import Counter, defaultdict
from collections.abc import Container, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from zoo.core.parse import Parse
from zoo.core.progress import Progress
from zoo.domain.grammar import carrier
from zoo.domain.types import Phrase, Span
from zoo.review.candidate import Candidate
from zoo.review.topics import cohesion, topics
from zoo.review.usefulness import most_useful, trimmed
from zoo.review.vectors import Matrix
from zoo.training.sameness import identities

POOL = 3000
"""How many groups are compared with one another. Time and memory grow with its square."""
NEAR_DUPLICATE = 0.95

_CHUNK = 2000
_LEAST_DOUBT = 0.001


class Utterance(NamedTuple):
    """All the spellings of one phrase, parsed in the commonest."""

    identity: int
    times: int
    parse: Parse

    @property
    def need(self) -> float:
        """How many of its times are expected to have been answered wrongly."""
        return self.times * max(1 - self.parse.confidence, _LEAST_DOUBT)


Group = list[Utterance]
"""Near-duplicates. The first is the one to label."""


@dataclass(frozen=True)
class Queue:
    groups: Sequence[Group] = ()
    """The most useful first."""
    topics: Sequence[Sequence[Group]] = ()
    """Refused groups that may be a missing intent, the most said first."""


def order(
    counts: Counter[str], candidate: Candidate, labelled: Container[int], bar: Progress | None = None
) -> Queue:
    """Leave out the identities in `labelled`, and put first what is doubtful, frequent and new."""
    bar = bar or Progress(shown=False)
    bar.stage("Reading the log")
    groups = _by_wording(_parsed(counts, candidate, labelled, bar))
    if not groups:
        return Queue()
    bar.stage("Ordering the log")
    pool, rest = _draw_pool(groups)
    read = {row: trimmed(one) for row, one in candidate.reader.read([group[0].parse.text for group in pool])}
    merged = _merge_near_duplicates(pool, np.array([read[row].sentence for row in range(len(pool))]))
    pool, readings = list(merged.values()), [read[row] for row in merged]
    ranks = most_useful(readings, list(map(_need, pool)), candidate.vectors, candidate.word_vectors())
    sentences = np.array([reading.sentence for reading in readings])
    return Queue([*(pool[row] for row in ranks), *rest], _topics(pool, sentences, candidate))


def times(group: Group) -> int:
    return sum(utterance.times for utterance in group)


def as_phrase(parse: Parse) -> Phrase:
    return Phrase(parse.text, parse.intent, tuple(Span(one.slot, one.start, one.end) for one in parse.slots))


def _need(group: Group) -> float:
    return sum(utterance.need for utterance in group)


def _parsed(
    counts: Counter[str], candidate: Candidate, labelled: Container[int], bar: Progress
) -> list[Utterance]:
    texts = [text for text, _ in counts.most_common()]
    spellings: dict[int, str] = {}
    totals = Counter[int]()
    for key, text in zip(identities(texts), texts, strict=True):
        if key not in labelled:
            spellings.setdefault(key, text)
            totals[key] += counts[text]
    keys, utterances = sorted(spellings, key=lambda key: len(spellings[key])), []
    for start in range(0, len(keys), _CHUNK):
        chunk = keys[start : start + _CHUNK]
        parses = candidate.parser.parse_batch([spellings[key] for key in chunk])
        utterances += [Utterance(key, totals[key], parse) for key, parse in zip(chunk, parses, strict=True)]
        bar.update(len(utterances), len(keys))
    return [utterance for utterance in utterances if not utterance.parse.error]


def _by_wording(utterances: list[Utterance]) -> list[Group]:
    """Join those that differ only in their slots' values, unless the slots are most of what was said."""
    utterances.sort(key=lambda utterance: -utterance.need)
    wordings = [
        carrier(as_phrase(parse))
        if 2 * sum(len(slot.text) for slot in parse.slots) <= len(parse.text)
        else parse.text
        for _, _, parse in utterances
    ]
    groups: dict[tuple[str | None, int], Group] = defaultdict(list)
    for utterance, key in zip(utterances, identities(wordings), strict=True):
        groups[utterance.parse.intent, key].append(utterance)
    return sorted(groups.values(), key=_need, reverse=True)


def _draw_pool(groups: list[Group]) -> tuple[list[Group], list[Group]]:
    """A draw by need. The neediest alone would be mostly noise, in a large log."""
    waits = np.random.default_rng(0).exponential(size=len(groups)) / list(map(_need, groups))
    drawn = np.argsort(waits)
    return [groups[row] for row in sorted(drawn[:POOL])], [groups[row] for row in sorted(drawn[POOL:])]


def _merge_near_duplicates(groups: list[Group], vectors: Matrix) -> dict[int, Group]:
    """The new groups, by the position of the one that leads each."""
    is_near = vectors @ vectors.T >= NEAR_DUPLICATE
    merged: dict[int, Group] = {}
    for row, group in enumerate(groups):
        leaders = (int(other) for other in np.flatnonzero(is_near[row, :row]) if other in merged)
        leader = next((one for one in leaders if merged[one][0].parse.intent == group[0].parse.intent), row)
        merged.setdefault(leader, []).extend(group)
    return merged


def _topics(groups: list[Group], vectors: Matrix, candidate: Candidate) -> list[list[Group]]:
    refused = [row for row, group in enumerate(groups) if group[0].parse.intent is None]
    likeness = cohesion(candidate.vectors, [phrase.intent for phrase in candidate.phrases])
    found = [[groups[refused[row]] for row in rows] for rows in topics(vectors[refused], likeness)]
    return sorted(found, key=lambda topic: -sum(map(times, topic)))
