"""One run of `zoo pretrain --model encoder`."""

from collections.abc import Collection, Iterable
from contextlib import suppress
from itertools import count
from pathlib import Path
from tempfile import TemporaryFile
from typing import Any

import keras
import numpy as np
import tensorflow as tf

from zoo.core.errors import DomainError, ModelError
from zoo.core.progress import Progress
from zoo.core.settings import Settings, StrPath
from zoo.domain.language import base
from zoo.domain.types import Domain
from zoo.layers.base import Tensor, Tensors
from zoo.models.shared.optimizer import FusedAdam
from zoo.models.shared.seeds import seeded
from zoo.models.transformer_crf import PRETRAINED_LAYERS, name_vectors
from zoo.pretrained.encoders import Checkpoint as EncoderFiles
from zoo.pretrained.encoders import frozen_encoder, write_encoder
from zoo.pretrained.tagger import Tagger, encoder_digest
from zoo.pretrained.weight_files import layer_arrays
from zoo.training.loop import run_steps
from zoo.training.pretraining.corpus import Corpus
from zoo.training.pretraining.encoder.episodes import EPISODES, Episodes
from zoo.training.pretraining.encoder.objective import Distillation
from zoo.training.pretraining.resuming import Run

_WARM_UP_STEPS = 100
_HEAD_RATE = 8.0  # the new layers learn this many times as fast as the encoder


class _TwoRateAdam(FusedAdam):
    def __init__(self, slow: Collection[keras.Variable], **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self._slow = frozenset(id(weight.value) for weight in slow)

    def update_step(self, gradient: Tensor, variable: Tensor, learning_rate: Tensor) -> None:
        super().update_step(
            gradient, variable, learning_rate * (1 if id(variable) in self._slow else _HEAD_RATE)
        )


def distil(run: Run, sources: Iterable[Domain | StrPath], settings: Settings, progress: bool) -> None:
    """Train an encoder and its tagger, and write both into one folder."""
    with Progress(progress) as bar, TemporaryFile() as spool:
        bar.stage("Reading")
        corpus = Corpus(sources, spool)
        if run.is_finished(Tagger, identity := run.identity(corpus, settings)):
            return
        teacher, english = EncoderFiles(settings["teacher"]), base(run.language) == "en"
        if teacher.folder.resolve() == run.out.resolve():
            raise ModelError(f"{run.out} holds the teacher. Choose another --out.")
        with seeded(run.seed):
            model = _distillation(corpus, teacher, settings)
        _train(model, Episodes(corpus, settings, english, run.seed), settings, run, identity, bar)
        bar.stage("Saving")
        write_encoder(run.out, teacher, model.student, model.clause_head.get_weights() if english else None)
        written = frozen_encoder(str(run.out))
        arrays = layer_arrays(model, PRETRAINED_LAYERS) | {
            "centre": name_vectors(written, corpus.slots).mean(0)
        }
        run.finish(Tagger(identity, dict(settings), arrays, encoder_digest(written)))


def _train(
    model: Distillation, episodes: Episodes, settings: Settings, run: Run, identity: str, bar: Progress
) -> None:
    checkpoint, done = run.resume(identity, [*model.trained_state(), *model.optimizer.variables], bar)
    steps = settings["steps"]

    def learn(batch: Tensors) -> Tensor:
        with tf.GradientTape() as tape:
            loss = tf.add_n(list(model.losses_of(batch).values()))
        gradients = tape.gradient(loss, model.trainable_weights)
        model.optimizer.apply(list(map(tf.convert_to_tensor, gradients)), model.trainable_weights)
        return loss

    def rate(done: int) -> float:
        return float(settings["learning_rate"] * min((done + 1) / _WARM_UP_STEPS, 1) * (1 - done / steps))

    spec = {name: tf.TensorSpec([None] * part.ndim, part.dtype) for name, part in episodes.batch(0).items()}
    step = tf.function(learn, [spec], autograph=False)
    batches = map(episodes.batch, count(done))
    run_steps(
        model,
        step,
        batches,
        steps,
        rate,
        done=done,
        checkpoint=checkpoint,
        bar=bar,
        after_step=run.after_step,
    )


def _distillation(corpus: Corpus, files: EncoderFiles, settings: Settings) -> Distillation:
    if not corpus.slots:
        raise DomainError("The sources have no slots, which the encoder's tagger learns from.")
    if not 2 <= settings["blocks"] <= files.depth:
        raise ModelError(f'The setting "blocks" must be from 2 to {files.depth}, which the teacher has.')
    if settings["batch_size"] % EPISODES:
        raise ModelError(f'The setting "batch_size" must be a multiple of {EPISODES}.')
    blocks = np.linspace(0, files.depth - 1, settings["blocks"]).astype(int).tolist()
    taps = [sum(block < tap for block in blocks) for tap in files.taps]
    dtype = "mixed_bfloat16" if _has_bfloat16() else "float32"
    teacher = frozen_encoder(settings["teacher"])
    student = files.transformer(taps, blocks=blocks, compact=True, dtype=dtype)
    model = Distillation(teacher, student, name_vectors(teacher, corpus.slots), settings)
    model.compile(_TwoRateAdam(student.weights, global_clipnorm=5.0, name="adam"))
    model.optimizer.build(model.trainable_variables)
    return model


def _has_bfloat16() -> bool:
    with suppress(OSError):
        return "_bf16" in Path("/proc/cpuinfo").read_text()
    return False
