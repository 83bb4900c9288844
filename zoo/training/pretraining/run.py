"""`zoo.pretrain`, and a model's pre-training: its workers and their batches."""

import os
import zlib
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import count
from pathlib import Path
from tempfile import TemporaryFile
from typing import Any

import numpy as np
import numpy.typing as npt
import tensorflow as tf

from zoo.core.catalog import list_models
from zoo.core.errors import ModelError
from zoo.core.progress import Progress
from zoo.core.settings import ENCODER, StrPath, encoder_settings, resolve
from zoo.domain.language import normalise
from zoo.domain.types import Domain
from zoo.layers.base import Tensor, Tensors
from zoo.models.shared.assembly import assemble
from zoo.models.shared.batches import collate, featurize
from zoo.models.shared.model import NluModel
from zoo.models.shared.recipe import Recipe
from zoo.models.shared.registry import find_entry
from zoo.training.loop import run_steps, schedule_of
from zoo.training.pretraining.corpus import Corpus
from zoo.training.pretraining.encoder.distilling import distil
from zoo.training.pretraining.resuming import Run

_FIXED = {"pretrained": False, "lists": False, "remember_phrases": False, "read_wording": False}
_UNUSED = {"growth": 0, "effort_outside_english": 1.0, "spelling": False, "borrow_slots": False}
# While these later settings keep their defaults, a run of an earlier release resumes.
_NOT_IN_IDENTITY = [("decay", True), ("clip_norm", 5.0), ("extend_lists", True), ("read_wording", False)]
_BATCHES_SORTED_TOGETHER = 32


def pretrain(
    sources: Iterable[Domain | StrPath] | Domain | StrPath,
    out: StrPath,
    *,
    model: str = "multitask_bilstm",
    language: str = "en",
    seed: int = 0,
    checkpoint_every: int = 200,
    strategy: tf.distribute.Strategy | None = None,
    progress: bool = False,
    after_step: Callable[[int, float], object] | None = None,
    **settings: Any,
) -> Path:
    """Train a model on the sources, and write its first layers into `out`, for `pretrained=out`.

    The same call resumes a stopped run from its last checkpoint, and leaves a finished one as it is.

    Args:
        sources: JSON Lines files, folders of them, or domains in any format.
        model: `multitask_bilstm`, for a trunk; `transformer_crf`, for a tagger; or `encoder`, for an
            encoder with its tagger.
        checkpoint_every: The steps between checkpoints.
        strategy: By default, the workers of `TF_CONFIG` if it is set, else this machine's GPUs or CPU.
        after_step: Called with each step's number and loss.
        settings: They override `configs/pretraining/MODEL.yaml` and the model's own.
    """
    if not (code := normalise(language)):
        raise ModelError(f'"{language}" is not a language code. Give one such as en or de-DE.')
    if checkpoint_every < 1:
        raise ModelError("There must be at least 1 step between checkpoints.")
    sources = [sources] if isinstance(sources, str | os.PathLike | Domain) else sources
    run = Run(Path(out).expanduser(), code, seed, checkpoint_every, after_step)
    if model != ENCODER:
        _pretrain_model(run, model, sources, settings, strategy or _default_strategy(), progress)
    elif strategy or os.environ.get("TF_CONFIG"):
        raise ModelError("An encoder is trained on one device. Leave out the strategy, and unset TF_CONFIG.")
    else:
        distil(run, sources, encoder_settings(settings), progress)
    return run.out


def _pretrain_model(
    run: Run,
    model: str,
    sources: Iterable[Domain | StrPath],
    settings: dict[str, Any],
    strategy: tf.distribute.Strategy,
    progress: bool,
) -> None:
    if (subject := find_entry(model).pretraining) is None:
        able = [name for name in list_models() if find_entry(name).pretraining]
        raise ModelError(f'"{model}" cannot be pre-trained. Choose {" or ".join([*able, ENCODER])}.')
    unused = {**_UNUSED, **subject.unused}
    if fixed := settings.keys() & (_FIXED | unused):
        raise ModelError(f'Pre-training has no use for the setting "{min(fixed)}". Leave it out.')
    settings = resolve(model, None, {**subject.settings, **settings, **_FIXED})[1] | unused
    is_chief = strategy.extended.should_checkpoint if strategy.cluster_resolver else True
    with Progress(progress and is_chief) as bar, TemporaryFile() as spool:
        bar.stage("Reading")
        corpus = Corpus(sources, spool)
        settings["steps"] = settings["steps"] or max(
            settings["epochs"] * len(corpus) // settings["batch_size"], settings["min_steps"]
        )
        used = {
            name: value
            for name, value in settings.items()
            if name not in unused and (name, value) not in _NOT_IN_IDENTITY
        }
        identity = run.identity(corpus, used)
        if run.is_finished(subject.file, identity):
            return
        network = subject.network(corpus)
        outline = corpus.outline(run.language, settings.get("vocabulary", 1))
        recipe = Recipe.of(outline, settings, run.seed)
        with strategy.scope():
            built = assemble(model, recipe, network)
            built.optimizer.build(built.trainable_variables)
        checkpoint, done = run.resume(identity, [*built.scorer.variables, *built.optimizer.variables], bar)
        _check_agreement(strategy, f"{identity} {done}")
        streams = partial(_batches, built, corpus, subject.shares(corpus), done, run.seed)
        run_steps(
            built,
            _distributed_step(built, strategy),
            _distributed_batches(strategy, streams),
            settings["steps"],
            schedule_of(settings, settings["steps"]),
            done=done,
            checkpoint=checkpoint if is_chief else None,
            bar=bar,
            after_step=run.after_step,
        )
        if is_chief:
            bar.stage("Saving")
            run.finish(subject.result(built, corpus, identity))


