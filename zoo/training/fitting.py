"""Train a model on a domain."""

from collections.abc import Callable, Sequence
from itertools import chain, repeat
from pathlib import Path
from typing import Any

import tensorflow as tf

from zoo.core.progress import Progress
from zoo.core.settings import Settings, StrPath, resolve
from zoo.domain.grammar import Sample
from zoo.domain.language import base
from zoo.domain.types import Domain
from zoo.layers.base import Tensor
from zoo.models.shared.assembly import as_domain, assemble
from zoo.models.shared.model import NluModel
from zoo.models.shared.recipe import Recipe
from zoo.models.shared.samples import growth
from zoo.serving.parser import Parser
from zoo.training.datasets import domain_samples, prepare_batches
from zoo.training.fingerprints import fingerprint
from zoo.training.loop import run_steps, schedule_of
from zoo.training.sameness import training_record
from zoo.training.steps import compiled_step


def train(
    domain: Domain | StrPath,
    model: str | None = None,
    *,
    out: StrPath | None = None,
    preset: str | None = None,
    config: StrPath | None = None,
    seed: int = 0,
    progress: bool | Progress = False,
    **settings: Any,
) -> Parser:
    """Train a model and return its parser. With `out`, also publish it as the next version there.

    `preset`, `config` and the settings are those of `build`. `progress` shows a bar on standard error.
    """
    domain = as_domain(domain)
    with progress if isinstance(progress, Progress) else Progress(progress) as bar:
        built = trained_model(domain, model, preset=preset, config=config, seed=seed, bar=bar, **settings)
        parser = Parser.from_model(built)
        parser.manifest["fingerprint"] = fingerprint(domain, built.name, built.settings, seed)
        parser.manifest |= training_record(domain, built.settings)
        if out is not None:
            bar.stage("Exporting")
            parser.save(Path(out))
    return parser


def trained_model(
    domain: Domain,
    model: str | None = None,
    *,
    config: StrPath | None = None,
    seed: int = 0,
    bar: Progress | None = None,
    **settings: Any,
) -> NluModel:
    bar = bar or Progress(shown=False)
    bar.stage("Building")
    name, settings = resolve(model, config, settings)
    recipe = Recipe.of(domain, settings, seed)
    built = assemble(name, recipe)
    fit(built, domain, samples=recipe.samples, seed=seed, bar=bar)
    return built


def fit(
    model: NluModel,
    domain: Domain,
    *,
    samples: Sequence[Sample] | None = None,
    seed: int = 0,
    bar: Progress | None = None,
    after_step: Callable[[int, float], object] | None = None,
) -> None:
    """Train a built model on samples of its domain, which are drawn here unless they are given.

    `after_step` is told each step's number, and the mean loss so far.
    """
    bar, settings = bar or Progress(shown=False), model.settings
    bar.stage("Sampling")
    batches = prepare_batches(model, samples or domain_samples(model, domain, seed), seed, bar.update)
    bar.stage("Training")
    train_step = compiled_step(model, batches.spec)

    def step(batch: Any) -> Tensor:
        return train_step(tf.nest.map_structure(tf.constant, batch))["loss"]

    steps = training_steps(domain, settings)
    endless = chain.from_iterable(repeat(batches))
    run_steps(model, step, endless, steps, schedule_of(settings, steps), bar=bar, after_step=after_step)
    model.optimizer.learning_rate = settings["learning_rate"]


def training_steps(domain: Domain, settings: Settings) -> int:
    phrases = sum(1 for _ in domain.phrases())
    fewest = settings["min_steps"] * growth(domain, settings)
    if base(domain.language) != "en":
        fewest *= settings["effort_outside_english"]
    wanted = max(settings["epochs"] * phrases // settings["batch_size"], fewest)
    return int(settings["steps"] or min(wanted, settings["max_steps"]))
