"""Words with IOB tags: `text<TAB>tags` lines, and `seq.in` with its `seq.out` and `label`."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import islice

from zoo.domain import language
from zoo.domain.draft import Draft
from zoo.domain.sources import Refusal, Source, excerpt
from zoo.domain.types import Phrase, Place, Span

TAG = re.compile(r"o|[biesul][-_]\S+", re.IGNORECASE)
SEQUENCE_FILES = ("seq.in", "seq.out", "label")


def mostly(source: Source, fits: Callable[[str], object]) -> bool:
    """Whether most of the first lines fit, comments aside, so that a bad line does not hide the format."""
    lines = [line for _, line in islice(source.rows(), 200) if not line.startswith("#")]
    return sum(bool(fits(line)) for line in lines) > 0.6 * len(lines)


def recognises(source: Source) -> bool:
    def tags(line: str) -> list[str]:
        return "".join(line.strip().split("\t")[1:2]).split()

    has_sentences = any(len(tags(line)) > 1 for _, line in islice(source.rows(), 200))
    return has_sentences and mostly(source, lambda line: tags(line) and all(map(TAG.fullmatch, tags(line))))


def read(source: Source, draft: Draft) -> None:
    """Natarajan's lines, which may have an intent after a second tab."""
    for place, line in source.rows():
        text, tags, intent, *rest = [*line.strip().split("\t"), "", ""]
        if any(rest):
            raise Refusal(
                place, "this line has too many tabs. Write the text, its tags and at most an intent."
            )
        add_tagged(text.split(), tags.split(), intent.strip() or draft.default_intent, place, draft)


def read_sequences(source: Source, draft: Draft) -> None:
    rows = list(source.rows())
    tags, labels = (_parallel(source, name, len(rows)) for name in SEQUENCE_FILES[1:])
    for index, (place, line) in enumerate(rows):
        words, intent = line.split(), labels[index][1].strip() if labels else draft.default_intent
        add_tagged(words, tags[index][1].split() if tags else ["O"] * len(words), intent, place, draft)


def add_tagged(
    words: Sequence[str], tags: Sequence[str], intent: str | None, place: Place, draft: Draft, text: str = ""
) -> None:
    """Add a phrase from its words. `text` is their original spacing, where that is known."""
    if len(words) != len(tags):
        raise Refusal(place, f"there are {len(words)} words but {len(tags)} tags. Give each word one tag.")
    if "".join(text.split()) != "".join(words):
        text = "".join(_spaced(words))
    spans: list[Span] = []
    end, open_slot = 0, ""
    for word, tag in zip(words, tags, strict=True):
        check_tag(tag, place)
        if (start := text.find(word, end)) < 0:
            raise Refusal(place, f"the word {excerpt(word)} is not in this sentence's text. Make them agree.")
        kind, slot, end = tag[0].upper(), tag[2:], start + len(word)
        if kind in "IEL" and slot == open_slot:
            spans[-1] = spans[-1]._replace(end=end)
        elif slot:
            spans.append(Span(slot, start, end))
        open_slot = slot if kind in "BI" else ""
    draft.add_phrase(Phrase(text, intent, tuple(spans), place))


def check_tag(tag: str, place: Place) -> None:
    if not TAG.fullmatch(tag):
        raise Refusal(place, f"{excerpt(tag)} is not a tag. Use O, B-slot or I-slot.")


def _spaced(words: Sequence[str]) -> Iterator[str]:
    """The words as they would be typed: with no spaces between those of Chinese or Japanese."""
    unspaced = language.is_unspaced(words)
    for previous, word in zip(("", *words), words, strict=False):
        joined = not previous or (unspaced and language.UNSPACED.search(previous[-1] + word[0]))
        yield word if joined else f" {word}"


def _parallel(source: Source, name: str, count: int) -> list[tuple[Place, str]]:
    path = source.path.with_name(name)
    if not path.exists():
        return []
    rows = list(Source.read(path).rows())
    if len(rows) != count:
        message = f"this file has {len(rows)} lines, but {source.path.name} has {count}. Give one for each."
        raise Refusal(Place(str(path)), message)
    return rows
