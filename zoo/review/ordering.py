"""Put logged utterances in the order in which labelling them teaches the most."""

import heapq
from collections import Counter, defaultdict
from collections.abc import Collection, Container, Sequence
from dataclasses import dataclass
from typing import NamedTuple, TypeVar

import numpy as np

from zoo.core.parse import Parse
from zoo.core.progress import Progress
from zoo.domain.grammar import carrier
from zoo.domain.types import Phrase, Span
from zoo.review.candidate import Candidate
from zoo.review.topics import cohesion, topics
from zoo.review.vectors import Matrix
from zoo.training.sameness import identities

T = TypeVar("T")

PARSED = 8000
"""How many different utterances one ordering parses, which is most of its time."""
POOL = 3000
"""How many groups are compared with one another. Time and memory grow with its square."""
NEAR_DUPLICATE = 0.95

_CHUNK = 500
_LEAST_DOUBT = 0.001
_CAREFUL_CHOICES = 300
_CHANCE_OF_REPEAT = 0.1  # of what was said only once


class _Said(NamedTuple):
    identity: int
    times: int
    text: str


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
    deferred: int = 0
    """How many different utterances were not drawn this time."""


def order(
    counts: Counter[str], candidate: Candidate, labelled: Collection[int], bar: Progress | None = None
) -> Queue:
    """Leave out the identities in `labelled`, and put first what is doubtful, frequent and new."""
    bar = bar or Progress(shown=False)
    bar.stage("Reading the log")
    random = np.random.default_rng(len(labelled))  # each round of labels brings a new draw
    said = _unlabelled(counts, labelled)
    drawn, deferred = _draw(said, [one.times for one in said], PARSED, random)
    groups = _by_wording(_parsed(drawn, candidate, bar))
    if not groups:
        return Queue()
    bar.stage("Ordering the log")
    # The neediest alone would be mostly noise, in a large log.
    pool, rest = _draw(groups, list(map(_need, groups)), POOL, random)
    pool, vectors = _merge_near_duplicates(pool, candidate.embed([group[0].parse.text for group in pool]))
    ranks = _most_useful(pool, vectors, candidate.vectors)
    return Queue([*(pool[row] for row in ranks), *rest], _topics(pool, vectors, candidate), len(deferred))


def times(group: Group) -> int:
    return sum(utterance.times for utterance in group)


def as_phrase(parse: Parse) -> Phrase:
    return Phrase(parse.text, parse.intent, tuple(Span(one.slot, one.start, one.end) for one in parse.slots))


def _need(group: Group) -> float:
    return sum(utterance.need for utterance in group)


def _unlabelled(counts: Counter[str], labelled: Container[int]) -> list[_Said]:
    texts = [text for text, _ in counts.most_common()]
    spellings: dict[int, str] = {}
    totals = Counter[int]()
    for key, text in zip(identities(texts), texts, strict=True):
        if key not in labelled:
            spellings.setdefault(key, text)
            totals[key] += counts[text]
    return [_Said(key, totals[key], text) for key, text in spellings.items()]


def _parsed(said: list[_Said], candidate: Candidate, bar: Progress) -> list[Utterance]:
    said, utterances = sorted(said, key=lambda one: len(one.text)), []
    for start in range(0, len(said), _CHUNK):
        chunk = said[start : start + _CHUNK]
        parses = candidate.parser.parse_batch([one.text for one in chunk])
        utterances += [Utterance(*one[:2], parse) for one, parse in zip(chunk, parses, strict=True)]
        bar.update(len(utterances), len(said))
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


def _draw(
    items: list[T], weights: Sequence[float], count: int, random: np.random.Generator
) -> tuple[list[T], list[T]]:
    """Up to `count` of the items, drawn by weight, and the others. Both keep their order."""
    drawn = np.argsort(random.exponential(size=len(items)) / weights)
    return [items[row] for row in sorted(drawn[:count])], [items[row] for row in sorted(drawn[count:])]


def _merge_near_duplicates(groups: list[Group], vectors: Matrix) -> tuple[list[Group], Matrix]:
    is_near = vectors @ vectors.T >= NEAR_DUPLICATE
    merged: dict[int, Group] = {}
    for row, group in enumerate(groups):
        leaders = (int(other) for other in np.flatnonzero(is_near[row, :row]) if other in merged)
        leader = next((one for one in leaders if merged[one][0].parse.intent == group[0].parse.intent), row)
        merged.setdefault(leader, []).extend(group)
    return list(merged.values()), vectors[list(merged)]


def _most_useful(groups: list[Group], vectors: Matrix, taught: Matrix) -> list[int]:
    """Choose in turn the group that settles the most need which is left. A label settles what is like it.

    A group's own need counts only as far as it will be said again. The most doubtful utterances are
    often oddities, and a model learns less from those than from typical ones.
    """
    needs = np.array(list(map(_need, groups)), np.float32)
    unrepeated = (1 - _CHANCE_OF_REPEAT) * needs / list(map(times, groups))
    settling = (vectors @ vectors.T).clip(0) ** 2
    settled = (vectors @ taught.T).max(1).clip(0) ** 2
    heap, ranks = [(-np.inf, row) for row in range(len(groups))], list[int]()
    # Gains only fall, so one that still leads when it is brought up to date is the best.
    while heap and len(ranks) < _CAREFUL_CHOICES:
        _, row = heapq.heappop(heap)
        added = (settling[row] - settled).clip(0)
        gain = float(added @ needs - added[row] * unrepeated[row])
        if heap and -gain > heap[0][0]:
            heapq.heappush(heap, (-gain, row))
        else:
            ranks.append(row)
            settled = np.maximum(settled, settling[row])
    return [*ranks, *(row for _, row in sorted(heap))]


def _topics(groups: list[Group], vectors: Matrix, candidate: Candidate) -> list[list[Group]]:
    refused = [row for row, group in enumerate(groups) if group[0].parse.intent is None]
    likeness = cohesion(candidate.vectors, [phrase.intent for phrase in candidate.phrases])
    found = [[groups[refused[row]] for row in rows] for rows in topics(vectors[refused], likeness)]
    return sorted(found, key=lambda topic: -sum(map(times, topic)))
