"""Whether a text is a value of a built-in type."""

from datetime import UTC, datetime
from functools import lru_cache

from zoo import builtins
from zoo.builtins import Builtin, Mention, Resolution

_NOW = datetime(2024, 2, 14, 9, tzinfo=UTC)  # fixed, so that a file reads the same every day


@lru_cache(maxsize=100_000)
def meaning(kind: Builtin, text: str, language: str) -> Resolution | None:
    return builtins.resolve_together(text, [Mention(kind, text, 0, len(text))], language, _NOW)[0]


def is_plainly(kind: Builtin, text: str, language: str) -> bool:
    """Whether the text shows its type by itself. A bare "8" resolves as a time or as money, but does not."""
    is_bare = kind not in ("number", "ordinal", "digits", "phone") and meaning("number", text, language)
    return not is_bare and meaning(kind, text, language) is not None
