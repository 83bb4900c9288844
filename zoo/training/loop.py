"""The one training loop: any Keras model, with a schedule, checkpoints and a divergence check."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Any, TypeAlias, TypeVar

import keras
import numpy as np

from zoo.core.errors import ModelError
from zoo.core.progress import Progress
from zoo.core.settings import Settings
from zoo.pretrained.weight_files import read_arrays, write_arrays

Batch = TypeVar("Batch")
Schedule: TypeAlias = Callable[[int], float]
"""From the number of steps done to the learning rate. Keras's `LearningRateSchedule`s fit."""

_DIVERGED = "Training diverged. Lower the setting learning_rate."


def schedule_of(settings: Settings, steps: int) -> Schedule:
    """The setting `learning_rate`, which with `decay` falls linearly towards 0 at the last step."""
    return lambda done: settings["learning_rate"] * (1 - settings["decay"] * done / steps)


@dataclass(frozen=True)
class Checkpoint:
    """One file that holds all that training changes, so that a stopped run resumes."""

    path: Path
    identity: str
    """A digest of the run's data, settings and seed. Another run's file is refused."""
    variables: Sequence[keras.Variable]
    """Include the built optimizer's, and the seeds of dropout, which `model.variables` has."""
    every: int
    """The steps between saves."""

    def restore(self) -> int:
        """Load the file, if there is one, and return the number of steps done."""
        if not self.path.exists():
            return 0
        arrays, facts = read_arrays(self.path)
        check_same_run(self.path, facts.get("identity"), self.identity)
        for number, variable in enumerate(self.variables):
            variable.assign(arrays[str(number)])
        return int(facts["step"])

    def save(self, done: int) -> None:
        arrays = {str(number): np.asarray(variable.numpy()) for number, variable in enumerate(self.variables)}
        write_arrays(self.path, arrays, {"identity": self.identity, "step": done})


def check_same_run(path: Path, found: str | None, identity: str) -> None:
    if found != identity:
        raise ModelError(
            f"{path} comes from other sources, settings or another seed. Repeat that command, choose "
            "another --out, or delete the file to start again."
        )


def run_steps(
    model: keras.Model,
    step: Callable[[Batch], Any],
    batches: Iterable[Batch],
    steps: int,
    schedule: Schedule,
    *,
    done: int = 0,
    checkpoint: Checkpoint | None = None,
    bar: Progress | None = None,
    after_step: Callable[[int, float], object] | None = None,
) -> None:
    """Train a compiled model until it has taken `steps` steps, or `model.stop_training` is set.

    Args:
        step: Updates the model on one batch, through `model.optimizer`, and returns the loss.
        batches: Those of the steps that remain.
        done: The steps that were taken before, as `checkpoint.restore()` returns them.
        after_step: Called with each step's number, from 1, and its loss.
    """
    model.stop_training = False
    for number, batch in enumerate(islice(batches, steps - done), done + 1):
        model.optimizer.learning_rate = schedule(number - 1)
        loss = float(step(batch))
        if not np.isfinite(loss):
            raise ModelError(_DIVERGED)
        if checkpoint and number % checkpoint.every == 0:
            checkpoint.save(number)
        if bar:
            bar.update(number, steps)
        if after_step:
            after_step(number, loss)
        if model.stop_training:
            break
    if not all(np.isfinite(weight.numpy()).all() for weight in model.trainable_weights):
        raise ModelError(_DIVERGED)
