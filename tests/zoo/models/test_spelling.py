"""Typos and word forms, from a domain's text to its lists' values. No network is needed for that."""

import unicodedata

import pytest
import tensorflow as tf
from hypothesis import given, settings
from hypothesis import strategies as st

import zoo
from zoo.core.parse import MAX_WORDS
from zoo.layers.context import RequestContext
from zoo.layers.lists import ListMatcher
from zoo.layers.rewriting import aligned, as_spelled
from zoo.layers.spans import SpanDecoder
from zoo.layers.values import ValueLookup
from zoo.layers.words import split_words, strings
from zoo.models.shared.spelling import spelling_for

ENGLISH = """
language: en
intents:
  start: ["turn on the {thing}", "please start the {thing}", "switch the {thing} on"]
  stop: ["turn off the {thing}", "switch the {thing} off", "stop all timers"]
  wait: ["wait {count} minutes"]
slots: {count: number}
lists:
  thing: [projector, washing machine, doorbell, beer, battery, sprinklers, timer, Carl, Daniel, William,
          Seattle, KQVRT, pasta, paste, tv, egg, egg timer, oven timer, Grace, mile]
"""
GERMAN = """
language: de
intents:
  an: ["mach die {thing}lampe an", "schalte die Heizung im {thing} ein"]
lists:
  thing: [Garten, Garage, Gästezimmer, Straße, große Terrasse]
"""
TURKISH = """
language: tr
intents:
  git: ["{thing} için bilet al"]
lists:
  thing: [Şanlıurfa, Isparta, Zonguldak, ışık]
"""


class Reader:
    """A model's text handling, with list matches in the place of the network's tags."""

    def __init__(self, source, folder, **settings):
        (folder / "domain.yaml").write_text(source, "utf-8")
        domain = zoo.load_domain(folder / "domain.yaml")
        varied, self.speller = spelling_for(domain, {"spelling": True, "remember_phrases": True} | settings)
        values = varied.types["thing"].values
        self.matcher = ListMatcher([[text for value in values for text in (value.text, *value.synonyms)]])
        self.lookup = ValueLookup([values])
        self.words = tf.function(
            lambda text: self.speller(split_words(text)), input_signature=[tf.TensorSpec([None], tf.string)]
        )

    def spelled(self, text):
        return as_spelled(self.words(strings([text])))["text"].numpy()[0].decode()

    def values(self, text, extra=None):
        words = self.words(strings([text]))
        tags = self.matcher(words, extra=extra)[..., 0]
        spans = SpanDecoder()(words, tags, tf.ones_like(tags, tf.float32))
        values = self.lookup({**spans, "type": spans["slot"]}, extra=extra)["value"].numpy()
        places = zip(spans["start"].numpy(), spans["end"].numpy(), values, strict=True)
        return {text[start:end]: value.decode() for start, end, value in places}


@pytest.fixture(scope="module")
def english(tmp_path_factory):
    return Reader(ENGLISH, tmp_path_factory.mktemp("english"))


@pytest.mark.parametrize(
    ("typed", "value"),
    [
        *(
            (typed, "projector")
            for typed in ("projctor", "porjector", "projecttor", "projwctor", "Projectors")
        ),
        ("washng machine", "washing machine"),
        ("washingmachine", "washing machine"),
        ("washing-machine", "washing machine"),
        ("door bell", "doorbell"),
        ("batteries", "battery"),
        ("sprinkler", "sprinklers"),
        ("Seatle", "Seattle"),
        ("T.V.", "tv"),
    ],
)
def test_a_slip_or_a_form_resolves_and_keeps_its_place(english, typed, value):
    assert english.values(f"plese start the {typed} now") == {typed: value}


@pytest.mark.parametrize(
    "typed",
    [
        "beets",
        "bear",
        "protector",
        "Carla",
        "Daniela",
        "Danial",
        "graca",
        "Milez",
        "Williams",
        "kqbrt",
        "pastq1",
        "timers",
    ],
)
def test_a_real_word_a_name_or_a_code_is_not_its_neighbour(english, typed):
    assert english.values(f"start the {typed}") == {}


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("Swicth the fan  on!", "switch the fan  on!"),
        ("turn of the fan", "turn off the fan"),
        ("switch the doorbell of.", "switch the doorbell off."),
        ("turnoff the fan", "turn off the fan"),
        ("start it becuase I say so", "start it because I say so"),
    ],
)
def test_the_encoder_reads_the_wording_that_was_meant(english, typed, meant):
    assert english.spelled(typed) == meant


