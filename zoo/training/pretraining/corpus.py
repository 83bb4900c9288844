"""The source domains of pre-training. Their utterances stay on disk, and are read a batch at a time."""

import gzip
import hashlib
import json
import re
import zlib
from array import array
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import IO, Any

import numpy as np
import numpy.typing as npt

from zoo.core.errors import DomainError
from zoo.core.parse import MAX_CHARACTERS, MAX_WORDS
from zoo.core.settings import StrPath
from zoo.domain import load_domain
from zoo.domain.grammar import Grammar, Sample
from zoo.domain.language import UNSPACED
from zoo.domain.sources import stem, suffix
from zoo.domain.types import Domain, Intent, Phrase, SlotType, Span, Value
from zoo.models.shared.samples import count_words

_UNLABELLED = "unlabelled"  # every real intent's name has a slash
_ROW = '{"text": "to Oslo", "intent": "go", "slots": [{"slot": "to", "start": 3, "end": 7}], "domain": "air"}'
_SAMPLES_PER_CARRIER = 10
_NOT_SOURCES = re.compile("readme|licen[cs]e|tests?", re.IGNORECASE)
_WORD = re.compile(rf"{UNSPACED.pattern}|\w+|[!-~]")  # near enough to the graph's words to sort by length


class Corpus:
    """Checks and copies the sources into `spool`, an empty binary file, and indexes them.

    Intents belong to their domain. Slots of the same name are one label.
    """

    def __init__(self, sources: Iterable[Domain | StrPath], spool: IO[bytes]) -> None:
        self._spool, self._offsets, self._lengths = spool, array("q"), array("H")
        self._intents: set[str] = {_UNLABELLED}
        self.slots_of: dict[str, set[str]] = {}
        self._domains: dict[str, int] = {}
        self._words: Counter[str] = Counter()
        self.rows: dict[str, array[int]] = {}
        """The numbers of each domain's utterances."""
        self.groups: dict[str, dict[tuple[str, str], array[int]]] = {}
        """For each domain, those of each intent and of each slot."""
        self._digest = hashlib.sha256()
        utterances = (utterance for source in sources for utterance in _read(source))
        while chunk := list(islice(utterances, 16384)):
            for domain, phrase in chunk:
                self._add(domain, phrase)
            self._words += count_words([phrase.text for _, phrase in chunk])
        if not self or not (self.slots or len(self._intents) > 1):
            raise DomainError(f"The sources have no labelled utterances. Write one a line, such as {_ROW}")

    def __len__(self) -> int:
        return len(self._offsets)

    @property
    def digest(self) -> str:
        return self._digest.hexdigest()

    @property
    def slots(self) -> list[str]:
        return sorted(set().union(*self.slots_of.values()))

    def domain_slots(self) -> npt.NDArray[np.bool_]:
        """`[domains, slots]`: which slots each domain has."""
        slots = self.slots
        return np.array([[slot in own for slot in slots] for own in self.slots_of.values()], bool)

    def outline(self, language: str, vocabulary: int) -> Domain:
        """A domain to build the network from: it has every label, and the commonest words as its list."""
        common = self._words.most_common(vocabulary)
        words = [word for word, count in common if count > 1] or [common[0][0]]
        slots = dict.fromkeys(self.slots, "words")
        intents = {name: Intent([Phrase(words[0], name)], slots) for name in sorted(self._intents)}
        return Domain("source", intents, {"words": SlotType([Value(word) for word in words])}, language)

    def draw(
        self, count: int, shares: npt.NDArray[Any], random: np.random.Generator
    ) -> npt.NDArray[np.int64]:
        """Utterance numbers, shortest first, from each domain in proportion to its share."""
        domains = [np.frombuffer(rows, np.int64) for rows in self.rows.values()]
        counts = random.multinomial(count, shares / shares.sum())
        drawn = np.concatenate([random.choice(rows, n) for rows, n in zip(domains, counts, strict=True)])
        return drawn[np.argsort(np.frombuffer(self._lengths, np.uint16)[drawn], kind="stable")]

    def samples(self, numbers: Iterable[int]) -> list[tuple[Sample, int]]:
        """Each with the number of its domain."""
        samples = []
        for number in numbers:
            self._spool.seek(self._offsets[number])
            domain, (text, intent, spans) = json.loads(self._spool.readline())
            phrase = Phrase(text, intent, tuple(Span(*span) for span in spans))
            samples.append((Sample(phrase, is_reply=intent == _UNLABELLED), domain))
        return samples

    def phrase(self, number: int) -> Phrase:
        """One utterance, whose intent is None if it is not labelled."""
        [((phrase, unlabelled), _)] = self.samples([number])
        return replace(phrase, intent=None) if unlabelled else phrase

    def _add(self, domain: str, phrase: Phrase) -> None:
        length = len(_WORD.findall(phrase.text))
        if not 0 < length <= MAX_WORDS or len(phrase.text) > MAX_CHARACTERS:
            return
        intent = _UNLABELLED if phrase.intent is None else f"{domain}/{phrase.intent}"
        line = f"{json.dumps([phrase.text, intent, [span[:4] for span in phrase.spans]])}\n".encode()
        self.rows.setdefault(domain, array("q")).append(len(self))
        groups = self.groups.setdefault(domain, {})
        labels = [("slot", span.slot) for span in phrase.spans] + [("intent", intent)] * (
            intent != _UNLABELLED
        )
        for label in dict.fromkeys(labels):
            groups.setdefault(label, array("q")).append(len(self))
        self._offsets.append(self._spool.tell())
        self._lengths.append(length)
        self._intents.add(intent)
        self.slots_of.setdefault(domain, set()).update(span.slot for span in phrase.spans)
        self._digest.update(line)
        self._spool.write(b"[%d, %s]\n" % (self._domains.setdefault(domain, len(self._domains)), line[:-1]))


