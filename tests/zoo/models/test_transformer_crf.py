import json
import shutil
from dataclasses import replace

import numpy as np
import pytest
from keras.layers import Dropout

import zoo
from zoo.cli import main
from zoo.core.errors import DomainError, ModelError
from zoo.core.reuse import reusing
from zoo.core.settings import resolve
from zoo.domain.types import Domain, Intent, Phrase, SlotType, Span
from zoo.layers.words import strings
from zoo.pretrained.encoders import SHIPPED, Checkpoint
from zoo.pretrained.tagger import Tagger
from zoo.training.datasets import domain_samples, prepare_batches
from zoo.training.fitting import training_steps
from zoo.training.steps import compiled_step

SMALL = {"projection": 8, "units": 6}


def unannotated(*slots):
    """A domain that names its slots, and shows none."""
    intent = Intent([Phrase("go on", "go")], {slot: slot for slot in slots})
    return Domain("names", {"go": intent}, dict.fromkeys(slots, SlotType()))


def first_guesses(model, text):
    words = model.splitter(strings([text]))
    tags = np.argmax(model(model.features(words))["tags"][0], -1)
    return {
        word: model.labels.slots[(tag - 1) // 2] for word, tag in zip(text.split(), tags, strict=True) if tag
    }


def starts_from(model, tagger):
    return np.array_equal(model.scorer.get_layer("projection").kernel, tagger.weights("projection")[0])


@pytest.mark.parametrize("encoder", [SHIPPED, "sentence-transformers/all-MiniLM-L6-v2"])
def test_the_shipped_taggers_know_new_slots_by_their_names_before_any_training(encoder, tmp_path):
    copy = shutil.copytree(Checkpoint(encoder).folder, tmp_path / "copy")
    model = zoo.build(domain=unannotated("deliveryDate", "ship_to_city"), encoder=copy)
    assert first_guesses(model, "send it to Lisbon tomorrow") == {
        "Lisbon": "ship_to_city",
        "tomorrow": "deliveryDate",
    }


def test_the_shipped_tagger_is_passed_over_for_another_encoder(domain, tiny_encoder):
    assert not starts_from(zoo.build(domain=domain, encoder=tiny_encoder), Tagger.load())


def test_a_users_own_tagger_is_pretrained_and_used(tiny_encoder, tmp_path):
    rows = [
        ("call Mia", "contact", "phone"),
        ("fly to Oslo", "city", "trips"),
        ("fly to Rome", "city", "trips"),
    ]
    with (tmp_path / "rows.jsonl").open("w") as file:
        for text, slot, name in rows:
            slots = [{"slot": slot, "start": text.rindex(" ") + 1, "end": len(text)}]
            print(json.dumps({"text": text, "intent": None, "slots": slots, "domain": name}), file=file)
    settings = SMALL | {"encoder": tiny_encoder, "steps": 60, "batch_size": 4, "learning_rate": 0.03}
    options = [f"--set={name}={value}" for name, value in settings.items()]
    out = tmp_path / "tagger"
    assert (
        main(["pretrain", str(tmp_path / "rows.jsonl"), "--model=transformer_crf", f"--out={out}", *options])
        == 0
    )

    model = zoo.build(domain=unannotated("city"), pretrained=out, **SMALL)  # it brings its own encoder
    assert starts_from(model, Tagger.load(out))
    assert first_guesses(model, "fly to Oslo") == {"Oslo": "city"}
    with pytest.raises(ModelError, match="trained with projection=8"):
        zoo.build(domain=unannotated("city"), pretrained=out, encoder=tiny_encoder)
    with pytest.raises(ModelError, match="for this same --model"):
        zoo.build("multitask_bilstm", unannotated("city"), pretrained=out)


def test_pretraining_needs_slots_and_a_model_that_has_use_for_it(tmp_path):
    with pytest.raises(DomainError, match="no slots"):
        zoo.pretrain(unannotated(), tmp_path, model="transformer_crf")
    with pytest.raises(ModelError, match="cannot be pre-trained"):
        zoo.pretrain(unannotated(), tmp_path, model="crf_maxent")


def trips(single, repeated=0, without=0):
    """A domain with so many phrases that have one city, two cities and none."""
    one, two = Span("city", 3, 7), Span("city", 8, 12)
    phrases = [Phrase("to Oslo", "go", (one,))] * single + [Phrase("go", "go")] * without
    phrases += [Phrase("to Oslo Rome", "go", (one, two))] * repeated
    return replace(unannotated("city"), intents={"go": Intent(phrases, {"city": "city"})})


@pytest.mark.parametrize(
    ("with_slots", "without", "steps"), [(40, 0, 300), (200, 0, 600), (40, 300, 300), (0, 800, 600)]
)
def test_training_lengthens_with_the_phrases_that_have_slots(with_slots, without, steps):
    assert training_steps(trips(with_slots, without=without), resolve(None, None, {})[1]) == steps


@pytest.mark.parametrize(("language", "steps"), [("en-GB", 300), ("de", 600)])
def test_other_languages_train_for_longer(domain, language, steps):
    assert training_steps(replace(domain, language=language), resolve(None, None, {})[1]) == steps


def test_a_larger_domain_has_less_dropout_and_so_borrows_no_step(tiny_encoder):
    rates, steps = [], []
    with reusing():
        for domain in map(trips, (20, 40, 500)):
            model = zoo.build(domain=domain, encoder=tiny_encoder, samples=8, **SMALL)
            rates.append({layer.rate for layer in model.scorer.layers if isinstance(layer, Dropout)})
            steps.append(
                compiled_step(model, prepare_batches(model, domain_samples(model, domain, 0), 0).spec)
            )
    assert rates == [{0.5}, {0.5}, {0.35}]
    assert steps[0] is steps[1] is not steps[2]


def test_a_repeat_costs_less_the_more_phrases_have_one(tiny_encoder):
    never, sometimes, always = (
        zoo.build(domain=trips(20 - repeated, repeated), encoder=tiny_encoder, **SMALL).search.repeat_costs[0]
        for repeated in (0, 4, 20)
    )
    assert never > 2 * sometimes > 10 * always > 0


def test_no_slot_opens_with_a_comma_or_takes_the_full_stop(tiny_encoder):
    model = zoo.build(domain=trips(3), encoder=tiny_encoder, refusal=0, **SMALL)
    model.scorer.get_layer("slots").bias.assign([0, 15, -15])  # it would make a slot of every word
    slots = zoo.Parser.from_model(model).parse("to , Rome .", intents=["go"]).slots
    assert [slot.text for slot in slots] == ["to", "Rome"]


def test_outside_english_the_phrases_words_tell_apart_what_the_encoder_cannot(tiny_encoder, tmp_path):
    (tmp_path / "domain.yaml").write_text(
        "language: ru\nintents:\n  open: [открой дверь, открой окно]\n  close: [закрой дверь, закрой окно]\n",
        "utf-8",
    )
    # This encoder has no piece for any of these words.
    parser = zoo.train(tmp_path / "domain.yaml", encoder=tiny_encoder, steps=1, head_weight=0)
    parses = parser.parse_batch(["окно открой", "окно закрой"], top=1)
    assert [parse.ranking[0][0] for parse in parses] == ["open", "close"]
