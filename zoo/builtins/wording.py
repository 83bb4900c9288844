"""What a request's other words say about its values. Each language's file has the cues."""

import re
from collections.abc import Sequence

from zoo.builtins.kinds import Mention
from zoo.builtins.language import Language
from zoo.builtins.numerals import fold

_DASH = re.compile(r"[-~〜]")


class Wording:
    """The words of a request around its values, each of which is replaced by a bar."""

    def __init__(self, request: str, mentions: Sequence[Mention], language: Language) -> None:
        starts, ends = [mention.start for mention in mentions], [mention.end for mention in mentions]
        pieces = zip([0, *ends], [*starts, len(request)], strict=True)
        self._gaps = [fold(request[start:end].replace("|", " ")) for start, end in pieces]
        self._cues = language.cues

    def tense(self, index: int) -> str | None:
        """`past` if the clause with this value tells of the past, and asks for nothing ahead."""
        if not self._has("past", " | ".join(self._gaps)):
            return None
        before, after = self._clause(index)
        clause = f"{before} | {after}".strip()
        is_ahead = self._has("future", clause) or self._has("arranged", f"{before} |")
        return "past" if self._has("past", clause) and not is_ahead else None

    def occasion(self) -> str | None:
        """The time of day that the request is about, if it suggests only one."""
        found = [name for name in ("morning", "evening", "waking") if self._has(name, " | ".join(self._gaps))]
        return found[0] if found and found[:2] != ["morning", "evening"] else None

    def link(self, index: int) -> str | None:
        """How a value is tied to the one before it: `move`, `range`, `list` or not at all."""
        before, between = " | ".join(self._gaps[:index]), self._gaps[index]
        joined = _DASH.fullmatch(between) or self._is("to", between)
        listed = between in (",", "、") or self._is("and", between)
        if self._has("move", " | ".join(self._gaps)) and (joined or self._has("moved_to", between)):
            return "move"
        if joined or self._has("ending", between) or (listed and self._has("between", before)):
            return "range"
        return "list" if listed else None

    def _clause(self, index: int) -> tuple[str, str]:
        before, after = " | ".join(self._gaps[: index + 1]), " | ".join(self._gaps[index + 1 :])
        if pause := self._cues.get("pause"):
            own = pause.split(before)[-1], pause.split(after)[0]
            if len(re.findall(r"\w+", " ".join(own))) > 1:  # "on monday, I paid" has no clause of its own
                return own[0].strip(), own[1]
        return before, after

    def _has(self, cue: str, text: str) -> bool:
        return cue in self._cues and bool(self._cues[cue].search(text))

    def _is(self, cue: str, text: str) -> bool:
        return cue in self._cues and bool(self._cues[cue].fullmatch(text))
