"""Where a real word is a slip for one of the domain's: `of` in "turn of the"."""

from collections.abc import Collection, Iterator, Sequence
from itertools import pairwise

from zoo.layers.spelling import EDGE, VALUE
from zoo.pretrained.lexicons import Frequencies

_MOST_CONTEXTS = 20_000
_NO_WORD, _RARE = 20, 40  # frequencies, as in a `Lexicon`


def slip_contexts(
    wordings: Sequence[Sequence[str]], values: Collection[str], frequencies: Frequencies
) -> list[list[str]]:
    """`Speller`'s `contexts`, from the phrases' words. None of `values` is taken for a slip."""
    words = {word for wording in wordings for word in wording if word.isalpha() and len(word) > 1}
    rare = frequencies.rarer({typed for word in words for typed in _shortened(word)}, _RARE)
    slips = {word: {*_doubled(word), *rare.intersection(_shortened(word))} for word in words}
    real = {typed for own in slips.values() for typed in own if typed not in values}
    real -= frequencies.rarer(real, _NO_WORD)

    pairs = {pair for wording in wordings for pair in pairwise(wording)}
    meanings: dict[tuple[str, str, str], set[str]] = {}
    for before, word, after in _triples(wordings, pairs):
        for typed in real.intersection(slips.get(word, ())):
            if (before, typed) not in pairs and (before, after) != (EDGE, EDGE):
                meanings.setdefault((before, typed, after), set()).add(word)
    contexts = sorted([*context, *meant] for context, meant in meanings.items() if len(meant) == 1)
    return contexts[:_MOST_CONTEXTS]


def _triples(wordings: Sequence[Sequence[str]], pairs: set[tuple[str, str]]) -> set[tuple[str, ...]]:
    """Those of the phrases, and those of other likely openings.

    A phrase's first word may be followed by its last, if that comes second somewhere: "turn it off" gives
    "turn off". After two opening words comes a value, or what follows that word elsewhere.
    """
    following: dict[str, set[str]] = {}
    for word, after in pairs:
        following.setdefault(word, {VALUE}).add(after)
    opened = [wording for wording in wordings if len(wording) > 3 and wording[1] != VALUE]
    seconds = {wording[2] for wording in opened} - {VALUE}
    openings = {
        (wording[1], word) for wording in opened for word in (wording[2], wording[-2]) if word in seconds
    }
    seen = {tuple(wording[n : n + 3]) for wording in wordings for n in range(len(wording) - 2)}
    return seen | {(first, word, after) for first, word in openings for after in following[word]}


def _doubled(word: str) -> Iterator[str]:
    """The slips that are likely even where they give a frequent word: `of` for `off`, `form` for `from`."""
    for n, letter in enumerate(word):
        yield word[:n] + letter + word[n:]
        if word[n + 1 : n + 2] == letter:
            yield word[:n] + word[n + 1 :]
        elif len(word) > 3 and n + 1 < len(word):
            yield word[:n] + word[n + 1] + letter + word[n + 2 :]


def _shortened(word: str) -> Iterator[str]:
    return (word[:n] + word[n + 1 :] for n in range(1, len(word)) if len(word) > 3)
