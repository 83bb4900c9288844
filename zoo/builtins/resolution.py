"""From the texts of a request's slots to their values."""

from collections.abc import Sequence
from datetime import datetime

from zoo.builtins.kinds import Mention, Resolution, Value


def resolve(kind: str, text: str, language: str, now: datetime) -> Value:
    """One value on its own, or else `text` itself if any part of it is not understood."""
    [resolution] = resolve_together(text, [Mention(kind, text, 0, len(text))], language, now)
    return resolution.value if resolution else text


def resolve_together(
    request: str, mentions: Sequence[Mention], language: str, now: datetime
) -> list[Resolution | None]:
    """The meaning of each value in one request, in their order there. None where it is not understood."""
    # Imported here, so that a domain without built-in types never loads the locale libraries.
    from zoo.builtins.request import Request

    return Request(request, mentions, language, now).resolve()
