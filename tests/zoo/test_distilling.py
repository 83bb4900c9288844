import json
from random import Random

import numpy as np
import pytest

import zoo
from zoo.cli import main
from zoo.core.errors import ModelError
from zoo.domain.types import Phrase, Span
from zoo.layers.moods import Mood
from zoo.layers.words import split_words, strings
from zoo.pretrained.encoders import Checkpoint, frozen_encoder
from zoo.pretrained.tagger import Tagger
from zoo.pretrained.weight_files import read_arrays
from zoo.training.pretraining.encoder import wordings

SMALL = {"projection": 8, "units": 6}


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    rows = [{"text": "the big apple is a city", "intent": None, "domain": "general"}]
    for opening, slot, names in (("book a flight to", "city", "Oslo Rome"), ("turn up", "thing", "Mia Tom")):
        for text in (f"{opening} {name}" for name in names.split()):
            slots = [{"slot": slot, "start": len(opening) + 1, "end": len(text)}]
            rows.append({"text": text, "intent": slot, "slots": slots, "domain": "commands"})
    path = tmp_path_factory.mktemp("source") / "rows.jsonl"
    path.write_text("".join(f"{json.dumps(row)}\n" for row in rows))
    return path


@pytest.fixture(scope="module")
def settings(tiny_encoder):
    return SMALL | {"teacher": tiny_encoder, "blocks": 2, "steps": 30, "batch_size": 6, "learning_rate": 0.02}


@pytest.fixture(scope="module")
def encoder(source, settings, tmp_path_factory):
    out = tmp_path_factory.mktemp("distilled")
    options = [f"--set={name}={value}" for name, value in settings.items()]
    assert main(["pretrain", str(source), "--model=encoder", f"--out={out}", *options]) == 0
    return out


def test_a_stopped_run_resumes_to_the_same_weights_and_the_loss_falls(source, settings, encoder, tmp_path):
    losses = []

    def stop_at_12(step, loss):
        losses.append(loss)
        if len(losses) == 12:
            raise KeyboardInterrupt

    arguments = {"model": "encoder", "checkpoint_every": 10, "after_step": stop_at_12, **settings}
    with pytest.raises(KeyboardInterrupt):
        zoo.pretrain(source, tmp_path, **arguments)
    zoo.pretrain(source, tmp_path, **arguments)
    assert len(losses) == 12 + 20
    assert np.mean(losses[-5:]) < 0.9 * np.mean(losses[:5])
    resumed, whole = (read_arrays(folder / "model.safetensors")[0] for folder in (tmp_path, encoder))
    for name, array in whole.items():
        np.testing.assert_allclose(resumed[name], array, atol=2e-3)


@pytest.mark.parametrize("setting", ["encoder", "pretrained"])
def test_naming_the_folder_brings_the_encoder_its_tagger_and_its_head(encoder, domain, setting):
    model = zoo.build(domain=domain, samples=20, **SMALL, **{setting: encoder})
    assert np.array_equal(model.get_layer("projection").kernel, Tagger.load(encoder).weights("projection")[0])
    assert np.array_equal(model.moods.kernel, Checkpoint(str(encoder)).clause_head()[0])


def test_it_cannot_have_more_blocks_than_its_teacher(source, settings, tmp_path):
    with pytest.raises(ModelError, match='"blocks" must be from 2 to 2'):
        zoo.pretrain(source, tmp_path, model="encoder", **settings | {"blocks": 3})


@pytest.mark.parametrize("options", [{"compact": True}, {"dtype": "mixed_bfloat16"}])
def test_fewer_bits_change_the_states_little(tiny_encoder, options):
    pieces = frozen_encoder(str(tiny_encoder)).tokenizer(split_words(strings(["fly to Oslo"])))
    checkpoint = Checkpoint(str(tiny_encoder))
    [exact], [rough] = checkpoint.transformer()(pieces), checkpoint.transformer(**options)(pieces)
    assert 0 < np.abs(exact - rough).max() < 0.05


@pytest.mark.parametrize(
    ("text", "mood"),
    [
        ("Hi, could you lock the door?", Mood.COMMAND),
        ("show my balance", Mood.LOOKUP),
        ("is the door locked", Mood.QUESTION),
        ("I don't want pizza", Mood.PROHIBITION),
        ("my card doesn't work", Mood.DENIAL),
        ("Lock it. Who is there?", None),
    ],
)
def test_a_corpus_is_labelled_only_where_the_mood_is_plain(text, mood):
    assert wordings.mood_of(Phrase(text, None)) == mood


def test_a_negation_in_a_slot_is_only_text():
    assert wordings.mood_of(Phrase("play don't stop", "play", (Span("song", 5, 15),))) == Mood.COMMAND


def test_every_rewording_keeps_the_rest_of_the_command():
    random = Random(0)
    clauses = [wordings.reworded("shut the gate", random) for _ in range(500)]
    assert all(" the gate" in clause.text and "{" not in clause.text for clause in clauses)
    assert {clause.mood for clause in clauses} == set(Mood) - {Mood.LOOKUP, Mood.OTHER}


def test_only_a_switch_has_on_as_an_opposite():
    assert wordings.opposite("turn on the fan") == "turn off the fan"
    assert wordings.opposite("meet on monday") is None
