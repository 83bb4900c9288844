"""A model behaves as a Keras user expects."""

import random

import keras
import numpy as np
import pytest
import tensorflow as tf

import zoo
from zoo.domain.types import Phrase, Span

SMALL = {"units": 8, "decoder_units": 8, "plist_dim": 4, "samples": 20}
TEXTS = ["call Mia", "fly from Oslo to New York please", "qzxv plork"]
INTENTS = ["call", "book_flight", None]
TAGS = ["O B-contact", "O O B-origin O B-destination I-destination O", "O O"]
SLOTS = [[("contact", 5, 8)], [("origin", 9, 13), {"slot": "destination", "start": 17, "end": 25}], []]


def build(domain, **options):
    return zoo.build("encoder_custom_decoder", domain, **SMALL | options)


@pytest.fixture(scope="module")
def model(domain):
    return build(domain, seed=0)


def test_a_call_and_predict_take_raw_text(model):
    called, predicted = model(TEXTS), model.predict(np.array(TEXTS), batch_size=1, verbose=0)
    assert predicted["tags"].shape == called["tags"].shape == (3, 7, model.labels.tag_count)
    np.testing.assert_allclose(predicted["intent"], called["intent"], atol=1e-5)
    np.testing.assert_allclose(predicted["tags"][0, :2], model("call Mia")["tags"][0], atol=1e-5)


def test_every_form_of_the_same_labels_has_the_same_loss(model):
    spans = [(Span("contact", 5, 8),), (Span("origin", 9, 13), Span("destination", 17, 25)), ()]
    phrases = list(map(Phrase, TEXTS, INTENTS, spans))
    numbers = [model.labels.intent_number(intent) for intent in INTENTS]
    raw = tf.data.Dataset.from_tensor_slices((TEXTS, {"intent": numbers, "tags": TAGS}))
    expected = model.evaluate(zoo.dataset(model, phrases), verbose=0)
    for data in (
        (phrases,),
        (TEXTS, {"intent": INTENTS, "slots": SLOTS}),
        (tf.constant(TEXTS), {"intent": np.array(numbers), "tags": [tags.split() for tags in TAGS]}),
        (raw,),
        (raw.batch(2),),
    ):
        assert model.evaluate(*data, verbose=0) == pytest.approx(expected, rel=1e-5)
    logits = model(TEXTS)["intent"]
    intent_loss = np.mean(tf.nn.sparse_softmax_cross_entropy_with_logits(numbers, logits))
    assert model.evaluate(TEXTS, INTENTS, verbose=0) == pytest.approx(intent_loss, rel=1e-5)
    assert model.evaluate(TEXTS, INTENTS, sample_weight=[2] * 3, verbose=0) == pytest.approx(2 * intent_loss)


def test_fit_learns_from_raw_text(domain):
    model, labels = build(domain, seed=0, remember_phrases=False), {"intent": INTENTS, "tags": TAGS}
    model.compile(
        keras.optimizers.Adam(0.05), metrics={"intent": keras.metrics.SparseCategoricalAccuracy("acc")}
    )
    history = model.fit(TEXTS, labels, epochs=20, validation_data=[TEXTS, labels], verbose=0).history
    assert history["val_intent_acc"][-1] == 1
    assert history["val_loss"][-1] < history["val_loss"][0] / 4
    assert np.argmax(model(TEXTS)["intent"], 1).tolist() == list(map(model.labels.intent_number, INTENTS))


@pytest.mark.parametrize(
    ("texts", "labels", "message"),
    [
        (TEXTS, None, "need labels"),
        (TEXTS, INTENTS[:2], "3 texts"),
        (TEXTS, ["cal"] * 3, 'Did you mean "call"'),
        (TEXTS, [9] * 3, "no intent number 9"),
        (TEXTS, {"intents": INTENTS}, "keys"),
        (TEXTS, {"intent": INTENTS, "tags": ["O"] * 3}, "needs 2 tags"),
        (["call"], {"intent": ["call"], "slots": [[("contact", 2, 9)]]}, "not in the text"),
        (["a " * 300], ["call"], "more than 256 words"),
    ],
)
def test_unusable_labels_are_refused(model, texts, labels, message):
    with pytest.raises((ValueError, zoo.ZooError), match=message):
        model.fit(texts, labels, verbose=0)


def test_summary_and_get_layer_show_the_papers_layers(model):
    lines = []
    model.summary(print_fn=lambda text, **_: lines.append(text), line_length=200)
    assert "decoder (AttentionDecoder)" in lines[0]
    assert "(None, None, 16)" in lines[0]
    assert isinstance(model.get_layer("decoder").cell, zoo.layers.AttentionLSTMCell)


def test_a_loss_is_refused(model):
    with pytest.raises(ValueError, match="its own loss"):
        model.compile("adam", "mse")


def test_export_writes_our_saved_model_and_replaces_nothing_else(model, tmp_path):
    for _ in range(2):
        model.export(tmp_path / "saved")
    assert zoo.load(tmp_path / "saved").parse("dial Tom") == zoo.Parser.from_model(model).parse("dial Tom")
    with pytest.raises(zoo.ZooError, match="holds other files"):
        model.export(tmp_path)
    assert [path.name for path in tmp_path.iterdir()] == ["saved"]


def test_the_global_seed_decides_the_weights_unless_one_is_given(domain):
    def weights(global_seed, **options):
        keras.utils.set_random_seed(global_seed)
        return build(domain, **options).get_layer("decoder").cell.W.numpy().tolist()

    assert weights(1) == weights(1) != weights(2)
    assert weights(1, seed=5) == weights(2, seed=5)


@pytest.mark.parametrize("seed", [None, 3])
def test_building_leaves_the_global_generators_alone(domain, seed):
    def draws():
        return random.random(), np.random.random(), float(tf.random.uniform(()))

    keras.utils.set_random_seed(7)
    expected = draws()
    keras.utils.set_random_seed(7)
    build(domain, seed=seed)
    assert draws() == expected
