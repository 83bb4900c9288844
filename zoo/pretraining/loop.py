"""Pre-train a trunk on many source domains (Goyal et al. 2018, section 4.2)."""

import hashlib
import json
import os
import zlib
from collections.abc import Callable, Iterable, Iterator
from importlib.resources import files
from itertools import count
from pathlib import Path
from tempfile import TemporaryFile
from typing import Any

import numpy as np
import tensorflow as tf

from zoo.corpus import Corpus
from zoo.datasets import collate, featurize
from zoo.domain.language import normalise
from zoo.domain.types import Domain
from zoo.errors import ModelError
from zoo.layers.base import Tensor, Tensors
from zoo.models.assembly import build
from zoo.models.model import NluModel
from zoo.models.multitask_bilstm import SHARED_LAYERS, TASK_LAYERS
from zoo.progress import Progress
from zoo.settings import StrPath, resolve
from zoo.similarity import centroid
from zoo.trunk import FILE, Trunk, read_arrays, write_arrays

CHECKPOINT = "checkpoint.safetensors"
_MODEL = "multitask_bilstm"
_FIXED = {"pretrained": False, "lists": False, "remember_phrases": False}
_BATCHES_SORTED_TOGETHER = 32
_CENTROID_SAMPLES = 256


def pretrain(
    sources: Iterable[Domain | StrPath] | Domain | StrPath,
    out: StrPath,
    *,
    language: str = "en",
    seed: int = 0,
    checkpoint_every: int = 200,
    strategy: tf.distribute.Strategy | None = None,
    progress: bool = False,
    after_step: Callable[[int, float], object] | None = None,
    **settings: Any,
) -> Path:
    """Train `multitask_bilstm` on the sources, and write its trunk into `out`, for `pretrained=out`.

    The same call resumes a stopped run from its last checkpoint, and leaves a finished one as it is.

    Args:
        sources: JSON Lines files, folders of them, or domains in any format.
        checkpoint_every: The steps between checkpoints.
        strategy: By default, the workers of `TF_CONFIG` if it is set, else this machine's GPUs or CPU.
        after_step: Called with each step's number and loss.
        settings: They override `configs/common/pretraining.yaml` and the model's own.
    """
    if fixed := settings.keys() & _FIXED:
        raise ModelError(f'Pre-training has no use for the setting "{min(fixed)}". Leave it out.')
    settings = resolve(_MODEL, str(files("zoo.configs") / "common/pretraining.yaml"), settings | _FIXED)[1]
    if not (code := normalise(language)):
        raise ModelError(f'"{language}" is not a language code. Give one such as en or de-DE.')
    if checkpoint_every < 1:
        raise ModelError("There must be at least 1 step between checkpoints.")
    strategy, out = strategy or _default_strategy(), Path(out).expanduser()
    is_chief = strategy.extended.should_checkpoint if strategy.cluster_resolver else True
    with Progress(progress and is_chief) as bar, TemporaryFile() as spool:
        bar.stage("Reading")
        corpus = Corpus([sources] if isinstance(sources, str | os.PathLike | Domain) else sources, spool)
        settings["steps"] = settings["steps"] or max(
            settings["epochs"] * len(corpus) // settings["batch_size"], settings["min_steps"]
        )
        identity = hashlib.sha256(json.dumps([corpus.digest, code, seed, settings]).encode()).hexdigest()
        if _finished(out, identity):
            return out
        out.mkdir(parents=True, exist_ok=True)
        with strategy.scope():
            model = build(_MODEL, corpus.outline(code, settings["vocabulary"]), seed=seed, **settings)
            model.optimizer.build(model.trainable_variables)
        done = _restore(model, out / CHECKPOINT, identity)
        _check_agreement(strategy, f"{identity} {done}")
        bar.stage(f"Resuming after step {done}" if done else "Training")
        for step, loss in _train(model, corpus, strategy, done, seed):
            if is_chief and step % checkpoint_every == 0:
                arrays = {str(n): np.asarray(variable.numpy()) for n, variable in enumerate(_state(model))}
                write_arrays(out / CHECKPOINT, arrays, {"identity": identity, "step": step})
            bar.update(step, settings["steps"])
            if after_step:
                after_step(step, loss)
        if is_chief:
            bar.stage("Saving")
            _trunk(model, corpus, identity).save(out)
            (out / CHECKPOINT).unlink(missing_ok=True)
    return out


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


def _finished(out: Path, identity: str) -> bool:
    if finished := (out / FILE).exists():
        _check_same_run(out / FILE, Trunk.load(out).identity, identity)
    return finished


def _restore(model: NluModel, path: Path, identity: str) -> int:
    """Load the checkpoint, if there is one, and return its step."""
    if not path.exists():
        return 0
    arrays, facts = read_arrays(path)
    _check_same_run(path, facts.get("identity"), identity)
    for number, variable in enumerate(_state(model)):
        variable.assign(arrays[str(number)])
    return int(facts["step"])


