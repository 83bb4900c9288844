from dataclasses import replace
from itertools import repeat

import keras
import numpy as np
import pytest

import zoo
from zoo.domain.grammar import Grammar, Sample
from zoo.domain.types import Phrase
from zoo.models.shared.batches import featurize
from zoo.training.fitting import trained_model
from zoo.training.loop import Checkpoint, run_steps, schedule_of

BATCH = np.float32([[1], [2]]), np.float32([[3], [6]])


def line():
    model = keras.Sequential([keras.Input((1,)), keras.layers.Dense(1, kernel_initializer="zeros")])
    model.compile("adam", "mse", run_eagerly=True)
    model.optimizer.build(model.trainable_variables)
    return model


def run(model, batch=BATCH, **options):
    schedule = schedule_of({"learning_rate": 0.1, "decay": True}, 5)
    run_steps(model, lambda pair: model.train_on_batch(*pair), repeat(batch), 5, schedule, **options)


def test_the_loop_trains_any_keras_model_and_resumes_it(tmp_path):
    whole, resumed, rates = line(), line(), []
    first, second = (
        Checkpoint(tmp_path / "state", "run", [*model.variables, *model.optimizer.variables], every=3)
        for model in (whole, resumed)
    )
    run(whole, checkpoint=first, after_step=lambda *_: rates.append(float(whole.optimizer.learning_rate)))
    assert rates == pytest.approx([0.1, 0.08, 0.06, 0.04, 0.02])
    assert second.restore() == 3
    run(resumed, done=3)
    assert resumed.get_weights()[0] == whole.get_weights()[0] > 0
    with pytest.raises(zoo.ZooError, match="other sources"):
        replace(second, identity="another").restore()


def test_divergence_is_reported():
    with pytest.raises(zoo.ZooError, match="diverged"):
        run(line(), (BATCH[0], BATCH[1] * np.inf))


def test_a_training_builds_one_grammar(domain, monkeypatch):
    made, make = [], Grammar.__init__
    monkeypatch.setattr(Grammar, "__init__", lambda *given: made.append(make(*given)))
    trained_model(domain, "multitask_bilstm", steps=1, samples=1)
    assert len(made) == 1


def test_a_long_phrase_pads_few_others(domain):
    texts = [f"call {number}" for number in range(127)] + ["say " * 241]
    rows = featurize(
        zoo.build("crf_maxent", domain, samples=1), [Sample(Phrase(text, "call")) for text in texts]
    )
    assert sum(len(row["present"]) for row in rows.values()) < 12 * 241
