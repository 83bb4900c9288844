from collections import Counter
from types import SimpleNamespace

import numpy as np
import pytest

import zoo
from zoo.core.parse import Parse, Slot
from zoo.domain.types import Phrase
from zoo.review import ordering
from zoo.review.ordering import order, times
from zoo.review.vectors import embedder, spelling_vectors, word_spans
from zoo.training.sameness import identities


def ordered(counts, confidences=None, refused=(), labelled=()):
    """By a model that is half sure unless told otherwise, and takes a last word in capitals for a slot."""

    def parse(text):
        value = text.split()[-1]
        slots = (Slot("code", len(text) - len(value), len(text), value, value, 1.0),) * value.isupper()
        return Parse(text, None if text in refused else "go", (confidences or {}).get(text, 0.5), slots)

    phrases = [Phrase("start the engine", "go"), Phrase("start moving", "go")]
    candidate = SimpleNamespace(
        parser=SimpleNamespace(parse_batch=lambda texts: list(map(parse, texts))),
        embed=spelling_vectors,
        phrases=phrases,
        vectors=spelling_vectors([phrase.text for phrase in phrases]),
    )
    return order(Counter(counts), candidate, set(identities(labelled)))


def firsts(groups):
    return [group[0].parse.text for group in groups]


def test_doubt_and_frequency_come_first():
    assert firsts(ordered({"alpha": 1, "bravo": 1}, {"alpha": 0.99}).groups) == ["bravo", "alpha"]
    assert firsts(ordered({"alpha": 1, "bravo": 9}).groups) == ["bravo", "alpha"]


def test_what_is_like_an_earlier_offer_or_a_training_phrase_waits():
    counts = {"water the tomatoes": 9, "water my tomatoes": 8, "start the engines": 7, "lock up": 6}
    assert firsts(ordered(counts).groups)[1] == "lock up"


def test_a_typical_doubt_comes_before_a_greater_but_odd_one():
    texts = ["feed the zebra soon", "feed the zebra later", "feed that zebra", "quixotic jump"]
    assert "zebra" in firsts(ordered(texts, {"quixotic jump": 0.0}).groups)[0]


@pytest.mark.parametrize("name", ["transformer_crf", "crf_maxent"])
def test_a_model_gives_vectors_with_or_without_an_encoder(name, domain):
    flight, other, coffee = embedder(zoo.build(name, domain))(
        ["book a long flight", "a flight", "brew coffee"]
    )
    assert flight @ flight == pytest.approx(1, abs=1e-3) and flight @ other > flight @ coffee


def test_spellings_and_near_duplicates_are_grouped_and_labelled_phrases_left_out():
    long = "please be so kind as to open the garage door for me"
    counts = {
        "Café?": 1,
        "cafe": 2,
        "go to gate AB": 2,
        "go to gate XY": 1,
        long: 2,
        f"{long} now": 1,
        "Done": 9,
    }
    groups = ordered(counts, labelled=["done."]).groups
    assert {group[0].parse.text: (len(group), times(group)) for group in groups} == {
        "cafe": (1, 3),
        "go to gate AB": (2, 3),
        long: (2, 3),
    }


def test_refused_utterances_that_are_alike_suggest_an_intent():
    passwords = ["reset my password", "forgot my password", "change the password"]
    refused = [*passwords, "blue giraffe", "how odd"]
    [topic] = ordered([*refused, "new password"], refused=refused).topics
    assert sorted(firsts(topic)) == sorted(passwords)


@pytest.mark.parametrize("size", [0, 1, 60])
def test_every_utterance_is_offered_once_also_past_the_pool(size, monkeypatch):
    monkeypatch.setattr(ordering, "POOL", 20)
    texts = ["".join(letters) for letters in np.random.default_rng(0).choice(list("abcdefgh "), (size, 9))]
    assert sorted(one.parse.text for group in ordered(texts).groups for one in group) == sorted(texts)


def test_a_large_log_is_sampled_by_frequency_and_afresh_after_labelling(monkeypatch):
    monkeypatch.setattr(ordering, "PARSED", 10)
    counts = {f"rare {n}": 1 for n in range(99)} | {"common": 1000}
    first, second = ordered(counts), ordered(counts, labelled=["hello"])
    assert first.deferred == 90 and firsts(first.groups)[0] == firsts(second.groups)[0] == "common"
    assert set(firsts(first.groups)) != set(firsts(second.groups))


def test_words_are_the_models_own_in_code_points():
    assert word_spans("😀 去北京 at 7pm") == [(0, 1), (2, 3), (3, 4), (4, 5), (6, 8), (9, 10), (10, 12)]
    assert word_spans("") == []
