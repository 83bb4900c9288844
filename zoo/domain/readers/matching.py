"""Finds the values of lists, patterns and built-in types in phrases that leave them unlabelled."""

import re
from collections.abc import Iterator, Mapping

from zoo import builtins
from zoo.core.parse import MAX_CHARACTERS
from zoo.domain import patterns
from zoo.domain.draft import TypeDraft, spelling_key
from zoo.domain.resolving import is_plainly, meaning
from zoo.domain.types import Builtin, Phrase, Span

_MAX_RUN = 12  # of the model's words, for a pattern or a built-in type
_JOINED = re.compile(r"[A-Za-z\d][-/.:,@_]?[A-Za-z\d]")


class Matcher:
    """Takes each slot's type. A list or a pattern beats a built-in type, and a longer value a shorter."""

    def __init__(self, types: Mapping[str, TypeDraft], language: str) -> None:
        self._language = language
        self._listed = {
            spelling_key(text): slot
            for slot, type_ in reversed([*types.items()])
            for text in type_.spellings()
        }
        self._longest = max(map(len, self._listed), default=0)
        self._patterns = {slot: type_.patterns for slot, type_ in types.items() if type_.patterns}
        self._builtins = {slot: type_.builtin for slot, type_ in types.items() if type_.builtin}
        self._vocabulary = {
            kind: {word for sample in builtins.samples(kind, language) for word in _words(sample)}
            for kind in self._builtins.values()
        }

    def find(self, phrase: Phrase) -> list[Span]:
        if len(phrase.text) > MAX_CHARACTERS or not (self._listed or self._patterns or self._builtins):
            return []
        found: list[Span] = []
        runs = sorted(self._runs(phrase.text), key=lambda run: run[0] - run[1])
        for look_up in (self._exact, self._builtin):
            for start, end, size in runs:
                if not any(span.start < end and start < span.end for span in (*phrase.spans, *found)):
                    found += look_up(phrase.text, start, end, size)
        return found

    def _runs(self, text: str) -> Iterator[tuple[int, int, int]]:
        """The start, end and size of each run of words that does not cut a code such as `B-12`."""
        words = patterns.word_spans(text)
        inside = {
            n + step
            for n in range(len(text))
            if (m := _JOINED.match(text, n))
            for step in range(1, len(m[0]))
        }
        for first, (start, _) in enumerate(words):
            for size, (_, end) in enumerate(words[first:], 1):
                if start in inside or (size > _MAX_RUN and end - start > 2 * self._longest):
                    break
                if end not in inside:
                    yield start, end, size

    def _exact(self, text: str, start: int, end: int, size: int) -> list[Span]:
        value = text[start:end]
        slot = self._listed.get(spelling_key(value)) or next(
            (
                slot
                for slot, each in self._patterns.items()
                if size <= _MAX_RUN and patterns.matches(each, value)
            ),
            None,
        )
        return [Span(slot, start, end)] if slot else []

    def _builtin(self, text: str, start: int, end: int, size: int) -> list[Span]:
        for slot, kind in self._builtins.items() if size <= _MAX_RUN else ():
            if self._is_value(kind, text[start:end]):
                return [Span(slot, start, end)]
        return []

    def _is_value(self, kind: Builtin, text: str) -> bool:
        """Whether it resolves, and its first and last words matter: "on monday" is left to "monday"."""
        is_familiar = all(word.isdigit() or word in self._vocabulary[kind] for word in _words(text))
        if (
            not (is_familiar or re.search(r"\d|\w[@.]\w", text))
            or text[-1] in ".,;:!?"
            or text[0] in ".,;:!?"
        ):
            return False
        if text.casefold() in ("a", "an") or not is_plainly(kind, text, self._language):
            return False
        value = meaning(kind, text, self._language)
        shorter = (text.partition(" ")[2], text.rpartition(" ")[0])
        return not any(part and meaning(kind, part, self._language) == value for part in shorter)


def _words(text: str) -> list[str]:
    return re.findall(r"\d+|[^\W\d]+", text.casefold())
