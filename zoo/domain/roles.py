"""What a domain's phrases show of its slots: which differ only in their role, and which take a series."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import permutations

import re2

from zoo.core.cues import cues_of
from zoo.domain.types import Domain, Phrase, SlotType

_USUALLY = 0.6
_TELLING_LIST = 5  # two lists of this size that share no value hold different things


def series_slots(domain: Domain) -> set[tuple[str, str]]:
    """Each slot, with its type, that some phrase fills more than once from a list."""
    return {
        (slot, intent.slots[slot])
        for intent in domain.intents.values()
        for phrase in intent.phrases
        for slot, count in Counter(span.slot for span in phrase.spans).items()
        if count > 1 and _is_plain(kind := domain.types[intent.slots[slot]]) and kind.values
    }


def holds_sentences(kind: SlotType, annotated: Sequence[str], language: str) -> bool:
    """Whether a value may be a title or a message, which can have any word in it."""
    if not _is_plain(kind) or kind.closed:
        return kind.free_text
    texts = [*annotated, *(value.text for value in kind.values[:1000])]
    spaced = cues_of(language).spaced
    long = sum(len(text.split()) >= 3 if spaced else len(text) >= 6 for text in texts)
    return long >= 0.15 * len(texts)


def counterparts(domain: Domain) -> dict[str, set[str]]:
    """For each type, the others that hold the same things in another role, as an origin and a destination do.

    One of the two usually follows a word such as "from", and beside it the other follows one such as "to".
    """
    cues = cues_of(domain.language)
    source, target = (
        re2.compile(cues.after_value(cue) if cues.verb_last else f"{cues.before_value(cue)}$")
        for cue in (cues.source, cues.target)
    )
    uses, as_source = Counter[str](), Counter[str]()
    texts: dict[str, list[str]] = defaultdict(list)
    pairs = set()
    for phrase in domain.phrases():
        sources, targets = set(), set()
        for kind, text, beside in _mentions(domain, phrase, cues.verb_last):
            find_source, find_target = (p.match if cues.verb_last else p.search for p in (source, target))
            uses[kind] += 1
            texts[kind] += [text] if text else []
            if find_source(beside):
                as_source[kind] += 1
                sources.add(kind)
            elif find_target(beside):
                targets.add(kind)
        pairs |= {(one, other) for one in sources for other in targets if one != other}
    found = defaultdict(set)
    for pair in pairs:
        shapes = {_is_numeric(domain.types[kind], texts[kind]) for kind in pair}
        is_source = as_source[pair[0]] >= _USUALLY * uses[pair[0]]
        if is_source and len(shapes) == 1 and _may_share(*(domain.types[kind] for kind in pair)):
            for one, other in permutations(pair):
                found[one].add(other)
    return dict(found)


def _mentions(domain: Domain, phrase: Phrase, after: bool) -> Iterator[tuple[str, str, str]]:
    """Each slot's type, its text unless it is a blank, and the text in which its role is marked."""
    for span in phrase.spans:
        beside = phrase.text[span.end :][:40] if after else phrase.text[: span.start][-40:]
        text = "" if span.blank else phrase.text[span.start : span.end]
        yield (
            domain.intents[str(phrase.intent)].slots[span.slot],
            text,
            beside.encode(errors="replace").decode(),
        )


def _is_plain(kind: SlotType) -> bool:
    return not (kind.builtin or kind.free_text or kind.patterns)


def _is_numeric(kind: SlotType, texts: list[str]) -> bool:
    texts = texts + [value.text for value in kind.values[:100]]
    return 2 * sum(any(map(str.isdigit, text)) for text in texts) > len(texts)


def _may_share(*kinds: SlotType) -> bool:
    one, other = ({value.text.casefold() for value in kind.values} for kind in kinds)
    distinct = min(len(one), len(other)) >= _TELLING_LIST and not one & other
    return all(_is_plain(kind) and not kind.closed for kind in kinds) and not distinct
