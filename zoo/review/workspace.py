"""The domain and the test that a review adds to."""

import threading
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Literal

from zoo.core.errors import DomainError, ZooError
from zoo.domain import load_domain
from zoo.domain.additions import additions_file
from zoo.domain.names import domain_name
from zoo.domain.sources import excerpt, stem
from zoo.domain.types import Domain, Phrase
from zoo.evaluation.held_out import read_test
from zoo.review.saving import Edit, addition, home_file
from zoo.training.sameness import identities

Target = Literal["domain", "test"]


@dataclass(frozen=True)
class Contents:
    """What the files held when they were last read."""

    domain: Domain
    test: Sequence[Phrase]

    def phrases(self, target: Target) -> Sequence[Phrase]:
        return self.test if target == "test" else (*self.domain.phrases(), *self.domain.out_of_scope)

    @cached_property
    def labelled(self) -> dict[int, Phrase]:
        """The phrases of both, by identity."""
        phrases = [*self.test, *self.phrases("domain")]
        return dict(zip(identities([phrase.text for phrase in phrases]), phrases, strict=True))


class Workspace:
    """The files are the only record: each change starts from what they hold at that moment."""

    def __init__(self, domain: Path, test: Path | None = None) -> None:
        self.domain_path, self.test_path = domain, test or default_test(domain)
        if not self.test_path.exists() and self.test_path.suffix.lower() not in (".yaml", ".yml"):
            raise DomainError(f"{self.test_path} does not exist. To start a test, end its name in .yaml.")
        self._lock = threading.RLock()
        self.contents = self._read()
        self.revision = 0
        """It rises whenever the contents change."""

    def reload(self) -> Contents:
        with self._lock:
            before, self.contents = self.contents, self._read()
            self.revision += self.contents != before
            return self.contents

    def add(self, phrases: list[Phrase], target: Target) -> list[Edit]:
        """Save them all or none."""
        with self._lock:
            before, edits = self.reload(), []
            for key in identities([phrase.text for phrase in phrases]):
                if known := before.labelled.get(key):
                    raise ZooError(f"{excerpt(known.text)} is already in {known.place}. Change it there.")
            try:
                for phrase in phrases:
                    edit = self._addition(phrase, target)
                    edit.apply()
                    edits.append(edit)
                _check_saved(phrases, self.reload().phrases(target))
            except ZooError:
                self.revert(edits)
                raise
            return edits

    def revert(self, edits: list[Edit]) -> None:
        """Take edits back. It refuses if their file has been edited since."""
        with self._lock:
            for edit in reversed(edits):
                edit.reversed().apply()
            self.reload()

    def _read(self) -> Contents:
        test = self.test_path
        is_started = test.is_dir() or (test.exists() and test.stat().st_size)
        return Contents(load_domain(self.domain_path), read_test(test) if is_started else ())

    def _addition(self, phrase: Phrase, target: Target) -> Edit:
        file = home_file(phrase, self.contents.phrases(target))
        if target == "domain":
            return addition(phrase, file, additions_file(self.domain_path))
        if file is None:
            return addition(phrase, None, self.test_path)
        return addition(phrase, file, additions_file(file if self.test_path.is_dir() else self.test_path))


def default_test(domain: Path) -> Path:
    """`test.*` in the domain's own folder. A file that may share its folder gets `tests/NAME.yaml`."""
    if not domain.is_dir() and domain_name(domain) == stem(domain):
        return domain.parent / "tests" / f"{stem(domain)}.yaml"
    folder = domain if domain.is_dir() else domain.parent
    found = (folder / f"test.{ending}" for ending in ("yaml", "yml", "jsonl", "json", "csv", "tsv", "txt"))
    return next(filter(Path.is_file, found), folder / "test.yaml")


def _check_saved(phrases: list[Phrase], saved: Sequence[Phrase]) -> None:
    found = {(phrase.text, phrase.intent, phrase.spans) for phrase in saved}
    for phrase in phrases:
        if (phrase.text, phrase.intent, phrase.spans) not in found:
            raise DomainError(
                f"{excerpt(phrase.text)} would not be read back as it was labelled. Add it in an editor."
            )
