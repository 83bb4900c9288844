"""One sitting: the files, the log, the newest model, and the one that it is judged against."""

from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any, NamedTuple

import zoo
from zoo.core.errors import ZooError
from zoo.core.settings import resolve
from zoo.domain.types import Domain, Phrase
from zoo.evaluation import Changes, Evaluation, changes, evaluate
from zoo.review.candidate import Candidate
from zoo.review.jobs import Jobs
from zoo.review.logs import Log
from zoo.review.ordering import Group, Queue, order
from zoo.review.saving import Edit
from zoo.review.vectors import word_spans
from zoo.review.workspace import Target, Workspace
from zoo.serving.parser import Parser
from zoo.serving.versions import versions
from zoo.training.fingerprints import fingerprint
from zoo.training.sameness import identities


class _Decision(NamedTuple):
    """An addition, or with no edits a skip."""

    texts: list[str]
    edits: list[Edit]
    skipped: list[int]


class Session:
    """`out` is the folder of published versions, and `options` are `zoo.train`'s."""

    def __init__(self, workspace: Workspace, log: Log, out: Path, options: Mapping[str, Any]) -> None:
        self.workspace, self.log, self.out, self.options = workspace, log, out, options
        overrides = {name: options[name] for name in options.keys() - {"model", "config", "seed"}}
        self._model, self._settings = resolve(options.get("model"), options.get("config"), overrides)
        self.jobs, self.queue = Jobs(), Queue()
        self.candidate: Candidate | None = None
        self.baseline: Parser | None = None
        """The newest published version, or else the first model of this sitting."""
        self.revision = 0
        """It rises whenever the candidate or the baseline changes."""
        self._decisions: list[_Decision] = []

    @property
    def published(self) -> Path | None:
        """The newest version, if it was trained on the candidate's very data and settings."""
        return self.baseline.path if self.baseline and self._is_unchanged else None

    @property
    def _is_unchanged(self) -> bool:
        parsers = (self.baseline, self.candidate and self.candidate.parser)
        return len({parser and parser.manifest.get("fingerprint", "") for parser in parsers}) == 1

    def start(self) -> None:
        self.jobs.start(self._open)

    def add(self, phrases: list[Phrase], target: Target) -> Path:
        edits = self.workspace.add(phrases, target)
        self._decisions.append(_Decision([phrase.text for phrase in phrases], edits, []))
        return edits[-1].path

    def skip(self, text: str) -> None:
        self._decisions.append(_Decision([text], [], identities([text])))

    def undo(self) -> list[str]:
        """Take back the last decision, and return its utterances."""
        if not self._decisions:
            raise ZooError("There is nothing to undo.")
        decision = self._decisions.pop()
        self.workspace.revert(decision.edits)
        return decision.texts

    def retrain(self) -> None:
        domain = self.workspace.reload().domain
        self.jobs.start(lambda: self._adopt(self._train(domain)))

    def publish(self) -> None:
        parser = self.ready().parser
        if self.published:
            raise ZooError(f"This model is already published, as {self.published}.")

        def save() -> None:
            self.jobs.stage("Publishing")
            parser.save(self.out)
            self.baseline, self.revision = parser, self.revision + 1

        self.jobs.start(save)

    def ready(self) -> Candidate:
        if self.candidate is None:
            raise ZooError(self.jobs.error or "The first model is still being trained.")
        return self.candidate

    def waiting(self, groups: Iterable[Group]) -> Iterator[Group]:
        """Those that are neither labelled nor skipped."""
        done = self.workspace.contents.labelled.keys() | {
            key for one in self._decisions for key in one.skipped
        }
        return (group for group in groups if group[0].identity not in done)

    def test_results(self) -> tuple[Evaluation, Changes | None] | None:
        """The candidate on the test as it is now, and against the baseline. None if there is no test."""
        candidate, baseline, test = self.ready(), self.baseline, self.workspace.contents.test
        if not test:
            return None
        after = evaluate(candidate.parser, test, trained_on=candidate.domain)
        return after, changes(
            evaluate(baseline, test), after
        ) if baseline and not self._is_unchanged else None

    def _open(self) -> None:
        if versions(self.out):
            self.jobs.stage("Loading")
            self.baseline = zoo.load(self.out)
        domain = self.workspace.contents.domain
        wanted = fingerprint(domain, self._model, self._settings, self.options.get("seed", 0))
        if self.baseline and self.baseline.manifest.get("fingerprint") == wanted:
            self._adopt(Candidate(domain, self.baseline, zoo.build(self._model, domain, **self._settings)))
        else:
            self._adopt(self._train(domain))

    def _train(self, domain: Domain) -> Candidate:
        return Candidate(domain, zoo.train(domain, progress=self.jobs, **self.options))

    def _adopt(self, candidate: Candidate) -> None:
        # The first answer is the slow one, so the author is spared it.
        candidate.parser.parse("hello", top=1)
        word_spans("hello")
        self.candidate, self.baseline = candidate, self.baseline or candidate.parser
        self.revision += 1
        self.queue = order(self.log.counts, candidate, self.workspace.contents.labelled, self.jobs)
