"""Language codes."""

import re
from collections.abc import Sequence

from zoo.domain.types import Phrase


def normalise(stated: str) -> str | None:
    """`de-DE` for `DE_de`, or None if it is not a language code."""
    if match := re.fullmatch(r"([a-z]{2,3})(?:[-_]([a-z]{4}))?(?:[-_]([a-z]{2}|\d{3}))?", stated.lower()):
        return f"{match[1]}-{match[3].upper()}" if match[3] else match[1]
    return None


def base(code: str) -> str:
    return code.partition("-")[0]


def detect(phrases: Sequence[Phrase]) -> str:
    return "en"
