"""The preset "paper" gives a paper's network and training."""

from importlib.resources import files

import numpy as np
import pytest
import tensorflow as tf

import zoo
from zoo.cli import main
from zoo.core.settings import resolve
from zoo.domain.grammar import carrier
from zoo.layers.words import strings
from zoo.models import Recipe
from zoo.pretrained.trunk import Trunk
from zoo.training.fitting import training_steps

PAPERS = ["bert_plist", "crf_maxent", "encoder_custom_decoder", "multitask_bilstm"]


def paper(name, **settings):
    return resolve(name, None, {"preset": "paper", **settings})[1]


@pytest.mark.parametrize("name", PAPERS)
def test_training_sees_every_sample_and_only_the_authors_wordings(name, domain):
    settings = paper(name)
    assert training_steps(domain, settings) * settings["batch_size"] >= settings["samples"]
    assert resolve(None, str(files("zoo.configs") / f"papers/{name}.yaml"), {}) == (name, settings)
    recipe = Recipe.of(domain, paper(name, samples=200), 0)
    replies = [reply for intent in domain.intents.values() for reply in intent.replies]
    own = {carrier(phrase) for phrase in (*domain.phrases(), *replies, *domain.out_of_scope)}
    assert {carrier(sample.phrase) for sample in recipe.samples} <= own
    assert not any(recipe.list_dropout().rates)


def test_natarajans_network_knows_only_the_training_words_and_learns_only_from_slots(domain, tmp_path):
    zoo.build("encoder_custom_decoder", domain, preset="paper").save(tmp_path / "model.keras")
    model = zoo.load_keras(tmp_path / "model.keras")
    ids = model.featurizer(model.splitter(strings(["call grandmother"])))["ids"][0]
    assert ids[0] > 0 == ids[1]
    assert model.get_layer("attention").causal
    with tf.GradientTape() as tape:
        intent = model(["call Mia"], training=True)["intent"]
    assert tape.gradient(intent, model.get_layer("encoder").trainable_weights) == [None] * 4


def test_goyals_network_starts_from_the_trunk_with_a_wider_embedding(domain):
    model = zoo.build("multitask_bilstm", domain, preset="paper", samples=10)
    [table], [stored] = model.get_layer("embedding").get_weights(), Trunk.load().weights("embedding")
    assert table.shape[1] == 300
    assert np.array_equal(table[: len(stored), :64], stored)
    assert (model.search, model.crf.transitions, set(model(["hi"]))) == (None, None, {"intent", "tags"})
    lines = []
    model.summary(print_fn=lambda text, **_: lines.append(text), line_length=200)
    assert all(f"{name} (BiLSTM)" in lines[0] for name in ("shared", "slot_lstm", "intent_lstm"))


def test_the_command_line_takes_a_preset(request, tiny_encoder, tmp_path):
    command = ["train", str(request.config.rootpath / "tests/domain.yaml"), f"--out={tmp_path}"]
    options = ["--model=bert_plist", "--preset=paper", "--set=steps=2", f"--set=encoder={tiny_encoder}"]
    assert main([*command, *options]) == 0
    assert zoo.load(tmp_path).manifest["settings"] == paper("bert_plist", steps=2, encoder=tiny_encoder)
