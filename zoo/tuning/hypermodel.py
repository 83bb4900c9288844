"""Our models as a KerasTuner `HyperModel`."""

from collections.abc import Mapping, Sequence
from typing import Any

import keras
import keras_tuner

from zoo.core.progress import Progress
from zoo.core.settings import StrPath
from zoo.domain.types import Domain
from zoo.evaluation import evaluate, folds
from zoo.evaluation.scores import Evaluation
from zoo.models.shared.assembly import as_domain, build
from zoo.models.shared.model import NluModel
from zoo.serving.parser import Parser
from zoo.training.fitting import fit, training_steps
from zoo.tuning.space import Space

FOLDS = 5
FULL_EPOCHS = 9
"""For a tuner that hands out epochs, as Hyperband does, this many make a whole training."""


class HyperModel(keras_tuner.HyperModel):  # type: ignore[misc]
    """Trains on four fifths of a domain's wordings, and scores on the rest.

    `fit` returns `ser`, `intent_acc` and `slot_f1`, in percent, so give the tuner `HyperModel.objective`.
    The domain is split before the grammar is sampled, so no carrier phrase is on both sides.
    """

    objective = keras_tuner.Objective("ser", "min")

    def __init__(
        self,
        domain: Domain | StrPath,
        model: str | None = None,
        *,
        space: StrPath | Mapping[str, Any] | None = None,
        config: StrPath | None = None,
        seed: int = 0,
        **settings: Any,
    ) -> None:
        super().__init__()
        self.space = Space.read(space, model, config, settings)
        self.domain, self.seed = as_domain(domain), seed
        self.folds = [fold for fold in folds(self.domain, FOLDS, seed) if fold[1]]

    def declare_hyperparameters(self, hp: keras_tuner.HyperParameters) -> None:
        self.space.choose(hp)

    def build(self, hp: keras_tuner.HyperParameters, fold: int = 0) -> NluModel:
        settings = {**self.space.settings, **self.space.choose(hp)}
        return build(self.space.model, self.folds[fold][0], seed=self.seed, **settings)

    def fit(
        self,
        hp: keras_tuner.HyperParameters,
        model: NluModel,
        *data: Any,
        epochs: int = FULL_EPOCHS,
        initial_epoch: int = 0,
        callbacks: Sequence[keras.callbacks.Callback] = (),
        verbose: int | str = 0,
        **others: Any,
    ) -> dict[str, float]:
        """Takes `epochs`, `initial_epoch`, `callbacks` and `verbose` from the tuner, and refuses the rest.

        The callbacks, which include the tuner's checkpoint, see the training as one epoch.
        """
        if data or others:
            raise keras_tuner.errors.FatalValueError(
                f"tuner.search() was given {min(others, default='data')}, which this HyperModel cannot use. "
                "It trains and scores on its own domain, and takes settings such as batch_size when made."
            )
        listeners = keras.callbacks.CallbackList(list(callbacks), model=model)
        listeners.on_train_begin()
        listeners.on_epoch_begin(epochs - 1)
        with Progress(shown=bool(verbose)) as bar:
            logs = figures(self.score(model, epochs - initial_epoch, bar=bar))
        listeners.on_epoch_end(epochs - 1, logs)
        listeners.on_train_end(logs)
        return logs

    def score(
        self, model: NluModel, epochs: int = FULL_EPOCHS, fold: int = 0, bar: Progress | None = None
    ) -> Evaluation:
        """Train a model that `build` made for this fold, and evaluate it."""
        training, held_out = self.folds[fold]
        model.settings["steps"] = max(training_steps(training, model.settings) * epochs // FULL_EPOCHS, 1)
        fit(model, training, seed=self.seed, bar=bar)
        return evaluate(Parser.from_model(model), held_out)


def figures(evaluation: Evaluation) -> dict[str, float]:
    return {name: evaluation.overall[name] or 0.0 for name in ("ser", "intent_acc", "slot_f1")}
