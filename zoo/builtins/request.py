"""Hand each value of a request to its type's reader, with what the words around it add."""

import re
from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime
from functools import cached_property

from zoo.builtins import amounts, contacts, durations, numbers, schedule
from zoo.builtins.frame import Frame
from zoo.builtins.kinds import NOT_UNDERSTOOD, TEMPORAL, Mention, Resolution
from zoo.builtins.language import get_language
from zoo.builtins.wording import Wording

_LONGEST = 100
_LONGEST_ADDRESS = 1000
_SIGNS = ("-", "−", "–")


class Request:
    """The built-in values of one request."""

    def __init__(self, text: str, mentions: Sequence[Mention], language: str, now: datetime) -> None:
        self._text, self._mentions, self._language, self._now = text, mentions, get_language(language), now

    def resolve(self) -> list[Resolution | None]:
        found: list[Resolution | None] = [None] * len(self._mentions)
        entries: dict[int, schedule.Entry] = {}
        for index, mention in enumerate(self._mentions):
            if len(mention.text) > (_LONGEST_ADDRESS if mention.kind in ("email", "url") else _LONGEST):
                continue
            with suppress(*NOT_UNDERSTOOD):
                if mention.kind in TEMPORAL:
                    entries[index] = self._entry(index, follows=index - 1 in entries)
                else:
                    found[index] = _within_bounds(self._value(mention), mention.options)
        for index, resolution in zip(entries, schedule.resolve(list(entries.values())), strict=True):
            found[index] = resolution
        self._share_units(found)
        return found

    @cached_property
    def _wording(self) -> Wording:
        return Wording(self._text, self._mentions, self._language)

    def _entry(self, index: int, *, follows: bool) -> schedule.Entry:
        mention, language, wording = self._mentions[index], self._language, self._wording
        prefer = mention.options.get("prefer") or wording.tense(index)
        frame = Frame(mention.kind, self._now, language.locale, language.country, prefer, wording.occasion())
        link = wording.link(index) if follows else None
        text = mention.text
        if follows and text.startswith(_SIGNS):  # the dash of "June 4-9"
            text, link = text[1:], "range"
        return schedule.Entry(schedule.read(text, language, frame), frame, link)

    def _value(self, mention: Mention) -> Resolution:
        kind, language = mention.kind, self._language
        if kind in contacts.READERS:
            return Resolution(contacts.READERS[kind](mention.text, language))
        if kind == "ordinal":
            return Resolution(numbers.read_ordinal(language.to_english(mention.text, kind)))
        if kind == "duration":
            length = durations.read(language.to_english(mention.text, kind), language.locale)
            return Resolution(durations.write(length))
        before, after = self._text[: mention.start], self._text[mention.end :]
        return amounts.read(kind, _signed(mention.text, before), language, before, after)

    def _share_units(self, found: list[Resolution | None]) -> None:
        """In "15 to 40 euros" and "$15-40", the unit holds for both."""
        for index in range(1, len(found)):
            first, second = found[index - 1 : index + 1]
            is_alike = self._mentions[index - 1].kind == self._mentions[index].kind
            if not (first and second and is_alike) or bool(first.unit) == bool(second.unit):
                continue
            if self._wording.link(index) or self._mentions[index].text.startswith(_SIGNS):
                unit = first.unit or second.unit
                found[index - 1 : index + 1] = first._replace(unit=unit), second._replace(unit=unit)


def _signed(text: str, before: str) -> str:
    """A dash that joins two numbers is no minus, and a minus that the slot left out still counts."""
    if text.startswith(_SIGNS):
        return text[1:] if re.search(r"\d[^\w\s]?$", before) else text
    return f"-{text}" if re.search(r"(?:^|[^\W\d] )[-−]$", before) else text


def _within_bounds(resolution: Resolution, options: dict[str, str]) -> Resolution:
    value = resolution.value
    least, most = float(options.get("min", "-inf")), float(options.get("max", "inf"))
    if not isinstance(value, str) and not least <= value <= most:
        raise ValueError(value)
    return resolution
