"""Several models over several tasks, summed up as in Table 2 of Goyal et al. (2018)."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import combinations, product
from statistics import fmean, median, pstdev
from typing import Any, NamedTuple

from zoo.core.assignments import read_settings
from zoo.core.errors import ZooError
from zoo.core.settings import Settings, StrPath, resolve
from zoo.domain.types import Domain
from zoo.evaluation.runs import Job, Map, train_and_score
from zoo.evaluation.scores import Figures, rounded
from zoo.evaluation.tasks import Task, find_tasks

METRICS = ("intent_f1", "slot_f1", "ser")
SIGNIFICANCE = 0.01


class Run(NamedTuple):
    model: str
    task: str
    seed: int
    overall: Figures


@dataclass(frozen=True)
class Comparison:
    """Seeds are averaged within a task first, so that each task is one observation."""

    runs: Sequence[Run]

    @property
    def models(self) -> list[str]:
        return list(dict.fromkeys(run.model for run in self.runs))

    def by_task(self, model: str, metric: str = "ser") -> dict[str, float]:
        """A model's score on each task that has one. A task without slots has no slot F1."""
        scores: dict[str, list[float]] = {}
        for run in self.runs:
            if run.model == model and (value := run.overall[metric]) is not None:
                scores.setdefault(run.task, []).append(value)
        return {task: fmean(values) for task, values in scores.items()}

    def summary(self, model: str, metric: str) -> Figures:
        values = self.by_task(model, metric).values()
        return {"mean": fmean(values) if values else None, "median": median(values) if values else None}

    def p_value(self, first: str, second: str) -> float | None:
        """A two-sided paired t-test on the tasks' SER. None if the differences do not vary."""
        from scipy.stats import ttest_1samp

        others = self.by_task(second)
        differences = [ser - others[task] for task, ser in self.by_task(first).items()]
        if len(differences) < 2 or pstdev(differences) < 1e-9:
            return None
        return float(ttest_1samp(differences, 0).pvalue)

    @property
    def best(self) -> str:
        """The model with the lowest mean SER."""
        return min(self.models, key=lambda model: self.summary(model, "ser")["mean"] or 0)

    @property
    def significant(self) -> bool:
        """Whether the best model's SER differs significantly from every other's."""
        p_values = [self.p_value(self.best, model) for model in self.models if model != self.best]
        return bool(p_values) and all(p is not None and p < SIGNIFICANCE for p in p_values)

    def to_dict(self) -> dict[str, Any]:
        """The JSON form."""
        return {
            "models": {
                model: {metric: rounded(self.summary(model, metric)) for metric in METRICS}
                | {"ser_by_task": rounded(dict(self.by_task(model)))}
                for model in self.models
            },
            "t_tests": [{"models": pair, "p": self.p_value(*pair)} for pair in combinations(self.models, 2)],
            "runs": [
                {"model": model, "task": task, "seed": seed, **rounded(overall)}
                for model, task, seed, overall in self.runs
            ],
        }


def compare(
    models: Iterable[str],
    tasks: Iterable[Task | Domain | StrPath],
    *,
    seeds: Iterable[int] = (0,),
    map: Map = map,
    on_run: Callable[[Run], object] | None = None,
    progress: bool = False,
    **settings: Any,
) -> Comparison:
    """Train and score every model on every task with every seed.

    Args:
        models: Names, each with any settings of its own: `multitask_bilstm:pretrained=false,steps=500`.
        tasks: See `find_tasks`.
        seeds: All models get the same seeds, and so the same held-out phrases.
        map: Runs `train_and_score` over the jobs. A pool's `map` runs them in parallel.
        on_run: Called with each result as it arrives.
        progress: Show a bar while training.
        settings: Settings for all the models.
    """
    options = {model: _options(model, settings) | {"progress": progress} for model in models}
    jobs: dict[tuple[str, str, int], Job] = {}
    for task, seed in product(find_tasks(tasks), seeds):
        domain, test = task.split(seed)
        jobs |= {
            (model, task.name, seed): Job(domain, test, options[model] | {"seed": seed}) for model in options
        }
    if not jobs:
        raise ZooError("There is nothing to compare. Give at least one model, one task and one seed.")
    runs = []
    for key, evaluation in zip(jobs, map(train_and_score, jobs.values()), strict=True):
        runs.append(Run(*key, evaluation.overall))
        if on_run:
            on_run(runs[-1])
    return Comparison(runs)


def _options(model: str, shared: Settings) -> dict[str, Any]:
    """`zoo.train`'s arguments, checked now so that a misspelled setting does not end a long run."""
    name, _, own = model.partition(":")
    settings = {**shared, **read_settings(re.split(r",(?=\s*\w+=)", own) if own else (), also=["config"])}
    config = settings.pop("config", None)
    resolve(name, config, settings)
    return {"model": name, "config": config, **settings}