def _default_strategy() -> tf.distribute.Strategy:
    if os.environ.get("TF_CONFIG"):
        try:
            return tf.distribute.MultiWorkerMirroredStrategy()
        except (ValueError, KeyError, RuntimeError, tf.errors.OpError) as error:
            raise ModelError(
                f"Cannot join the workers of TF_CONFIG: {error}. Correct or unset it."
            ) from error
    several = len(tf.config.list_physical_devices("GPU")) > 1
    return tf.distribute.MirroredStrategy() if several else tf.distribute.get_strategy()


def _check_agreement(strategy: tf.distribute.Strategy, position: str) -> None:
    own = tf.constant([zlib.crc32(position.encode())], tf.int64)
    everyone = strategy.gather(strategy.experimental_distribute_values_from_function(lambda _: own), 0)
    if len(set(everyone.numpy())) > 1:
        raise ModelError(
            "The workers differ in their sources, settings or checkpoint. Run the same command on each, "
            "with an --out that all can read."
        )


def _distributed_step(model: NluModel, strategy: tf.distribute.Strategy) -> Callable[[Tensors], Tensor]:
    replicas = strategy.num_replicas_in_sync
    if model.settings["batch_size"] % replicas:
        raise ModelError(f'The setting "batch_size" must be a multiple of the {replicas} replicas.')

    def learn(batch: Tensors) -> Tensor:
        with tf.GradientTape() as tape:
            loss = model.compute_loss(batch, batch, model(batch, training=True)) / replicas
        gradients = tape.gradient(loss, model.trainable_weights)
        model.optimizer.apply(list(map(tf.convert_to_tensor, gradients)), model.trainable_weights)
        return loss

    def learn_everywhere(batch: Tensors) -> Tensor:
        return strategy.reduce("SUM", strategy.run(learn, (batch,)), None)

    compiled = tf.function(learn_everywhere, autograph=False, reduce_retracing=True)

    def step(batch: Tensors) -> Tensor:
        try:
            return compiled(batch).numpy()
        except (tf.errors.UnavailableError, tf.errors.AbortedError, tf.errors.CancelledError) as error:
            raise ModelError("A worker has stopped. Run the command again on all, to resume.") from error

    return step


def _distributed_batches(
    strategy: tf.distribute.Strategy, stream_of: Callable[[slice], Iterator[Tensors]]
) -> Iterator[Tensors]:
    """`stream_of` gives one replica's rows of every batch."""
    streams: dict[int, Iterator[Tensors]] = {}

    def next_batch(context: tf.distribute.experimental.ValueContext) -> Tensors:
        replica = context.replica_id_in_sync_group
        if replica not in streams:
            streams[replica] = stream_of(slice(replica, None, context.num_replicas_in_sync))
        return next(streams[replica])

    while True:
        yield strategy.experimental_distribute_values_from_function(next_batch)


def _batches(
    model: NluModel, corpus: Corpus, shares: npt.NDArray[Any], done: int, seed: int, share: slice
) -> Iterator[Tensors]:
    """One replica's share of each batch. A batch depends only on the seed and the step, so a run resumes."""
    first, skipped = divmod(done, _BATCHES_SORTED_TOGETHER)
    for pool in count(first):
        random = np.random.default_rng([seed % 2**32, pool])
        drawn = corpus.draw(model.settings["batch_size"] * _BATCHES_SORTED_TOGETHER, shares, random)
        numbers = random.permutation(drawn.reshape(_BATCHES_SORTED_TOGETHER, -1))[:, share]
        groups = list(map(corpus.samples, numbers))
        rows = featurize(model, [sample for group in groups for sample, _ in group])
        for group in groups[skipped:]:
            own = [rows[sample] | {"domain": np.array(n, np.int32)} for sample, n in group if sample in rows]
            yield {name: tf.constant(array) for name, array in collate(own).items()}
        skipped = 0
