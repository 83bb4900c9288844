"""The errors that users can act on. The command line prints them without a traceback."""

from collections.abc import Iterable
from difflib import get_close_matches


class ZooError(Exception):
    """A failure whose message gives the cause and the remedy."""


class DomainError(ZooError):
    """A domain or test file cannot be used."""


class ModelError(ZooError):
    """A model cannot be built, loaded or exported."""


def suggest(name: str, choices: Iterable[str]) -> str:
    """A sentence that offers the nearest valid name, or else lists the valid ones."""
    by_folded = {choice.casefold(): choice for choice in choices}
    if close := get_close_matches(name.casefold(), by_folded, n=1):
        return f'Did you mean "{by_folded[close[0]]}"?'
    names = sorted(by_folded.values())
    shown = ", ".join(names[:20]) + (", ..." if len(names) > 20 else "")
    return f"Choose from: {shown}." if names else "There are none to choose from."