def _check_same_run(path: Path, found: str | None, identity: str) -> None:
    if found != identity:
        raise ModelError(
            f"{path} comes from other sources, settings or another seed. Repeat that command, choose "
            "another --out, or delete the file to start again."
        )


def _state(model: NluModel) -> list[Any]:
    """All that training changes, including the seeds of dropout."""
    return [*model.scorer.variables, *model.optimizer.variables]


def _check_agreement(strategy: tf.distribute.Strategy, position: str) -> None:
    own = tf.constant([zlib.crc32(position.encode())], tf.int64)
    everyone = strategy.gather(strategy.experimental_distribute_values_from_function(lambda _: own), 0)
    if len(set(everyone.numpy())) > 1:
        raise ModelError(
            "The workers differ in their sources, settings or checkpoint. Run the same command on each, "
            "with an --out that all can read."
        )


def _train(
    model: NluModel, corpus: Corpus, strategy: tf.distribute.Strategy, done: int, seed: int
) -> Iterator[tuple[int, float]]:
    """Run the remaining steps, and yield each one's number and loss."""
    settings, replicas = model.settings, strategy.num_replicas_in_sync
    if settings["batch_size"] % replicas:
        raise ModelError(f'The setting "batch_size" must be a multiple of the {replicas} replicas.')

    def learn(batch: Tensors) -> Tensor:
        with tf.GradientTape() as tape:
            loss = model.compute_loss(batch, batch, model(batch, training=True)) / replicas
        gradients = tape.gradient(loss, model.trainable_weights)
        model.optimizer.apply(list(map(tf.convert_to_tensor, gradients)), model.trainable_weights)
        return loss

    streams: dict[int, Iterator[Tensors]] = {}

    def next_batch(context: tf.distribute.experimental.ValueContext) -> Tensors:
        replica = context.replica_id_in_sync_group
        if replica not in streams:
            streams[replica] = _batches(model, corpus, done, seed, slice(replica, None, replicas))
        return next(streams[replica])

    step_all = tf.function(
        lambda batch: strategy.reduce("SUM", strategy.run(learn, (batch,)), None),
        autograph=False,
        reduce_retracing=True,
    )
    for step in range(done, settings["steps"]):
        model.optimizer.learning_rate = settings["learning_rate"] * (1 - step / settings["steps"])
        try:
            loss = float(step_all(strategy.experimental_distribute_values_from_function(next_batch)))
        except (tf.errors.UnavailableError, tf.errors.AbortedError, tf.errors.CancelledError) as error:
            raise ModelError("A worker has stopped. Run the command again on all, to resume.") from error
        if not np.isfinite(loss):
            raise ModelError("Training diverged. Lower the setting learning_rate.")
        yield step + 1, loss


def _batches(model: NluModel, corpus: Corpus, done: int, seed: int, share: slice) -> Iterator[Tensors]:
    """One replica's share of each batch. A batch depends only on the seed and the step, so a run resumes."""
    first, skipped = divmod(done, _BATCHES_SORTED_TOGETHER)
    for pool in count(first):
        random = np.random.default_rng([seed % 2**32, pool])
        drawn = corpus.draw(model.settings["batch_size"] * _BATCHES_SORTED_TOGETHER, random)
        for numbers in random.permutation(drawn.reshape(_BATCHES_SORTED_TOGETHER, -1))[skipped:]:
            batch = collate(featurize(model, corpus.samples(numbers[share])))
            yield {name: tf.constant(array) for name, array in batch.items()}
        skipped = 0


def _trunk(model: NluModel, corpus: Corpus, identity: str) -> Trunk:
    vectors, random = model.featurizer.vectors, np.random.default_rng(0)
    arrays = {
        f"{name}/{number}": weight.numpy()
        for name in (*SHARED_LAYERS, *TASK_LAYERS)
        for number, weight in enumerate(model.scorer.get_layer(name).weights)
    }
    drawn = (random.choice(rows, min(len(rows), _CENTROID_SAMPLES), False) for rows in corpus.rows.values())
    texts = ([sample.phrase.text for sample in corpus.samples(numbers)] for numbers in drawn)
    arrays |= {
        "vectors": vectors.table.numpy(),
        "centroids": np.stack([centroid(model, own) for own in texts]),
    }
    return Trunk(
        identity=identity,
        language=model.labels.language,
        settings=dict(model.settings),
        vocabulary=list(model.featurizer.vocabulary),
        domains={name: len(rows) for name, rows in corpus.rows.items()},
        vector_layer={"kind": type(vectors).__name__, "config": vectors.get_config()},
        arrays={name: array.astype(np.float16) for name, array in arrays.items()},
    )
