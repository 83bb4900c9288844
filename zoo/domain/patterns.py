"""Regular expressions, in the RE2 dialect that the graph matches with."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Any

from zoo.core.words import WORD

_MAX_FAST_PROGRAM = 50_000  # RE2's instructions; well past this its automaton runs out of memory
_TOKEN = re.compile(r"\\u[0-9a-fA-F]{4}|\\Q.*?(?:\\E|$)|\\.|\[:\^?\w+:\]|\[\^?\]?|\(\?<(?![=!])|.", re.DOTALL)
_BEYOND_ASCII = {r"\w": r"\pL\pM\pN", r"\d": r"\p{Nd}", r"\s": r"\p{Z}"}


@lru_cache(maxsize=256)
def _compile(pattern: str) -> Any:
    import re2

    options = re2.Options()
    options.log_errors = False
    return re2.compile(pattern, options)


def fault(pattern: str) -> str | None:
    """Why RE2 refuses the pattern, if it does."""
    import re2

    try:
        _compile(pattern)
        _compile(f"(?i:{pattern})")  # as it is when joined with others
    except re2.error as error:
        reason = error.args[0]
        return reason.decode(errors="replace") if isinstance(reason, bytes) else str(reason)
    return None


def matches(patterns: Iterable[str], text: str) -> bool:
    """Whether any of the patterns matches the whole text, in any case."""
    return any(_compile(f"(?i:{pattern})").fullmatch(text) for pattern in patterns)


def portable(pattern: str) -> str:
    """With `(?P<name>` for `(?<name>`, which TensorFlow's older RE2 refuses."""
    return "".join("(?P<" if token == "(?<" and not inside else token for token, inside in _tokens(pattern))


def unanchored(regex: str) -> str:
    """Another engine's regex without its outer anchors, and with RE2's spelling of code points."""
    respelled = (rf"\x{{{t[2:]}}}" if len(t) == 6 and t.startswith(r"\u") else t for t, _ in _tokens(regex))
    return re.sub(r"^(\^|\\A|\\b)|(?<!\\)(\$|\\[Zzb])$", "", "".join(respelled))


def widened(pattern: str) -> str | None:
    """With `\\w`, `\\d` and `\\s` for every script, as in Python and .NET. None if that is too large."""
    wide = "".join(_widen(token, inside) for token, inside in _tokens(pattern))
    if wide != pattern and (fault(wide) or _compile(wide).programsize > _MAX_FAST_PROGRAM):
        return None
    return wide


def narrowed(pattern: str) -> str:
    """Undo `widened`, so that Python's `re` can read the pattern and make up values from it."""
    for short, others in _BEYOND_ASCII.items():
        pattern = pattern.replace(short + others, short)
    return pattern


def _widen(token: str, inside: bool) -> str:
    if token in _BEYOND_ASCII:
        return token + _BEYOND_ASCII[token] if inside else f"[{token}{_BEYOND_ASCII[token]}]"
    if token.lower() in _BEYOND_ASCII and not inside:
        return f"[^{token.lower()}{_BEYOND_ASCII[token.lower()]}]"
    return token


def _tokens(pattern: str) -> Iterator[tuple[str, bool]]:
    """Each token, and whether it is inside a character class."""
    inside = False
    for token in _TOKEN.findall(pattern):
        yield token, inside
        inside = (
            not token.endswith("]") or token[0] == "\\" or token.startswith("[:")
            if inside
            else token[0] == "["
        )


def word_spans(text: str) -> list[tuple[int, int]]:
    """Where the model's words start and end."""
    return [match.span() for match in _compile(WORD).finditer(text)]
