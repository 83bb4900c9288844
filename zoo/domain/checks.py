"""Finds what would make a model worse than its author expects. Each check is one function."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator
from difflib import get_close_matches
from itertools import islice

from zoo.domain import language, markup
from zoo.domain.readers.vendor_types import is_vendor_type
from zoo.domain.resolving import meaning
from zoo.domain.sources import excerpt
from zoo.domain.summary import amount
from zoo.domain.types import Domain, Intent, Phrase, Place, Problem, SlotType

MIN_PHRASES = 3

_MAX_PER_LIST = 20
_NUMERAL = re.compile(r"-?\d+(\.\d+)?")
_HANGUL = re.compile("[\u1100-\u11ff\u3130-\u318f\uac00-\ud7ff]")


def check(domain: Domain) -> list[Problem]:
    """The findings on a domain, beyond the `problems` that its reader reported."""
    finders = (
        _conflicting_phrases,
        _small_intents,
        lookalikes,
        _similar_names,
        _unused_slots,
        _slots_without_values,
        unused_lists,
        _ambiguous_synonyms,
        spans_inside_words,
        _fixed_values,
    )
    reported = set(domain.problems)
    return list(in_order(problem for find in finders for problem in find(domain) if problem not in reported))


def in_order(problems: Iterable[Problem]) -> tuple[Problem, ...]:
    """By file and line, without repeats."""
    return tuple(sorted(dict.fromkeys(problems), key=lambda problem: problem.place or Place("")))


def unused_lists(domain: Domain) -> Iterator[Problem]:
    used = {name for intent in domain.intents.values() for name in intent.slots.values()}
    for name, type_ in domain.types.items():
        if name not in used and (type_.values or type_.patterns):
            bare = [other for other in sorted(used) if not domain.types[other].values]
            if near := _nearest(name, bare, cutoff=0.6):
                remedy = f"Did you mean {excerpt(near)}?"
            else:
                remedy = "Mark one of its values in a phrase, or remove it."
            yield Problem(type_.place, f"no slot uses the list {excerpt(name)}. {remedy}")


def _nearest(name: str, others: Iterable[str], cutoff: float) -> str | None:
    by_folded = {other.casefold(): other for other in others}
    return next((by_folded[near] for near in get_close_matches(name.casefold(), by_folded, 1, cutoff)), None)


def _with_replies(intent: Intent) -> tuple[Phrase, ...]:
    return (*intent.phrases, *intent.replies)


def _wording(phrase: Phrase, domain: Domain) -> str:
    """The phrase without case, spacing or final punctuation, and with types for its blanks."""
    text = phrase.text
    if phrase.intent is not None and phrase.has_blanks:
        types = domain.intents[phrase.intent].slots
        text = "".join(f"{{{types[p.slot]}}}" if p.is_blank else p.text for p in markup.split(phrase))
    return " ".join(unicodedata.normalize("NFKC", text).casefold().rstrip(".?!。").split())


def _labels(phrase: Phrase) -> list[tuple[str, str]]:
    return [(span.slot, phrase.text[span.start : span.end].casefold()) for span in phrase.spans]


def _conflicting_phrases(domain: Domain) -> Iterator[Problem]:
    seen: dict[str, Phrase] = {}
    for phrase in (*domain.phrases(), *domain.out_of_scope):
        first = seen.setdefault(_wording(phrase, domain), phrase)
        if first.intent != phrase.intent:
            here, there = (each.intent or "out_of_scope" for each in (phrase, first))
            fault = f"is under {here} here, and under {there}"
        elif first is not phrase and _labels(first) != _labels(phrase):
            fault = "has other slots"
        else:
            continue
        yield Problem(phrase.place, f"{excerpt(phrase.text)} {fault} {_where(first, phrase)}. Keep one.")


def _where(other: Phrase, phrase: Phrase) -> str:
    if other.place and phrase.place and other.place.file == phrase.place.file:
        return f"on line {other.place.line}"
    return f"in {other.place}" if other.place else "elsewhere"


def _small_intents(domain: Domain) -> Iterator[Problem]:
    for name, intent in domain.intents.items():
        if (count := len({phrase.text.casefold() for phrase in intent.phrases})) < MIN_PHRASES:
            phrases = amount(count, "phrase")
            yield Problem(
                intent.place, f"the intent {excerpt(name)} has only {phrases}. Give it {MIN_PHRASES} or more."
            )


def lookalikes(domain: Domain) -> Iterator[Problem]:
    """Intents, slots or types whose names differ only in case, punctuation or Unicode form."""
    intents = {name: intent.place for name, intent in domain.intents.items()}
    slots = {slot: intent.place for intent in domain.intents.values() for slot in intent.slots}
    types = {name: kind.place for name, kind in domain.types.items() if name not in slots}
    for kind, places in (("intents", intents), ("slots", slots), ("types", types)):
        seen: dict[str, str] = {}
        for name, place in places.items():
            folded = unicodedata.normalize("NFKC", name).casefold()
            if (first := seen.setdefault("".join(c for c in folded if c not in " _-."), name)) != name:
                yield Problem(place, f"the {kind} {excerpt(name)} and {excerpt(first)} look alike. Keep one.")


def _similar_names(domain: Domain) -> Iterator[Problem]:
    """Rare slots that are nearly a common one."""
    uses = Counter(span.slot for phrase in domain.phrases() for span in phrase.spans)
    for phrase in domain.phrases():
        for slot in (span.slot for span in phrase.spans if uses[span.slot] == 1):
            rivals = (other for other in uses if other != slot and _letters(other) != _letters(slot))
            if near := _nearest(slot, (other for other in rivals if uses[other] > 1), cutoff=0.86):
                yield Problem(
                    phrase.place, f"slot {excerpt(slot)} is used only here. Did you mean {excerpt(near)}?"
                )


def _letters(name: str) -> str:
    """The same for numbered slots, such as `player1` and `player2`."""
    return name.rstrip("0123456789")


def _unused_slots(domain: Domain) -> Iterator[Problem]:
    for name, intent in domain.intents.items():
        used = {span.slot for phrase in _with_replies(intent) for span in phrase.spans}
        for slot in intent.slots:
            if slot not in used:
                yield Problem(
                    intent.place, f"no phrase of {name} uses its slot {excerpt(slot)}. Add one that does."
                )


def _slots_without_values(domain: Domain) -> Iterator[Problem]:
    blanks: dict[str, Phrase] = {}
    annotated = set()
    for intent in domain.intents.values():
        for phrase in _with_replies(intent):
            for span in phrase.spans:
                if span.blank:
                    blanks.setdefault(intent.slots[span.slot], phrase)
                else:
                    annotated.add(intent.slots[span.slot])
    for name, phrase in blanks.items():
        type_ = domain.types[name]
        if is_vendor_type(name):  # its reader has said so
            continue
        if not (name in annotated or type_.values or type_.patterns or type_.builtin or type_.free_text):
            effect = "can never be filled" if type_.closed else "is learned from its wording alone"
            near = _nearest(name, (other for other in domain.types if domain.types[other].values), cutoff=0.8)
            remedy = f"Did you mean {excerpt(near)}?" if near else "List some."
            yield Problem(phrase.place, f"{excerpt(name)} has no values, so it {effect}. {remedy}")


def _ambiguous_synonyms(domain: Domain) -> Iterator[Problem]:
    for name, type_ in domain.types.items():
        shared = _shared_spellings(type_)
        for spelling, values in islice(shared.items(), _MAX_PER_LIST):
            meanings = " and ".join(map(excerpt, values[:5]))
            yield Problem(
                type_.place, f"in {excerpt(name)}, {excerpt(spelling)} stands for {meanings}. Keep one."
            )
        if len(shared) > _MAX_PER_LIST:
            yield Problem(
                type_.place,
                f"in {excerpt(name)}, {len(shared) - _MAX_PER_LIST:,} more synonyms are ambiguous.",
            )


def _shared_spellings(type_: SlotType) -> dict[str, list[str]]:
    """The synonyms that stand for several values, or are another value."""
    first: dict[str, str] = {}
    shared: dict[str, list[str]] = {}

    def note(spelling: str, text: str) -> None:
        known = first.setdefault(spelling, text)
        if known is not text and known.casefold() != text.casefold():
            shared.setdefault(spelling, [known]).append(text)

    for text, synonyms, _ in type_.values:
        for synonym in synonyms:
            note(synonym.casefold(), text)
    for text, _, _ in type_.values if first else ():
        if (folded := text.casefold()) in first:
            note(folded, text)
    return {spelling: list(dict.fromkeys(texts)) for spelling, texts in shared.items()}


def _fixed_values(domain: Domain) -> Iterator[Problem]:
    """Entries that give a built-in type a number: `100: [maximum]`."""
    for name, type_ in domain.types.items():
        if not type_.builtin:
            continue
        for text, synonyms, _ in type_.values:
            numeral = next(filter(_NUMERAL.fullmatch, (text, *synonyms)), None)
            if numeral == text:
                low, high = (float(text) if bound is None else bound for bound in (type_.min, type_.max))
                if not low <= float(text) <= high:
                    yield Problem(
                        type_.place, f"in {excerpt(name)}, {text} is outside min and max. Mend one."
                    )
            elif numeral and not meaning(type_.builtin, text, domain.language):
                fault = f"in {excerpt(name)}, {numeral} would come back as {excerpt(text)}."
                yield Problem(type_.place, f"{fault} Put the value first: {numeral}: [{text}].")


def repeated_files(domain: Domain) -> Iterator[Problem]:
    """A converted or saved copy beside its original doubles the domain."""
    by_file: dict[str, set[tuple[str, str | None]]] = {}
    for phrase in domain.phrases():
        by_file.setdefault(phrase.place.file if phrase.place else "", set()).add((phrase.text, phrase.intent))
    uses = Counter(phrase for phrases in by_file.values() for phrase in phrases)
    copies = [
        file
        for file, phrases in by_file.items()
        if len(phrases) >= MIN_PHRASES and sum(uses[phrase] > 1 for phrase in phrases) >= 0.9 * len(phrases)
    ]
    if copies:
        largest = max(copies, key=lambda file: len(by_file[file]))
        yield Problem(Place(largest), "other files have these phrases too. If it is a copy, move it out.")


def spans_inside_words(domain: Domain) -> Iterator[Problem]:
    return cut_words(phrase for intent in domain.intents.values() for phrase in _with_replies(intent))


def cut_words(phrases: Iterable[Phrase]) -> Iterator[Problem]:
    """Often the only sign of offsets that an edit of the text has shifted."""
    for phrase in phrases:
        for span in phrase.spans:
            if not span.blank and any(_splits_word(phrase.text, at) for at in (span.start, span.end)):
                value = excerpt(phrase.text[span.start : span.end])
                yield Problem(
                    phrase.place, f"the slot {value} starts or ends inside a word. Mark whole words."
                )


def _splits_word(text: str, offset: int) -> bool:
    """Words end where letters, digits and punctuation meet, and at each Korean or unspaced character."""
    pair = text[max(offset - 1, 0) : offset + 1]
    if len(pair) < 2 or " " in pair or language.UNSPACED.search(pair) or _HANGUL.search(pair):
        return False
    before, after = (unicodedata.category(c)[0].replace("M", "L") for c in pair)
    return before == after and before in "LN"
