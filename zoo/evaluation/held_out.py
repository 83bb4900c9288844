"""Read test phrases."""

import re
from dataclasses import dataclass, field, fields, replace
from pathlib import Path

from zoo.core.errors import DomainError
from zoo.core.settings import StrPath
from zoo.domain import load_domain, load_phrases
from zoo.domain.grammar import Grammar, annotated_values
from zoo.domain.names import is_held_out
from zoo.domain.types import Domain, Phrase


@dataclass(frozen=True, slots=True)
class FilledPhrase(Phrase):
    """A carrier phrase with values in its blanks."""

    written: str = field(default="", compare=False)
    """Its text before that."""


def read_test(path: StrPath) -> list[Phrase]:
    """The phrases of a file or folder, with any blanks filled from its own lists."""
    phrases = load_phrases(path)
    if Path(path).is_dir() and not _holds_a_test(Path(path), phrases):
        raise DomainError(
            f"{path} has no test file, such as test.yaml, so its phrases look like training data. "
            'Give the test\'s own file, or put "test" in the name of its folder.'
        )
    if not any(phrase.has_blanks for phrase in phrases):
        return phrases
    domain = load_domain(path)
    _check_values(domain)
    grammar = Grammar(domain, 0)
    return [_filled(phrase, grammar) if phrase.has_blanks else phrase for phrase in phrases]


def _holds_a_test(folder: Path, phrases: list[Phrase]) -> bool:
    files = {Path(phrase.place.file) for phrase in phrases if phrase.place}
    words = re.findall(r"[A-Z]?[a-z]+|[A-Z]+", folder.resolve().name)
    return any(is_held_out(file, folder) for file in (*files, *(folder / word for word in words)))


def _check_values(domain: Domain) -> None:
    annotated = annotated_values(domain)
    for phrase in domain.phrases():
        for span in phrase.spans:
            name = domain.intents[phrase.intent or ""].slots[span.slot]
            kind = domain.types[name]
            if not (kind.values or kind.builtin or kind.patterns or kind.free_text or annotated[name]):
                raise DomainError(
                    f"{phrase.place}: the test has no value for {{{span.slot}}}. Write [VALUE]({span.slot})."
                )


def _filled(phrase: Phrase, grammar: Grammar) -> FilledPhrase:
    filled = grammar.fill(phrase)
    spans = (new._replace(value=old.value) for old, new in zip(phrase.spans, filled.spans, strict=True))
    whole = replace(phrase, text=filled.text, spans=tuple(spans))
    return FilledPhrase(**{one.name: getattr(whole, one.name) for one in fields(whole)}, written=phrase.text)
