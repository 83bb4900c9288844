"""Run a search, resume it, and publish its best model."""

import json
import os
import sys
from collections.abc import Callable, Mapping
from contextlib import redirect_stdout
from itertools import accumulate, product
from pathlib import Path
from typing import Any, NamedTuple

import keras_tuner
import yaml
from keras_tuner.engine.base_tuner import BaseTuner

from zoo.core.errors import ModelError, ZooError, suggest
from zoo.core.settings import StrPath
from zoo.domain.types import Domain
from zoo.evaluation.scores import Evaluation
from zoo.serving.parser import Parser
from zoo.training.fingerprints import fingerprint
from zoo.training.fitting import train
from zoo.tuning.hypermodel import FULL_EPOCHS, HyperModel, figures

STRATEGIES = ("grid", "random", "bayesian", "hyperband")
_ENOUGH_HELD_OUT = 100
_DEFAULT_TRIALS = 10


class Trial(NamedTuple):
    """One choice of settings and its scores on the held-out phrases, in percent."""

    values: dict[str, Any]
    share: float
    """How much of a whole training it had. Only Hyperband gives less than 1."""
    ser: float
    intent_acc: float
    slot_f1: float


class Search(NamedTuple):
    """What `tune` returns. A worker of a distributed search has no trials, parser or config."""

    trials: list[Trial]
    """Best first."""
    parser: Parser | None = None
    """The best settings, trained on the whole domain."""
    config: Path | None = None
    """Those settings, as a file that `train` accepts."""


def tune(
    domain: Domain | StrPath,
    model: str | None = None,
    *,
    out: StrPath,
    space: StrPath | Mapping[str, Any] | None = None,
    strategy: str | None = None,
    trials: int | None = None,
    folds: int | None = None,
    config: StrPath | None = None,
    seed: int = 0,
    report: Callable[[Trial], None] | None = None,
    **settings: Any,
) -> Search:
    """Search, then publish the best model as the next version in `out`, beside `best.yaml`.

    The same call resumes an interrupted search. The default strategy is a grid where every range is
    a list of choices, and Bayesian otherwise. A trial is scored on `folds` of the five, by default as
    many as hold out 100 phrases. `report` is told of each trial as it ends.
    """
    out = Path(out)
    hypermodel = HyperModel(domain, model, space=space, config=config, seed=seed, **settings)
    if folds is None:
        held_out = accumulate(len(phrases) for _, phrases in hypermodel.folds)
        folds = 1 + sum(count < _ENOUGH_HELD_OUT for count in held_out)
    if folds < 1:
        raise ZooError("A trial needs at least one fold.")
    folds = min(folds, len(hypermodel.folds))
    choices_only = all(isinstance(values, list) for values in hypermodel.space.ranges.values())
    strategy = strategy or ("grid" if choices_only else "bayesian")
    oracle = _oracle(strategy, trials, seed)
    # Trials of other data or settings must not be resumed, so each search has its own folder.
    everything = {**hypermodel.space.settings, **hypermodel.space.ranges, "search": (strategy, folds)}
    project = fingerprint(hypermodel.domain, hypermodel.space.model, everything, seed)[:12]
    with redirect_stdout(sys.stderr):
        tuner = _Tuner(oracle, hypermodel, directory=str(out / "trials"), project_name=project)
        try:
            tuner.search(folds=folds, report=report, verbose=0)
        except keras_tuner.errors.FatalError as error:
            raise error.__cause__ or error from None
    if "KERASTUNER_ORACLE_IP" in os.environ and "chief" not in tuner.tuner_id:
        return Search([])

    ended = [trial for trial in oracle.trials.values() if trial.status == "COMPLETED"]
    ranked = [_summary(hypermodel, trial, trial.metrics.get_last_value) for trial in ended]
    ranked.sort(key=lambda trial: (-trial.share, trial.ser, -trial.slot_f1))
    if not ranked:
        raise ModelError("No trial finished. Change the search space.")
    best = {**hypermodel.space.settings, **ranked[0].values}
    parser = train(hypermodel.domain, hypermodel.space.model, out=out, seed=seed, **best)
    path = out / "best.yaml"
    plain = json.loads(json.dumps(best))  # YAML refuses a subclass of str, such as `VectorsInMemory`
    path.write_text(
        yaml.safe_dump({"model": hypermodel.space.model, "settings": plain}, sort_keys=False), "utf-8"
    )
    return Search(ranked, parser, path)


class _Tuner(BaseTuner):  # type: ignore[misc]
    """Pools the scores of several folds, and keeps no trial's weights."""

    def run_trial(
        self, trial: Any, folds: int, report: Callable[[Trial], None] | None, **_: Any
    ) -> dict[str, float]:
        hypermodel, hp = self.hypermodel, trial.hyperparameters
        outcomes: list[Any] = []
        try:
            for fold in range(folds):
                model = hypermodel.build(hp, fold)
                outcomes += hypermodel.score(model, hp.values.get("tuner/epochs", FULL_EPOCHS), fold).outcomes
            scores = figures(Evaluation(outcomes))
            if report:
                report(_summary(hypermodel, trial, scores.__getitem__))
        except Exception as error:
            # KerasTuner would record a missing encoder as a failed trial, and never try it again.
            raise keras_tuner.errors.FatalError from error
        return scores

    def on_trial_begin(self, trial: Any) -> None:
        self.save()  # without this file, a search that stops in its first trial starts afresh


class _Grid(keras_tuner.Oracle):  # type: ignore[misc]
    """KerasTuner's own grid does not save its position, so it cannot resume."""

    def populate_space(self, trial_id: str) -> dict[str, Any]:
        space = self.hyperparameters.space
        tried = [trial.hyperparameters.values for trial in self.trials.values()]
        for combination in product(*(list(hp.values) for hp in space)):
            values = {hp.name: value for hp, value in zip(space, combination, strict=True)}
            if values not in tried:
                return {"status": "RUNNING", "values": values}
        return {"status": "STOPPED", "values": None}


def _oracle(strategy: str, trials: int | None, seed: int) -> keras_tuner.Oracle:
    if strategy not in STRATEGIES:
        raise ZooError(f'There is no strategy "{strategy}". {suggest(strategy, STRATEGIES)}')
    if trials is not None and trials < 1:
        raise ZooError("A search needs at least one trial.")
    common = {"objective": HyperModel.objective, "seed": abs(seed) + 1}  # KerasTuner takes 0 for no seed
    oracles = keras_tuner.oracles
    if strategy == "grid":
        return _Grid(max_trials=trials, **common)
    if strategy == "hyperband":
        oracle = oracles.HyperbandOracle(max_epochs=FULL_EPOCHS, **common)
        oracle.max_trials = trials
        return oracle
    kind = oracles.RandomSearchOracle if strategy == "random" else oracles.BayesianOptimizationOracle
    return kind(max_trials=trials or _DEFAULT_TRIALS, **common)


def _summary(hypermodel: HyperModel, trial: Any, score: Callable[[str], float]) -> Trial:
    hp = trial.hyperparameters
    share = hp.values.get("tuner/epochs", FULL_EPOCHS) / FULL_EPOCHS
    return Trial(hypermodel.space.choose(hp), share, *(float(score(name)) for name in Trial._fields[2:]))
