"""Which utterances to label first: those that settle the most of the model's doubt about a whole log.

Doubt lies on single words, about their slots, and on whole utterances, about their intents. Labelling an
utterance settles the doubt on whatever is like its words, or like it. Taking the greatest gain each time
favours what is doubtful, frequent, and unlike both the training phrases and the earlier choices.
"""

import heapq
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from zoo.review.vectors import Matrix, Reading

_WORDS_EACH = 8
_WORDS_AT_ONCE = 2000
_DOUBTFUL_WORDS = 3000
_CAREFUL_CHOICES = 300
_INTENT_WEIGHT = 0.5
_LEAST_DOUBT = 1e-4


class Doubts(NamedTuple):
    """Places of doubt, how far each utterance would settle each, and how far training has already."""

    weights: Matrix
    settling: Matrix
    settled: Matrix


def trimmed(reading: Reading) -> Reading:
    """With only its most doubtful words, so that a long utterance costs no more than a usual one."""
    kept = np.argsort(-reading.word_doubts, kind="stable")[:_WORDS_EACH]
    return reading._replace(words=reading.words[kept], word_doubts=reading.word_doubts[kept])


def most_useful(
    readings: Sequence[Reading], needs: Sequence[float], taught_sentences: Matrix, taught_words: Matrix
) -> list[int]:
    """The readings' positions. `needs` is how often each is expected to have been answered wrongly."""
    on_intent = np.array([reading.intent_doubt for reading in readings]) + _LEAST_DOUBT
    on_words = np.array([reading.word_doubts.max(initial=0) for reading in readings])
    scale = np.array(needs) / (on_intent + on_words)
    sentences = np.array([reading.sentence for reading in readings])
    intents = Doubts(
        np.asarray(_INTENT_WEIGHT * scale * on_intent, np.float32),
        _settling(sentences @ sentences.T),
        _settling((taught_sentences @ sentences.T).max(0)),
    )
    slots = _word_doubts(readings, scale * on_words, taught_words)
    return _greedily(Doubts(*(np.concatenate(pair, -1) for pair in zip(intents, slots, strict=True))))


def _word_doubts(readings: Sequence[Reading], totals: Matrix, taught: Matrix) -> Doubts:
    """Each utterance's total is shared among its words."""
    weights = np.concatenate(
        [
            total * reading.word_doubts / (reading.word_doubts.sum() + _LEAST_DOUBT)
            for reading, total in zip(readings, totals, strict=True)
        ],
        dtype=np.float32,
    )
    words = np.concatenate([reading.words for reading in readings])
    centre = taught.mean(0)  # an encoder's states have much in common, which says nothing
    words, taught = _unit(words - centre), _unit(taught - centre)
    chosen = np.argsort(-weights, kind="stable")[:_DOUBTFUL_WORDS]
    doubtful, likeness = words[chosen].T, np.zeros((len(readings), len(chosen)), np.float32)
    owners = np.repeat(np.arange(len(readings)), [len(reading.words) for reading in readings])
    for start in range(0, len(words), _WORDS_AT_ONCE):
        part = slice(start, start + _WORDS_AT_ONCE)
        for owner, cosines in zip(owners[part], words[part] @ doubtful, strict=True):
            np.maximum(likeness[owner], cosines, out=likeness[owner])
    return Doubts(weights[chosen], _settling(likeness), _settling((taught @ doubtful).max(0)))


def _greedily(doubts: Doubts) -> list[int]:
    weights, settling, settled = doubts
    heap, ranks = [(-np.inf, row) for row in range(len(settling))], list[int]()
    # Gains only fall, so one that still leads when it is brought up to date is the best.
    while heap and len(ranks) < _CAREFUL_CHOICES:
        _, row = heapq.heappop(heap)
        gain = float((settling[row] - settled).clip(0) @ weights)
        if heap and -gain > heap[0][0]:
            heapq.heappush(heap, (-gain, row))
        else:
            ranks.append(row)
            settled = np.maximum(settled, settling[row])
    return [*ranks, *(row for _, row in sorted(heap))]


def _settling(cosines: Matrix) -> Matrix:
    return np.asarray(cosines.clip(0) ** 2)


def _unit(vectors: Matrix) -> Matrix:
    return np.asarray(vectors / np.linalg.norm(vectors, axis=1, keepdims=True).clip(1e-9))
