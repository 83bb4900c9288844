"""Decide which of a fleet's domains need training."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, NamedTuple

from zoo.core.errors import DomainError, ModelError, ZooError
from zoo.core.settings import Settings, StrPath
from zoo.domain import load_domain
from zoo.domain.names import domain_name, safe_name
from zoo.domain.types import Domain, Problem
from zoo.evaluation.runs import Job
from zoo.serving.publishing import is_intact
from zoo.serving.versions import find_version, read_manifest
from zoo.training.fingerprints import fingerprint


@dataclass
class Outcome:
    """What became of one domain."""

    name: str
    status: Literal["waiting", "trained", "unchanged", "failed"] = "waiting"
    path: Path | None = None
    """Its newest version, unless it failed."""
    seconds: float = 0.0
    """From the start of its training until it was published."""
    error: str | None = None
    problems: Sequence[Problem] = ()
    """What the reader mended or left out."""

    def fail(self, error: BaseException) -> None:
        expected = isinstance(error, ZooError | OSError)
        self.status, self.path = "failed", None
        self.error = str(error) if expected else f"{type(error).__name__}: {error}"


class Order(NamedTuple):
    """How to train every domain of a fleet."""

    model: str
    settings: Settings
    seed: int

    def job(self, domain: Domain) -> Job:
        return Job(domain, (), {"model": self.model, "seed": self.seed, **self.settings})


class Entry(NamedTuple):
    """It holds a path, not what is read from it, so that memory does not grow with the fleet."""

    source: Domain | Path
    base: Path
    outcome: Outcome

    def load(self) -> Domain:
        return _load(self.source)


def plan(sources: Iterable[Domain | StrPath], base_of: Callable[[str], Path], order: Order) -> list[Entry]:
    """An entry for each distinct source. Those that are still waiting need training."""
    distinct = {
        id(source) if isinstance(source, Domain) else Path(source).resolve(): source for source in sources
    }
    entries = [
        _entry(source if isinstance(source, Domain) else Path(source), base_of, order)
        for source in distinct.values()
    ]
    _fail_namesakes([entry for entry in entries if entry.outcome.status != "failed"])
    return entries


def _load(source: Domain | Path) -> Domain:
    return source if isinstance(source, Domain) else load_domain(source)


def _entry(source: Domain | Path, base_of: Callable[[str], Path], order: Order) -> Entry:
    outcome = Outcome(source.name if isinstance(source, Domain) else domain_name(source))
    try:
        domain = _load(source)
        outcome.name, outcome.problems = domain.name, domain.problems
        if not domain.name or safe_name(domain.name) != domain.name:
            raise DomainError(
                f'"{domain.name}" cannot be a folder\'s name. Use letters, digits, "_" and "-".'
            )
        with suppress(ModelError):  # there is no readable version yet
            newest = find_version(base_of(domain.name))
            same = read_manifest(newest).get("fingerprint") == fingerprint(domain, *order)
            if same and is_intact(newest):
                outcome.status, outcome.path = "unchanged", newest
    except Exception as error:  # whatever is wrong with one domain, the rest are trained
        outcome.fail(error)
    return Entry(source, base_of(outcome.name), outcome)


def _fail_namesakes(entries: list[Entry]) -> None:
    """Either would replace the other, so neither is trained. Some disks ignore case."""
    by_name = defaultdict(list)
    for entry in entries:
        by_name[entry.outcome.name.casefold()].append(entry)
    for name, same in by_name.items():
        if same[1:]:
            places = " and ".join(str(e.source) if isinstance(e.source, Path) else "a Domain" for e in same)
            for entry in same:
                entry.outcome.fail(DomainError(f'{places} are all named "{name}". Give each its own name.'))
