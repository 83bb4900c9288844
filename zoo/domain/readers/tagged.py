"""Words with IOB tags: Natarajan's `text<TAB>tags` lines."""

import re
from collections.abc import Sequence

from zoo.domain.draft import Draft
from zoo.domain.sources import Source, excerpt, refusal
from zoo.domain.types import Phrase, Place, Span

TAG = re.compile(r"o|[biesul]-\S+", re.IGNORECASE)


def recognises(source: Source) -> bool:
    cells = next(source.rows(), (None, ""))[1].split("\t")
    return len(cells) > 1 and all(map(TAG.fullmatch, cells[1].split()))


def read(source: Source, draft: Draft) -> None:
    for place, line in source.rows():
        text, _, tags = line.partition("\t")
        add_tagged(text.split(), tags.split(), draft.default_intent, place, draft)


def add_tagged(
    words: Sequence[str], tags: Sequence[str], intent: str | None, place: Place, draft: Draft
) -> None:
    if len(words) != len(tags):
        raise refusal(place, f"there are {len(words)} words but {len(tags)} tags. Give each word one tag.")
    spans: list[Span] = []
    start, open_slot = 0, ""
    for word, tag in zip(words, tags, strict=True):
        if not TAG.fullmatch(tag):
            raise refusal(place, f"{excerpt(tag)} is not a tag. Use O, B-slot or I-slot.")
        kind, slot, end = tag[0].upper(), tag[2:], start + len(word)
        if kind in "IEL" and slot == open_slot:
            spans[-1] = spans[-1]._replace(end=end)
        elif slot:
            spans.append(Span(slot, start, end))
        start, open_slot = end + 1, slot if kind in "BI" else ""
    draft.add_phrase(Phrase(" ".join(words), intent, tuple(spans), place))
