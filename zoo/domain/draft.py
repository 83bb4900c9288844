"""What the readers gather, and the rules that make it a valid `Domain` whatever its format."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Literal

from zoo.core.errors import DomainError
from zoo.core.parse import MAX_CHARACTERS, MAX_WORDS
from zoo.domain import language, patterns
from zoo.domain.sources import Refusal, excerpt
from zoo.domain.types import Builtin, Domain, Intent, Phrase, Place, Problem, SlotType, Span, Value

MAX_ERRORS = 50

Annotated = dict[str, set[str]]
"""The texts that phrases annotate, by type."""


def spelling_key(text: str) -> str:
    """The same for `Mia's` and `mia 's`, as for the model. Some engines put spaces around punctuation."""
    return re.sub(r" ?([^\w ]) ?", r"\1", " ".join(unicodedata.normalize("NFC", text).casefold().split()))


@dataclass
class TypeDraft:
    place: Place | None
    values: dict[str, Value] = field(default_factory=dict)
    closed: bool = False
    patterns: list[str] = field(default_factory=list)
    builtin: Builtin | None = None
    free_text: bool = False
    prefer: Literal["past", "future"] | None = None
    min: float | None = None
    max: float | None = None

    def add(self, text: str, synonyms: Iterable[str] = (), id: str = "") -> bool:
        """Add a value, or merge it with its namesake. False if that has another id, which it keeps."""
        if not (text := text.strip()):
            return True
        known = self.values.get(text)
        others = dict.fromkeys(known.synonyms if known else ())
        for synonym in map(str.strip, synonyms):
            if synonym and synonym != text:
                others[synonym] = None
        kept_id = (known and known.id) or id
        self.values[text] = Value(text, tuple(others), kept_id)
        return id in ("", kept_id)

    def extend(self, texts: Iterable[str]) -> None:
        """Add values that have no synonyms, quickly."""
        values = self.values
        for text in map(str.strip, texts):
            if text and text not in values:
                values[text] = Value(text)

    def include(self, other: "TypeDraft") -> None:
        """Take on another type's values."""
        for value in list(other.values.values()):
            self.add(*value)
        self.patterns = [*self.patterns, *other.patterns]
        self.builtin = self.builtin or other.builtin

    def spellings(self) -> set[str]:
        """Every value and synonym, case-folded."""
        return {text.casefold() for value in self.values.values() for text in (value.text, *value.synonyms)}

    def finish(self) -> SlotType:
        values, unique_patterns = tuple(self.values.values()), tuple(dict.fromkeys(self.patterns))
        return SlotType(
            values,
            self.closed,
            unique_patterns,
            self.builtin,
            self.free_text,
            self.place,
            self.prefer,
            self.min,
            self.max,
        )


@dataclass
class IntentDraft:
    place: Place | None
    slots: dict[str, str] = field(default_factory=dict)
    replies: list[Phrase] = field(default_factory=list)


