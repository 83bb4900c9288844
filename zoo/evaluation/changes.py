"""What a new model fixed and broke, on the test that an old one also took."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from zoo.evaluation.scores import Evaluation, Outcome, rounded


class Change(NamedTuple):
    """One phrase that only one of the two models got right."""

    before: Outcome
    after: Outcome

    def to_dict(self) -> dict[str, Any]:
        return self.after.to_dict() | {"before": self.before.parse.to_dict()}


@dataclass(frozen=True)
class Changes:
    before: Evaluation
    fixed: Sequence[Change]
    broken: Sequence[Change]

    def to_dict(self) -> dict[str, Any]:
        """The JSON form: the old model's scores, and the two lists."""
        return {
            **rounded(self.before.overall),
            "fixed": [change.to_dict() for change in self.fixed],
            "broken": [change.to_dict() for change in self.broken],
        }


def changes(before: Evaluation, after: Evaluation) -> Changes:
    """Compare two evaluations of the same phrases. Out-of-scope phrases count too."""
    pairs = [Change(*pair) for pair in zip(before.outcomes, after.outcomes, strict=True)]
    if any(old.phrase.text != new.phrase.text for old, new in pairs):
        raise ValueError("The two evaluations are of different phrases.")
    return Changes(
        before,
        fixed=[pair for pair in pairs if pair.after.right and not pair.before.right],
        broken=[pair for pair in pairs if pair.before.right and not pair.after.right],
    )
