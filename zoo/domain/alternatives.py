"""One line that stands for many phrases: `(turn|switch) on (the|) {device}`."""

import re
from itertools import product
from math import prod
from random import Random

from zoo.domain.sources import Refusal, excerpt
from zoo.domain.types import Place

SAMPLE_SIZE = 50
MAX_LINE = 10_000
MAX_NESTING = 20

# An escape, a blank, the end of an annotation, plain text, or one character.
_TOKEN = re.compile(r"\\.|\{[^{}]*\}|\]\((?:\\.|[^\\()])*\)|[^\\\[\]{()|]+|.", re.DOTALL)

Run = list["str | Group"]
Group = list[Run]
"""The alternatives, each a run of text and further groups."""


def expand(marked: str, place: Place) -> list[str]:
    """A line's phrases, still marked up: all if they are few, else a fixed sample with every alternative."""
    if not is_used(marked):
        return [marked]
    if len(marked) > MAX_LINE:
        limit = f"this line has {len(marked):,} characters, and the limit is {MAX_LINE:,}."
        raise Refusal(place, f"{limit} Move its alternatives to a list.")
    run = _parse(marked, place)
    if _count(run) <= SAMPLE_SIZE:
        texts = _all(run)
    else:
        texts = _sample(run, max(SAMPLE_SIZE, _needed(run)), Random(marked))
    if texts == [marked]:
        return texts
    return list(dict.fromkeys(" ".join(text.split()) for text in texts if text.strip()))


def is_used(marked: str) -> bool:
    """Whether a `|` stands in round brackets."""
    depth = 0
    for token in _TOKEN.findall(marked) if "|" in marked else ():
        depth = max(depth + (token == "(") - (token == ")"), 0)
        if (token == "|" and depth) or _is_barred_name(token):
            return True
    return False


def _is_barred_name(token: str) -> bool:
    return token.startswith("](") and "|" in token.replace(r"\|", "")


def _parse(marked: str, place: Place) -> Run:
    unclosed: list[tuple[str, Group]] = [("", [[]])]
    for token in _TOKEN.findall(marked):
        opener, group = unclosed[-1]
        if _is_barred_name(token):
            advice = "Write optional words as (words|), and a slot as [text](slot)."
            raise Refusal(place, f"{excerpt(token[2:-1])} follows a ], where a slot's name goes. {advice}")
        if token in ("(", "["):
            if len(unclosed) > MAX_NESTING:
                raise Refusal(place, f"brackets are nested more than {MAX_NESTING} deep. Split the line.")
            unclosed.append((token, [[]]))
        elif token == "|" and opener == "(":
            group.append([])
        elif opener + token[0] in ("()", "[]"):
            unclosed.pop()
            unclosed[-1][1][-1] += [group] if len(group) > 1 else [opener, *group[0], token]
        else:
            group[-1].append("|" if token == r"\|" else token)
    if any(len(group) > 1 for _, group in unclosed):
        raise Refusal(place, "a ( of alternatives is not closed. Add the ), or a backslash before the (.")
    return [part for opener, [run] in unclosed for part in (opener, *run)]


def _groups(run: Run) -> list[Group]:
    return [part for part in run if not isinstance(part, str)]


def _count(run: Run) -> int:
    return prod(sum(map(_count, group)) for group in _groups(run))


def _needed(run: Run) -> int:
    """How many phrases it takes to show every alternative."""
    return max((sum(map(_needed, group)) for group in _groups(run)), default=1)


def _all(run: Run) -> list[str]:
    choices = ([part] if isinstance(part, str) else [t for one in part for t in _all(one)] for part in run)
    return list(map("".join, product(*choices)))


def _sample(run: Run, size: int, random: Random) -> list[str]:
    columns = [[part] * size if isinstance(part, str) else _sample_group(part, size, random) for part in run]
    return list(map("".join, zip([""] * size, *columns, strict=True)))


def _sample_group(group: Group, size: int, random: Random) -> list[str]:
    shares = list(map(_needed, group))
    for index in random.choices(range(len(group)), shares, k=size - sum(shares)):
        shares[index] += 1
    texts = [text for run, share in zip(group, shares, strict=True) for text in _sample(run, share, random)]
    random.shuffle(texts)
    return texts
