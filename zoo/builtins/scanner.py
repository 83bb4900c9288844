"""Take a value apart piece by piece, so that no word can be overlooked."""

import re
from functools import cache

_FILLERS = re.compile(r"\b(?:at|on|of|in|for|by|the|around|about|exactly|sharp)\b|[\s,.@|]")


class Scanner:
    """The part of a text that is not yet understood."""

    def __init__(self, text: str) -> None:
        self._text = text

    def take(self, pattern: str) -> re.Match[str] | None:
        """Remove and return the first match that splits no word or number."""
        if match := _whole(pattern).search(self._text):
            self._text = f"{self._text[: match.start()]}|{self._text[match.end() :]}"
        return match

    def finish(self) -> None:
        if rest := _FILLERS.sub("", self._text):
            raise ValueError(rest)


@cache
def _whole(pattern: str) -> re.Pattern[str]:
    return re.compile(rf"(?<![\w:/])(?<!\d[.-])(?:{pattern})(?![\w:/]|[.-]\d)")
