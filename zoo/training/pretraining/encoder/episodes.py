"""The batches that an encoder learns from. Each depends only on the seed and the step, so a run resumes."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from random import Random
from typing import Any

import numpy as np
import numpy.typing as npt

from zoo.core.settings import Settings
from zoo.domain.types import Phrase
from zoo.layers.base import Tensors
from zoo.layers.moods import Mood
from zoo.layers.words import code_point_spans, split_words, strings
from zoo.models.shared.labels import tags_of
from zoo.training.pretraining.corpus import Corpus
from zoo.training.pretraining.encoder import wordings
from zoo.training.pretraining.encoder.wordings import Clause

EPISODES = 2
_MOST_SLOTS = 24  # that an episode tells apart, unless its utterances have more
_LONGEST = 130  # characters: longer utterances cost much and are unlike commands
_TRIES = 20


@dataclass
class _Row:
    text: str = ""
    clauses: list[tuple[int, Clause]] = field(default_factory=list)
    """Each with the place where it starts."""
    twin: int | None = None
    """The row that says the opposite."""


class Episodes:
    """A batch starts with `EPISODES` episodes: utterances of one domain, in groups that share a label.

    General text follows, from the domains without labels; then, in English, commands in other moods,
    joined requests and opposites.
    """

    def __init__(self, corpus: Corpus, settings: Settings, english: bool, seed: int) -> None:
        self._corpus, self._settings, self._english, self._seed = corpus, settings, english, seed
        self._slot_numbers = {slot: number for number, slot in enumerate(corpus.slots)}
        self._labelled = [name for name in corpus.rows if corpus.groups[name]]
        self._general = [name for name in corpus.rows if not corpus.groups[name]] or self._labelled
        self._shares = [
            (min(len(corpus.rows[name]), 3000) * min(len(corpus.groups[name]), 20)) ** 0.5
            for name in self._labelled
        ]

    def batch(self, step: int) -> dict[str, npt.NDArray[Any]]:
        """`text`, `twins`, and for each word `moods` and `openings`, where -1 is not labelled.

        For the episodes' rows alone: `intents`; `tags`, which number the batch's `slots`; and `own_slots`.
        """
        random = Random(f"{self._seed} {step}")
        domains = random.choices(self._labelled, self._shares, k=EPISODES)
        episodes = [self._episode(domain, random) for domain in domains]
        phrases = [phrase for episode in episodes for phrase in episode]
        general = [self._any(self._general, random) for _ in range(self._settings["general_utterances"])]
        rows = [_Row(p.text, [(0, Clause(p.text, self._mood(p)))]) for p in (*phrases, *general)]
        if self._english:
            rows += [self._composed(random) for _ in range(self._settings["composed_utterances"])]
            _add_opposites(rows, len(phrases))
        words = split_words(strings([row.text for row in rows]))
        slots = [self._slots(*pair, random) for pair in zip(domains, episodes, strict=True)]
        batch_slots = sorted(set().union(*slots))
        intents = [phrase.intent for phrase in phrases]
        return {
            "text": words["text"].numpy(),
            "twins": np.array([n if row.twin is None else row.twin for n, row in enumerate(rows)], np.int32),
            "intents": np.array([intents.index(name) if name else -1 for name in intents], np.int32),
            "tags": tags_of([[(batch_slots.index(s.slot), s) for s in p.spans] for p in phrases], words),
            "slots": np.array([self._slot_numbers[slot] for slot in batch_slots], np.int32),
            "own_slots": np.array([[slot in own for slot in batch_slots] for own in slots], bool).repeat(
                len(episodes[0]), 0
            ),
            **_clause_labels(rows, words),
        }

    def _episode(self, domain: str, random: Random) -> list[Phrase]:
        groups = list(self._corpus.groups[domain].values())
        size = self._settings["batch_size"] // EPISODES
        chosen = random.choices(groups, [len(group) ** 0.5 for group in groups], k=size)
        return [self._short(chosen[place // 3], random) for place in range(size)]

    def _slots(self, domain: str, episode: Sequence[Phrase], random: Random) -> set[str]:
        used = {span.slot for phrase in episode for span in phrase.spans}
        others = sorted(self._corpus.slots_of[domain] - used)
        return used | set(random.sample(others, min(len(others), max(_MOST_SLOTS - len(used), 0))))

    def _short(self, numbers: Sequence[int], random: Random) -> Phrase:
        for _ in range(_TRIES):
            if len((phrase := self._corpus.phrase(random.choice(numbers))).text) <= _LONGEST:
                break
        return phrase

    def _any(self, domains: Sequence[str], random: Random) -> Phrase:
        shares = self._shares if domains is self._labelled else None
        return self._short(self._corpus.rows[random.choices(domains, shares)[0]], random)

    def _mood(self, phrase: Phrase) -> Mood | None:
        return wordings.mood_of(phrase) if self._english else None

    def _composed(self, random: Random) -> _Row:
        """A command in some mood, or two requests in one utterance."""
        domains = random.choice((self._labelled, random.choices(self._labelled, self._shares)))
        row = _Row()
        for place in range(1 + (random.random() < 0.45)):
            row.text += wordings.joiner(random) * place
            clause = self._request(domains, random, reword=random.random() < (0.3 if place else 0.8))
            row.clauses.append((len(row.text), clause))
            row.text += clause.text
        row.text += random.choice(("", "", "", "", ".", "?"))
        return row

    def _request(self, domains: Sequence[str], random: Random, reword: bool) -> Clause:
        for attempt in range(2 * _TRIES):
            phrase = self._any(domains if attempt < _TRIES else self._labelled, random)
            if len(phrase.text) > _LONGEST / 2:
                continue
            if reword and (command := wordings.command_in(phrase.text)):
                return wordings.reworded(command, random)
            if not reword and (request := wordings.as_request(phrase)):
                return request
        return Clause(phrase.text, None)


def _add_opposites(rows: list[_Row], count: int) -> None:
    for number, row in enumerate(rows[:count]):
        if len(row.text) <= _LONGEST / 2 and (text := wordings.opposite(row.text)):
            row.twin = len(rows)
            rows.append(_Row(text, [(0, Clause(text, row.clauses[0][1].mood))], number))


def _clause_labels(rows: Sequence[_Row], words: Tensors) -> dict[str, npt.NDArray[np.int32]]:
    starts = code_point_spans(words["text"][:, None], words["starts"], words["ends"])[0].numpy()
    moods, openings = np.full(starts.shape, -1, np.int32), np.zeros(starts.shape, np.int32)
    for number, row in enumerate(rows):
        for start, clause in row.clauses:
            inside = np.flatnonzero((starts[number] >= start) & (starts[number] < start + len(clause.text)))
            moods[number, inside] = -1 if clause.mood is None else clause.mood
            openings[number, inside[:1]] = start > 0
    present = words["present"].numpy()
    return {"moods": np.where(present, moods, -1), "openings": np.where(present, openings, -1)}