@dataclass
class Draft:
    """A domain while its files are being read."""

    path: Path
    name: str
    default_intent: str
    """For formats that name none."""
    is_test: bool = False
    """Test data gets no phrases that its author did not write."""
    wanted_language: str = ""
    """The one to read, of an export in several."""
    language: str = ""
    phrases: list[Phrase] = field(default_factory=list)
    intents: dict[str, IntentDraft] = field(default_factory=dict)
    slots: dict[str, str] = field(default_factory=dict)
    """Slot types that hold for every intent that does not give its own."""
    share_slots: bool = False
    types: dict[str, TypeDraft] = field(default_factory=dict)
    problems: list[Problem] = field(default_factory=list)
    errors: list[Problem] = field(default_factory=list)
    """Refusals that reading went on from, so that the author sees them all at once."""
    _reported: set[tuple[str, str]] = field(default_factory=set)

    def report(self, place: Place | None, message: str) -> None:
        self.problems.append(Problem(place, message))

    @contextmanager
    def going_on(self) -> Iterator[None]:
        """Note a refusal in `errors`, and skip the rest of the block."""
        try:
            yield
        except Refusal as refusal:
            self.errors.append(refusal.problem)
            if len(self.errors) >= MAX_ERRORS:
                self.raise_errors()

    def raise_errors(self) -> None:
        if self.errors:
            raise DomainError("\n".join(map(str, self.errors)))

    def report_once(self, place: Place, message: str) -> None:
        """Report only the first such problem in a file."""
        if (place.file, message) not in self._reported:
            self._reported.add((place.file, message))
            self.report(place, message)

    def intent(self, name: str, place: Place | None) -> IntentDraft:
        return self.intents.get(name) or self.intents.setdefault(name, IntentDraft(place))

    def type(self, name: str, place: Place | None) -> TypeDraft:
        return self.types.get(name) or self.types.setdefault(name, TypeDraft(place))

    def declare_slot(self, intent: str, slot: str, type_name: str, place: Place) -> None:
        known = self.intent(intent, place).slots.setdefault(slot, type_name)
        if known != type_name:
            types = f"the type {excerpt(type_name)} here, but {excerpt(known)} earlier"
            self.report(
                place, f"the slot {excerpt(slot)} has {types}. Kept the earlier; use two slots for both."
            )

    def set_language(self, stated: str, place: Place) -> None:
        if not (code := language.normalise(stated)):
            raise Refusal(
                place, f"{excerpt(stated)} is not a language code. Use one such as en, de or pt-BR."
            )
        if self.language and self.language != code:
            if language.base(code) != language.base(self.language):
                fault = f"this is in {code}, but another file is in {self.language}."
                raise Refusal(place, f"{fault} Give one language's files, or use --language.")
            code = language.base(code)
        self.language = code

    def choose_language(self, codes: Iterable[str], place: Place, default: str = "") -> str:
        """Of an export's languages, the one that was asked for, or else its default, or else English."""
        if not (offered := sorted({language.normalise(code) or code for code in codes})):
            return ""
        wanted = self.wanted_language or language.normalise(default) or "en-US"
        near = [code for code in offered if language.base(code) == language.base(wanted)]
        if self.wanted_language and not near:
            raise Refusal(place, f"there is nothing in {wanted}. Choose from: {', '.join(offered)}.")
        chosen = wanted if wanted in offered else (near or offered)[0]
        if others := [code for code in offered if code not in (chosen, language.base(chosen))]:
            message = f"read {chosen}, and left out {', '.join(others)}."
            self.report(place, f"{message} For another language, use --language.")
        self.set_language(chosen, place)
        return chosen

    def spoken_language(self) -> str:
        return self.language or self.wanted_language or language.detect(self.phrases)

    def annotated(self) -> Annotated:
        texts: Annotated = {}
        for phrase in (
            *self.phrases,
            *(reply for intent in self.intents.values() for reply in intent.replies),
        ):
            slots = self.intents[phrase.intent].slots if phrase.intent is not None else {}
            for span in (span for span in phrase.spans if not span.blank):
                name = slots.get(span.slot) or self.slots.get(span.slot, span.slot)
                texts.setdefault(name, set()).add(phrase.text[span.start : span.end])
        return texts

    def add_phrase(self, phrase: Phrase) -> None:
        if tidied := self._tidy(phrase):
            self.phrases.append(tidied)
            if phrase.intent is not None:
                self.intent(phrase.intent, phrase.place)

    def add_reply(self, phrase: Phrase) -> None:
        if phrase.intent is not None and (tidied := self._tidy(phrase)):
            self.intent(phrase.intent, phrase.place).replies.append(tidied)

    def add_value(
        self, type_: TypeDraft, place: Place, text: str, synonyms: Iterable[str], id: str = ""
    ) -> None:
        if not text.strip():
            self.report(place, "left out a list entry that has no value.")
        elif not type_.add(text, synonyms, id):
            self.report(
                place, f"{excerpt(text)} is listed again with the id {excerpt(id)}. Kept its first id."
            )

    def add_pattern(self, type_: TypeDraft, place: Place, pattern: str) -> None:
        if reason := patterns.fault(pattern):
            self.report(place, f"the regex {excerpt(pattern)} is not carried over: {reason}. Use RE2 syntax.")
        else:
            type_.patterns.append(patterns.portable(pattern))

    def add_regex(self, type_: TypeDraft, place: Place, regex: str) -> None:
        """Add a regex in the dialect of Python or .NET."""
        pattern = patterns.unanchored(regex)
        if not (wide := patterns.widened(pattern)) and not patterns.fault(pattern):
            message = (
                f"in the regex {excerpt(regex)}, \\w and \\d match only ASCII, as its repeats are so long."
            )
            self.report(place, f"{message} Shorten them, or use + instead.")
        self.add_pattern(type_, place, wide or pattern)

    def finish(self) -> Domain:
        code = self.spoken_language()
        grouped: dict[str | None, list[Phrase]] = {name: [] for name in (None, *self.intents)}
        for phrase in self.phrases:
            grouped[phrase.intent].append(phrase)
        intents = {}
        for name, intent in self.intents.items():
            if grouped[name]:
                intents[name] = self._finish_intent(intent, grouped[name])
            else:
                self.report(
                    intent.place, f"left out the intent {excerpt(name)}, which has no phrases. Add some."
                )
        if not intents:
            self.raise_errors()
            raise self.no_phrases()
        self._complete_closed_lists(intents.values())
        types = {name: type_.finish() for name, type_ in self.types.items()}
        outside = tuple(self._learn_values(phrase, {}) for phrase in grouped[None])
        return Domain(self.name, intents, types, code, outside, tuple(self.problems), self.share_slots)

    def no_phrases(self) -> DomainError:
        reasons = "".join(f"\n{problem}" for problem in self.problems[:10])
        found = "lists, but no" if any(type_.values for type_ in self.types.values()) else "no"
        message = f"found {found} intent with a phrase. If the phrases are in other files, give their folder."
        return Refusal(Place(str(self.path)), message + reasons)

    def _tidy(self, phrase: Phrase) -> Phrase | None:
        """The phrase without outer spaces, and with its spans in order and trimmed."""
        place = phrase.place or Place(str(self.path))
        text = phrase.text.strip()
        if len(text) > MAX_CHARACTERS:
            message = (
                f"this phrase has {len(text):,} characters, and the limit is {MAX_CHARACTERS:,}. Shorten it."
            )
            raise Refusal(place, message)
        if not text:
            self.report(place, "left out an empty phrase.")
            return None
        if len(text) > MAX_WORDS and (count := len(patterns.word_spans(text))) > MAX_WORDS:
            effect = "cannot be parsed" if self.is_test else "is left out"
            self.report(place, f"this phrase {effect}: it has {count} words, and the limit is {MAX_WORDS}.")
            if not self.is_test:
                return None
        indent = len(phrase.text) - len(phrase.text.lstrip())
        spans: list[Span] = []
        for span in sorted(dict.fromkeys(phrase.spans), key=lambda span: span.start):
            covered = phrase.text[span.start : span.end]
            start = span.end - len(covered.lstrip()) - indent
            if not covered.strip():
                self.report(place, f"left out the slot {excerpt(span.slot)}, which covers no text.")
            elif spans and start < spans[-1].end:
                names = f"{excerpt(spans[-1].slot)} and {excerpt(span.slot)}"
                raise Refusal(place, f"the slots {names} overlap. Give each word to one slot.")
            else:
                spans.append(span._replace(start=start, end=start + len(covered.strip())))
        return replace(phrase, text=text, spans=tuple(spans))

    def _finish_intent(self, intent: IntentDraft, phrases: list[Phrase]) -> Intent:
        slots = dict(intent.slots)
        for phrase in (*phrases, *intent.replies):
            for span in phrase.spans:
                self.type(slots.setdefault(span.slot, self.slots.get(span.slot, span.slot)), phrase.place)
        for type_name in slots.values():
            self.type(type_name, intent.place)
        learned, replies = (
            tuple(self._learn_values(p, slots) for p in each) for each in (phrases, intent.replies)
        )
        return Intent(learned, slots, replies, intent.place)

    def _learn_values(self, phrase: Phrase, slots: dict[str, str]) -> Phrase:
        """The phrase without what only a test needs. Its text for a stated value becomes a synonym."""
        if not (phrase.now or phrase.timezone or any(span.value for span in phrase.spans)):
            return phrase
        for span in phrase.spans if phrase.intent is not None else ():
            type_, text = self.types[slots[span.slot]], phrase.text[span.start : span.end]
            if span.value and type_.builtin:
                message = "a built-in type's stated value is used only in tests. To fix a value, list it."
                self.report_once(phrase.place or Place(str(self.path)), message)
            elif span.value and span.value != text:
                type_.add(span.value, [text])
        spans = tuple(span._replace(value=None) for span in phrase.spans)
        return Phrase(phrase.text, phrase.intent, spans, phrase.place)

    def _complete_closed_lists(self, intents: Iterable[Intent]) -> None:
        """A closed list must hold the values that phrases annotate, or they could never be returned."""
        closed = {name: type_.spellings() for name, type_ in self.types.items() if type_.closed}
        unspaced: dict[str, set[str]] = {}  # made only when needed, as it is slower
        for intent in intents:
            for phrase in (*intent.phrases, *intent.replies):
                for span in phrase.spans:
                    name, text = intent.slots[span.slot], phrase.text[span.start : span.end]
                    if span.blank or name not in closed or text.casefold() in closed[name]:
                        continue
                    if name not in unspaced:
                        unspaced[name] = set(map(spelling_key, closed[name]))
                    if spelling_key(text) in unspaced[name]:
                        continue
                    if not patterns.matches(self.types[name].patterns, text):
                        self.types[name].add(text)
                        closed[name].add(text.casefold())
                        message = (
                            f"added {excerpt(text)} to the closed list {excerpt(name)}, which lacked it."
                        )
                        self.report(phrase.place, f"{message} List it as a value or a synonym.")
