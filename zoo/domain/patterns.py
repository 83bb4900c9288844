"""Regular expressions, in the RE2 dialect that the graph matches with."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Any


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
        _compile(f"(?:{pattern})")  # as it is when joined with others
    except re2.error as error:
        reason = error.args[0]
        return reason.decode(errors="replace") if isinstance(reason, bytes) else str(reason)
    return None


def matches(patterns: Iterable[str], text: str) -> bool:
    """Whether any of the patterns matches the whole text."""
    return any(_compile(pattern).fullmatch(text) for pattern in patterns)