@pytest.mark.parametrize(
    "text",
    [
        "turn on the doorbell of the house",
        "mail projctor@example.com or www.projctor.org",
        "order projctor7 and 12-projctor",
        "start the STRAT",
        "it doesn't start",
    ],
)
def test_sense_addresses_and_codes_stay_as_typed(english, text):
    assert english.spelled(text) == text


def test_a_slip_that_fits_two_values_alike_is_left(english):
    assert english.values("start the pastw") == {}
    assert english.values("start the psata") == {"psata": "pasta"}


def test_a_form_gives_way_to_the_phrases_own_reading(english):
    assert english.values("stop egg timers") == {"egg": "egg"}
    assert english.values("stop oven timers") == {"oven timers": "oven timer"}


def test_a_requests_own_value_is_no_slip(english):
    request = {"intents": [""], "expected_slot": [""], "values": ["thing\tSeatle"]}
    extra = RequestContext(["start"], [], ["thing"], [])(
        {name: strings(row) for name, row in request.items()}
    )
    assert english.values("start seatle", extra) == {"seatle": "Seatle"}


def test_splitting_keeps_a_text_within_the_length_limit(english):
    text = "turnoff turnoff" + "!" * (MAX_WORDS - 3)
    assert english.words(strings([text]))["keys"].shape == (1, MAX_WORDS)


def test_both_halves_of_a_split_word_get_its_state(english):
    text = strings(["turnoff it", "a"])
    states = aligned(
        tf.constant([[[1.0], [2.0]], [[3.0], [0.0]]]), split_words(text)["ends"], english.words(text)
    )
    assert states[..., 0].numpy().tolist() == [[1, 1, 2], [3, 0, 0]]


pieces = st.sampled_from(["turnoff", "projctor", "turn of the", "Seatle", " ", " ", "\u00ad", ".", "7"])
texts = st.lists(pieces | st.text(max_size=4), max_size=8).map("".join)


@settings(max_examples=60)
@given(text=texts, other=texts)
def test_words_keep_their_places_whatever_else_is_in_the_batch(english, text, other):
    alone, together = english.words(strings([text])), english.words(strings([text, other, "trun"]))
    count = int(alone["present"].numpy().sum())
    assert alone["spelled_text"][0] == together["spelled_text"][0]
    for name in ("raw", "keys", "starts", "ends", "spelled_starts", "spelled_ends"):
        assert alone[name][0, :count].numpy().tolist() == together[name][0, :count].numpy().tolist()
    raw, starts, ends = (alone[name][0, :count].numpy() for name in ("raw", "starts", "ends"))
    assert [alone["text"][0].numpy()[start:end] for start, end in zip(starts, ends, strict=True)] == list(raw)
    assert b"".join(raw) == b"".join(split_words(strings([text]))["raw"][0].numpy())


def test_german_compounds_cases_and_umlauts(tmp_path):
    german = Reader(GERMAN, tmp_path)
    decomposed = unicodedata.normalize("NFD", "Gästezimmer")
    assert german.values("mach die Garagenlampe an") == {"Garagen": "Garage"}
    assert german.values("Gartenheizung ein") == {"Garten": "Garten"}
    assert german.values(f"{decomposed}lampe an") == {decomposed: "Gästezimmer"}
    assert german.values("im Gaestezimmer") == {"Gaestezimmer": "Gästezimmer"}
    assert german.values("STRASSE") == {"STRASSE": "Straße"}
    assert german.values("auf der großen Terrasse") == {"großen Terrasse": "große Terrasse"}
    assert german.values("die Karten warten") == {}


def test_turkish_capitals_and_endings(tmp_path):
    turkish = Reader(TURKISH, tmp_path)
    assert turkish.values("ŞANLIURFA ısparta IŞIK") == {
        "ŞANLIURFA": "Şanlıurfa",
        "ısparta": "Isparta",
        "IŞIK": "ışık",
    }
    assert list(turkish.values("zonguldaktan bilet al").values()) == ["Zonguldak"]


@pytest.mark.parametrize(("language", "settings"), [("en", {"spelling": False}), ("af", {})])
def test_nothing_is_corrected_if_switched_off_or_without_word_frequencies(tmp_path, language, settings):
    reader = Reader(ENGLISH.replace("language: en", f"language: {language}"), tmp_path, **settings)
    assert reader.values("projctor projector") == {"projector": "projector"}


def test_no_wording_is_kept_where_phrases_are_not_remembered(tmp_path, english):
    assert "turn" in str(english.speller.contexts)
    assert Reader(ENGLISH, tmp_path, remember_phrases=False).speller.contexts == []
