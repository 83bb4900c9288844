"""What lets the same command resume a stopped pre-training run, and leave a finished one as it is."""

import hashlib
import json
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

import keras

from zoo.core.progress import Progress
from zoo.core.settings import Settings
from zoo.pretrained.weight_files import WeightFile
from zoo.training.loop import Checkpoint, check_same_run
from zoo.training.pretraining.corpus import Corpus

CHECKPOINT = "checkpoint.safetensors"


class Run(NamedTuple):
    """The arguments of `pretrain` that every kind of run has."""

    out: Path
    language: str
    seed: int
    checkpoint_every: int
    after_step: Callable[[int, float], object] | None

    def identity(self, corpus: Corpus, settings: Settings) -> str:
        return hashlib.sha256(
            json.dumps([corpus.digest, self.language, self.seed, settings]).encode()
        ).hexdigest()

    def is_finished(self, kind: type[WeightFile], identity: str) -> bool:
        if finished := (self.out / kind.FILE).exists():
            check_same_run(self.out / kind.FILE, kind.load(self.out).identity, identity)
        return finished

    def resume(self, identity: str, state: Sequence[keras.Variable], bar: Progress) -> tuple[Checkpoint, int]:
        """Restore the state, if there is a checkpoint. Returns it, and the steps done."""
        self.out.mkdir(parents=True, exist_ok=True)
        checkpoint = Checkpoint(self.out / CHECKPOINT, identity, state, self.checkpoint_every)
        done = checkpoint.restore()
        bar.stage(f"Resuming after step {done}" if done else "Training")
        return checkpoint, done

    def finish(self, result: WeightFile) -> None:
        result.save(self.out)
        (self.out / CHECKPOINT).unlink(missing_ok=True)
