"""Read what users said, from JSON Lines or plain lines."""

import json
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path

from zoo.core.parse import MAX_CHARACTERS
from zoo.domain.documents import encodable
from zoo.domain.readers.table import TEXT_NAMES, first_of
from zoo.domain.sources import Refusal, Source
from zoo.domain.summary import amount
from zoo.domain.types import Place, Problem

MAX_UTTERANCES = 1_000_000

_SPACES = re.compile(r"[\s\x00-\x1f\x7f-\x9f\ufffe\uffff]+")  # and what YAML cannot hold
_JSON_OBJECT = re.compile(r'\s*\{\s*"')


@dataclass
class Log:
    counts: Counter[str] = field(default_factory=Counter)
    problems: list[Problem] = field(default_factory=list)


def one_line(text: str) -> str:
    return _SPACES.sub(" ", encodable(text)).strip()


def read_logs(paths: Iterable[Path]) -> Log:
    """A line that cannot be used is reported, since a log may be cut off in the middle of a write."""
    log = Log()
    for source in map(Source.read, paths):
        unread: list[Place] = []
        too_long: list[Place] = []
        for place, text in _utterances(source):
            if text is None:
                unread.append(place)
            elif len(text) > MAX_CHARACTERS:
                too_long.append(place)
            elif text := one_line(text):
                log.counts[text] += 1
            if len(log.counts) > MAX_UTTERANCES:
                raise Refusal(
                    place,
                    f"the logs have over {MAX_UTTERANCES:,} different utterances. Give the newest part.",
                )
        for places, reason in (
            (unread, 'no JSON object with a "text"'),
            (too_long, f"over {MAX_CHARACTERS:,} characters"),
        ):
            if places:
                message = f"left out {amount(len(places), 'line')} with {reason}, of which this is the first."
                log.problems.append(Problem(places[0], message))
    return log


def _utterances(source: Source) -> Iterator[tuple[Place, str | None]]:
    if re.match(r'\s*\[\s*[{"]', source.text):
        raise Refusal(source.place(), "this is a JSON array. Give one utterance or one JSON object a line.")
    # `tail -c` cuts the first line short, so the second is asked too.
    is_json = any(map(_JSON_OBJECT.match, source.text.lstrip().split("\n", 2)[:2]))
    return ((place, _text_in(line) if is_json else line) for place, line in source.rows())


def _text_in(line: str) -> str | None:
    try:
        record = json.loads(line, strict=False)
    except (ValueError, RecursionError):
        return None
    text = record.get(first_of(TEXT_NAMES, record)) if isinstance(record, dict) else None
    return text if isinstance(text, str) else None
