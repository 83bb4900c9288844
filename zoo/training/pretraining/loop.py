"""The pre-training loop, with its checkpoints and its workers."""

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

from zoo.core.errors import ModelError
from zoo.core.progress import Progress
from zoo.core.settings import StrPath, resolve
from zoo.domain.language import normalise
from zoo.domain.types import Domain
from zoo.layers.base import Tensor, Tensors
from zoo.models.shared.assembly import assemble
from zoo.models.shared.model import NluModel
from zoo.pretrained.weight_files import WeightFile, read_arrays, write_arrays
from zoo.training.datasets import collate, featurize
from zoo.training.pretraining.corpus import Corpus
from zoo.training.pretraining.subjects import SUBJECTS

CHECKPOINT = "checkpoint.safetensors"
_FIXED = {"pretrained": False, "lists": False, "remember_phrases": False}
_FOR_FINE_TUNING = (
    {"crf": False, "compare_intents": False}
    | dict.fromkeys(("growth", "list_prior", "word_weight", "repeat_cost", "listed_bonus"), 0)
    | dict.fromkeys(("intent_examples", "head_weight", "refusal"), 0)
)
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
        model: `multitask_bilstm`, for a trunk, or `transformer_crf`, for a tagger.
        checkpoint_every: The steps between checkpoints.
        strategy: By default, the workers of `TF_CONFIG` if it is set, else this machine's GPUs or CPU.
        after_step: Called with each step's number and loss.
        settings: They override `configs/pretraining/MODEL.yaml` and the model's own.
    """
    if fixed := settings.keys() & (_FIXED | _FOR_FINE_TUNING):
        raise ModelError(f'Pre-training has no use for the setting "{min(fixed)}". Leave it out.')
    if (subject := SUBJECTS.get(model)) is None:
        raise ModelError(f'"{model}" cannot be pre-trained. Choose {" or ".join(SUBJECTS)}.')
    settings = resolve(model, str(files("zoo.configs") / f"pretraining/{model}.yaml"), settings | _FIXED)[1]
    settings |= {name: off for name, off in _FOR_FINE_TUNING.items() if name in settings}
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
        used = {name: value for name, value in settings.items() if name not in _FOR_FINE_TUNING}
        identity = hashlib.sha256(json.dumps([corpus.digest, code, seed, used]).encode()).hexdigest()
        if _finished(subject.kind, out, identity):
            return out
        network, outline = subject.network(corpus), corpus.outline(code, settings.get("vocabulary", 1))
        out.mkdir(parents=True, exist_ok=True)
        with strategy.scope():
            built = assemble(model, network, outline, settings, seed)
            built.optimizer.build(built.trainable_variables)
        done = _restore(built, out / CHECKPOINT, identity)
        _check_agreement(strategy, f"{identity} {done}")
        bar.stage(f"Resuming after step {done}" if done else "Training")
        for step, loss in _train(built, corpus, strategy, done, seed):
            if is_chief and step % checkpoint_every == 0:
                arrays = {str(n): np.asarray(variable.numpy()) for n, variable in enumerate(_state(built))}
                write_arrays(out / CHECKPOINT, arrays, {"identity": identity, "step": step})
            bar.update(step, settings["steps"])
            if after_step:
                after_step(step, loss)
        if is_chief:
            bar.stage("Saving")
            subject.result(built, corpus, identity).save(out)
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


def _finished(kind: type[WeightFile], out: Path, identity: str) -> bool:
    if finished := (out / kind.FILE).exists():
        _check_same_run(out / kind.FILE, kind.load(out).identity, identity)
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
    shares = SUBJECTS[model.name].shares(corpus)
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
