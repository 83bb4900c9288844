"""What every model of the zoo promises."""

import json
import subprocess
import sys
from functools import cache

import keras
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import zoo
from zoo.domain.types import Domain, Intent, Phrase
from zoo.layers.words import strings
from zoo.serving.ops import check_servable, read_graph

pytestmark = pytest.mark.parametrize("name", zoo.list_models())
load = cache(zoo.load)

ODD = [
    "",
    " ",
    "👩‍👩‍👧",
    "e\u0301\u0301",
    "我要去北京",
    "\ud800 call Mia",
    "\x00",
    "call " + "x" * 900,
    "? " * 250,
]
FRAGMENTS = [
    "fly",
    "from",
    "to",
    "Oslo",
    "New York",
    "call",
    "Mia",
    "a",
    "jumbo",
    "coffee",
    "İİ",
    "👍🏽",
    "?",
]
utterances = st.lists(st.sampled_from(FRAGMENTS) | st.text(max_size=4), max_size=8).map(" ".join)


def meaning(parse):
    return parse.intent, [(slot.slot, slot.start, slot.end, slot.value) for slot in parse.slots]


def test_it_learns_the_domain(name, trained):
    parser = load(trained(name))
    assert meaning(parser.parse("get me to NYC from Berlin")) == (
        "book_flight",
        [("destination", 10, 13, "New York"), ("origin", 19, 25, "Berlin")],
    )
    assert meaning(parser.parse("a jumbo coffee please")) == ("order_coffee", [("size", 2, 7, "large")])


def test_it_refuses_most_unrelated_text(name, trained):
    texts = ["qzxv plork", "73920", "who is the mayor of Lima", "my bicycle has a puncture", "is rain likely"]
    assert sum(parse.intent is None for parse in load(trained(name)).parse_batch(texts)) >= 3


def test_odd_text_never_raises(name, trained):
    parses = load(trained(name)).parse_batch(ODD)
    assert [parse.text for parse in parses] == ODD
    assert all(0 <= parse.confidence <= 1 and parse.error is None for parse in parses)


@settings(max_examples=25)
@given(texts=st.lists(utterances, min_size=1, max_size=5))
def test_slots_point_into_the_text_and_the_batch_changes_nothing(name, trained, texts):
    parser = load(trained(name))
    outputs = parser._session.run("serving_default", {"text": [text.encode() for text in texts]})
    for text, batched, slot_texts in zip(
        texts, parser.parse_batch(texts), outputs["slot_texts"], strict=True
    ):
        alone = parser.parse(text)
        assert meaning(alone) == meaning(batched)
        assert alone.confidence == pytest.approx(batched.confidence, abs=1e-3)
        assert [text[slot.start : slot.end].encode() for slot in alone.slots] == [s for s in slot_texts if s]


BARE_SESSION = """
import json, sys
import tensorflow.compat.v1 as tf
import tensorflow_text

with tf.Session(graph=tf.Graph()) as session:
    signature = tf.saved_model.load(session, ["serve"], sys.argv[1]).signature_def["serving_default"]
    texts = [text.encode() for text in sys.argv[2:]] + [b"caf\\xe9 \\xff"]
    names = ("intent", "slot_names", "slot_starts", "slot_ends", "slot_values")
    fetches = [signature.outputs[name].name for name in names]
    outputs = session.run(fetches, {signature.inputs["text"].name: texts})
assert "zoo" not in sys.modules
print(json.dumps([output.tolist() for output in outputs], default=bytes.decode))
"""


def test_a_bare_session_gives_the_same_answers(name, trained):
    version, texts = trained(name) / "1", ["👍 fly from Pune to the big apple", "dial Noor", "qzxv plork", ""]
    check_servable(read_graph(version), name)
    printed = subprocess.run(
        [sys.executable, "-c", BARE_SESSION, version, *texts], capture_output=True, check=True
    )
    answers = [
        (intent or None, [slot for slot in zip(*slots, strict=True) if slot[0]])
        for intent, *slots in zip(*json.loads(printed.stdout), strict=True)
    ]
    assert answers[:-1] == [meaning(parse) for parse in load(trained(name)).parse_batch(texts)]


def test_typos_are_read_as_what_was_meant(name, trained):
    parse = load(trained(name)).parse("book a fligth to Pariis")
    assert parse.intent == "book_flight"
    assert [(slot.text, slot.value) for slot in parse.slots] == [("Pariis", "Paris")]


def test_a_keras_user_can_fit_save_and_load_it(name, domain, quick_settings, tmp_path):
    model = zoo.build(
        name, domain, seed=0, **quick_settings.get(name, {}) | {"samples": 32, "batch_size": 16}
    )
    data, epochs = zoo.dataset(model, domain), []
    counter = keras.callbacks.LambdaCallback(on_epoch_end=lambda epoch, logs: epochs.append(logs["loss"]))
    model.fit(data, epochs=3, callbacks=[counter], shuffle=False, verbose=0)
    assert epochs[-1] < epochs[0]

    model.save(tmp_path / "model.keras")
    loaded = keras.saving.load_model(tmp_path / "model.keras")
    assert loaded.list_tags("Berlni") == [("Berlni", "b-city")]
    words = model.splitter(strings(["fly to the big apple"]))
    for output, scores in model(model.features(words)).items():
        np.testing.assert_allclose(loaded(loaded.features(words))[output], scores, atol=1e-5)


def test_a_name_is_enough_to_build_it(name, quick_settings):
    small = {key: value for key, value in quick_settings.get(name, {}).items() if key == "encoder"}
    model = zoo.build(name, **small)
    assert isinstance(model, keras.Model)
    assert model.compiled
    assert model.trainable_weights


def test_one_intent_with_no_slots_or_lists_trains(name, quick_settings):
    texts = ["turn on the lights", "lights on", "make it brighter"]
    domain = Domain("lamp", {"on": Intent([Phrase(text, "on") for text in texts])})
    parser = zoo.train(domain, name, **quick_settings.get(name, {}) | {"steps": 40, "samples": 100})
    assert meaning(parser.parse("turn the lights on")) == ("on", [])
