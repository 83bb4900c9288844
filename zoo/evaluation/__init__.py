"""Score models on test phrases or by cross-validation, and compare them."""

from zoo.evaluation.changes import Changes, changes
from zoo.evaluation.comparison import Comparison, compare
from zoo.evaluation.report import write_report
from zoo.evaluation.runs import Job, cross_validate, evaluate, train_and_score
from zoo.evaluation.scores import Evaluation, score
from zoo.evaluation.splits import folds

__all__ = [
    "Changes",
    "Comparison",
    "Evaluation",
    "Job",
    "changes",
    "compare",
    "cross_validate",
    "evaluate",
    "folds",
    "score",
    "train_and_score",
    "write_report",
]
