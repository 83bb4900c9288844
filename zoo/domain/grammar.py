"""A domain's carrier phrases and lists, sampled into utterances (Goyal et al. 2018, section 3)."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from itertools import islice
from operator import countOf
from random import Random
from typing import NamedTuple, TypeVar

from zoo.domain.builtin_hints import builtin_samples, with_short_range
from zoo.domain.fillers import Fillers
from zoo.domain.rewording import lengthened, reworded
from zoo.domain.roles import counterparts, series_slots
from zoo.domain.types import Domain, Intent, Phrase, Span

T = TypeVar("T")


class Sample(NamedTuple):
    """An utterance to train on."""

    phrase: Phrase
    is_reply: bool = False
    """A reply teaches slots, but not the intent."""


def carrier(phrase: Phrase) -> str:
    """The phrase with each value abstracted: `find a recipe for {dish}`."""
    return _rewritten(phrase, lambda span: f"{{{span.slot}}}").text.casefold()


def spoken_name(name: str) -> str:
    """A label as words: `AMAZON.ShuffleOnIntent` is "shuffle on"."""
    words = re.sub(r"[\W_]+|(?<=[a-z])(?=[A-Z])", " ", name.removeprefix("AMAZON.")).lower()
    return words.strip().removesuffix(" intent")


def annotated_values(domain: Domain) -> dict[str, list[str]]:
    """For each type, the text of every annotated span."""
    values: dict[str, list[str]] = {name: [] for name in domain.types}
    for intent in domain.intents.values():
        for phrase in (*intent.phrases, *intent.replies):
            for span in phrase.spans:
                if not span.blank:
                    values[intent.slots[span.slot]].append(phrase.text[span.start : span.end])
    return values


class Grammar:
    """Draws utterances from a domain. The same seed gives the same draws.

    Args:
        swap: The chance that an annotated value is replaced by another of its type.
        invent: The chance that a value of a name-like type is made up instead, so that the wording
            is learned and not only the values.
        reword: The chance of each of `reworded`'s changes.
    """

    def __init__(
        self, domain: Domain, seed: int = 0, swap: float = 0.0, invent: float = 0.0, reword: float = 0.0
    ) -> None:
        self._domain, self._swap, self._invent, self._reword = domain, swap, invent, reword
        self._random = Random(seed)
        self.fillers = Fillers(self._random, domain.language, map(wording, domain.phrases()))
        self._annotated = annotated_values(domain)
        self._generated = {
            name: [
                *builtin_samples(domain, name, self._annotated[name]),
                *(text for pattern in kind.patterns for text in self.fillers.matching(pattern)),
            ]
            for name, kind in domain.types.items()
        }
        # Without swaps, values stay with their own type.
        self._counterparts = counterparts(domain) if swap else {}
        self._series = {slot for slot, _ in series_slots(domain)}
        self._name_like = {name for name in domain.types if self._is_name_like(name)}

    def fill(self, phrase: Phrase) -> Phrase:
        """The phrase with a value in each blank."""
        return self._vary(phrase, swap=0.0, invent=0.0)

    def sample(self, count: int) -> list[Sample]:
        """Every phrase as it was written, and then variations up to `count` in all."""
        intents = self._domain.intents.values()
        samples = [Sample(self.fill(phrase)) for phrase in self._domain.phrases()]
        samples += [Sample(self.fill(reply), is_reply=True) for intent in intents for reply in intent.replies]
        # Small intents get more than their share of the draws, and so do those with slots to learn.
        weights = [len(intent.phrases) ** 0.5 * (0.5 + self._slot_effort(intent)) for intent in intents]
        rounds = [self._endless(list(intent.phrases)) for intent in intents]
        for phrases in self._random.choices(rounds, weights, k=max(count - len(samples), 0)):
            phrase = next(phrases)
            # A phrase that is nothing but slots is told from gibberish only by its values.
            invent = self._invent * any(map(str.isalpha, wording(phrase)))
            if self._series and self._random.random() < 2 * self._reword:
                phrase = lengthened(phrase, self._series, self._domain.language, self._random)
            phrase = with_short_range(self._vary(phrase, self._swap, invent), self._domain, self._random)
            samples.append(Sample(reworded(phrase, self._domain.language, self._reword, self._random)))
        return samples

    def replies(self, count: int) -> list[Sample]:
        """Bare values, as users say them when asked for one slot."""
        intents = defaultdict(list)
        for name, intent in self._domain.intents.items():
            for slot, kind in intent.slots.items():
                if not self._domain.types[kind].free_text:
                    intents[slot].append(name)
        slots = islice(self._endless(list(intents)), count if intents else 0)
        blanks = (
            Phrase("_", self._random.choice(intents[slot]), (Span(slot, 0, 1, blank=True),)) for slot in slots
        )
        return [Sample(self._vary(blank, swap=0.0, invent=0.4), is_reply=True) for blank in blanks]

    def _slot_effort(self, intent: Intent) -> int:
        """Free text can be any words, so it takes more samples than any three other slots."""
        return 5 if self._domain.has_free_text(intent) else min(len(intent.slots), 3)

    def _endless(self, items: list[T]) -> Iterator[T]:
        while True:
            yield from self._random.sample(items, len(items))

    def _vary(self, phrase: Phrase, swap: float, invent: float) -> Phrase:
        if phrase.intent is None or not (phrase.has_blanks or (swap and phrase.spans)):
            return phrase
        types = self._domain.intents[phrase.intent].slots

        def text_for(span: Span) -> str:
            # Where slots share a type, a value that kept to one of them would give its role away.
            shared = swap and countOf(types.values(), types[span.slot]) > 1
            if swap and (others := self._counterparts.get(types[span.slot])):
                return self._value(self._random.choice([types[span.slot], *sorted(others)]), 2 * invent)
            if span.blank or shared or self._random.random() < swap:
                return self._value(types[span.slot], invent)
            return phrase.text[span.start : span.end]

        return _rewritten(phrase, text_for)

    def _value(self, name: str, invent: float) -> str:
        kind, random = self._domain.types[name], self._random
        annotated, generated = self._annotated[name], self._generated[name]
        sizes = [len(pool) ** 0.5 for pool in (kind.values, annotated, generated)]
        if kind.free_text and (not any(sizes) or random.random() < 0.7):
            return self.fillers.free_text()
        if not any(sizes) or (name in self._name_like and random.random() < invent):
            return self.fillers.name(real_words=kind.closed or len(kind.values) + len(annotated) < 3)
        if pool := random.choices([None, annotated, generated], sizes)[0]:
            return random.choice(pool)
        value = random.choice(kind.values)
        return random.choice((value.text, *value.synonyms))

    def _is_name_like(self, name: str) -> bool:
        """Whether new values are to be expected, as they are where a type's examples rarely repeat.

        A closed type gets them too, so that a model can point out what the list turns down.
        """
        kind, annotated = self._domain.types[name], self._annotated[name]
        if self._generated[name]:
            return False
        texts = [*annotated, *(value.text for value in kind.values[:100])]
        numeric = sum(any(map(str.isdigit, text)) for text in texts)
        distinct = len({text.casefold() for text in annotated})
        varied = kind.closed or name in self._counterparts or distinct >= 0.6 * len(annotated)
        return numeric <= 0.2 * len(texts) and varied


def wording(phrase: Phrase) -> str:
    """The text outside the slots."""
    return _rewritten(phrase, lambda _: " ").text


def _rewritten(phrase: Phrase, text_for: Callable[[Span], str]) -> Phrase:
    text, spans, done = "", [], 0
    for span in phrase.spans:
        text += phrase.text[done : span.start]
        value = text_for(span)
        # A value must not fuse with a neighbour into one word, as "5" in "[5](n)min" does not.
        if _fuses(text, value):
            text += " "
        spans.append(Span(span.slot, len(text), len(text) + len(value)))
        text += value
        done = span.end
        if _fuses(value, phrase.text[done:]):
            text += " "
    return Phrase(text + phrase.text[done:], phrase.intent, tuple(spans), phrase.place)


def _fuses(before: str, after: str) -> bool:
    pair = before[-1:] + after[:1]
    return len(pair) == 2 and (pair.isdigit() or all(letter.lower() != letter.upper() for letter in pair))
