"""The one training loop."""

from collections.abc import Callable
from itertools import chain, islice, repeat
from pathlib import Path
from typing import Any

import numpy as np
import tensorflow as tf

from zoo.core.errors import ModelError
from zoo.core.progress import Progress
from zoo.core.settings import Settings, StrPath
from zoo.domain.types import Domain
from zoo.models.shared.assembly import as_domain, build
from zoo.models.shared.model import NluModel
from zoo.models.shared.recipe import growth
from zoo.serving.parser import Parser
from zoo.training.datasets import prepare_batches
from zoo.training.fingerprints import fingerprint
from zoo.training.steps import compiled_step


def train(
    domain: Domain | StrPath,
    model: str | None = None,
    *,
    out: StrPath | None = None,
    config: StrPath | None = None,
    seed: int = 0,
    progress: bool = False,
    **settings: Any,
) -> Parser:
    """Train a model and return its parser. With `out`, also publish it as the next version there."""
    domain = as_domain(domain)
    with Progress(progress) as bar:
        built = trained_model(domain, model, config=config, seed=seed, bar=bar, **settings)
        parser = Parser.from_model(built)
        parser.manifest["fingerprint"] = fingerprint(domain, built.name, built.settings, seed)
        if out is not None:
            bar.stage("Exporting")
            parser.save(Path(out))
    return parser


def trained_model(
    domain: Domain, model: str | None = None, *, seed: int = 0, bar: Progress | None = None, **options: Any
) -> NluModel:
    bar = bar or Progress(shown=False)
    bar.stage("Building")
    built = build(model, domain, seed=seed, **options)
    fit(built, domain, seed=seed, bar=bar)
    return built


def fit(
    model: NluModel,
    domain: Domain,
    *,
    seed: int = 0,
    bar: Progress | None = None,
    after_step: Callable[[int], None] | None = None,
) -> None:
    """Train a built model on samples of its domain, with a learning rate that falls to 0."""
    bar = bar or Progress(shown=False)
    bar.stage("Sampling")
    batches = prepare_batches(model, domain, seed, bar.update)
    bar.stage("Training")
    steps = training_steps(domain, model.settings)
    optimizer, train_step = model.optimizer, compiled_step(model, batches.spec)
    for step, batch in enumerate(islice(chain.from_iterable(repeat(batches)), steps)):
        optimizer.learning_rate = model.settings["learning_rate"] * (1 - step / steps)
        train_step(tf.nest.map_structure(tf.constant, batch))
        bar.update(step + 1, steps)
        if after_step:
            after_step(step + 1)
    optimizer.learning_rate = model.settings["learning_rate"]
    if not all(np.isfinite(weight.numpy()).all() for weight in model.trainable_weights):
        raise ModelError("Training diverged. Lower the setting learning_rate.")


def training_steps(domain: Domain, settings: Settings) -> int:
    phrases = sum(1 for _ in domain.phrases())
    fewest = settings["min_steps"] * growth(domain, settings)
    wanted = max(settings["epochs"] * phrases // settings["batch_size"], fewest)
    return int(settings["steps"] or min(wanted, settings["max_steps"]))