def _read(source: Domain | StrPath) -> Iterator[tuple[str, Phrase]]:
    """JSON Lines files are streamed. Any other domain is loaded whole, and its blanks are filled."""
    if isinstance(source, Domain):
        grammar = Grammar(source, 0)
        for phrase in source.phrases():
            for _ in range(_SAMPLES_PER_CARRIER if phrase.has_blanks else 1):
                yield source.name, grammar.fill(phrase)
    elif suffix(Path(source)) == ".jsonl":
        yield from _stream(Path(source))
    else:
        for part in _collected(Path(source)) or [load_domain(source)]:
            yield from _read(part)


def _collected(path: Path) -> list[Any]:
    """The sources in a folder of JSON Lines files, less notes and test sets. One domain's folder has none."""
    entries = sorted(path.glob("[!.]*"))
    streamed = {stem(entry).lower() for entry in entries if suffix(entry) == ".jsonl"}
    if not streamed or "examples" in streamed:
        return []
    return [entry for entry in entries if not _NOT_SOURCES.fullmatch(stem(entry))]


def _stream(path: Path) -> Iterator[tuple[str, Phrase]]:
    name = path.resolve().parent.name if stem(path) == "examples" else stem(path)
    opener: Any = gzip.open if path.suffix.lower() == ".gz" else open
    try:
        with opener(path, "rb") as file:
            for number, line in enumerate(file, 1):
                try:
                    if line.strip():
                        yield _utterance(json.loads(line), name)
                except (ValueError, KeyError, TypeError, AttributeError) as error:
                    cause = f"it has no {error}" if isinstance(error, KeyError) else error
                    raise DomainError(f"{path}, line {number}: {cause}. A row looks like {_ROW}") from error
    except (OSError, EOFError, zlib.error) as error:
        raise DomainError(f"Cannot read {path}: {error}. Check the path, or copy the file again.") from error


def _utterance(row: dict[str, Any], default_domain: str) -> tuple[str, Phrase]:
    if not isinstance(text := row["text"], str):
        raise TypeError('"text" is not a string')
    spans = [
        Span(str(slot.get("entity") or slot["slot"]), int(slot["start"]), int(slot["end"]))
        for slot in row.get("slots") or row.get("entities") or ()
    ]
    for span in spans:
        if not 0 <= span.start < span.end <= len(text):
            raise ValueError(
                f"a slot runs from {span.start} to {span.end}, in a text of {len(text)} characters"
            )
    intent = None if row["intent"] in (None, "") else str(row["intent"])
    return str(row.get("domain") or default_domain), Phrase(text, intent, tuple(spans))
