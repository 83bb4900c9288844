from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from zoo.core.errors import DomainError
from zoo.domain.grammar import carrier
from zoo.domain.types import Domain, Intent, Phrase, SlotType, Span, Value
from zoo.evaluation import folds
from zoo.layers.memory import PhraseMemory
from zoo.layers.words import split_words, strings


def make_domain(wordings, out_of_scope=()):
    """Each wording appears annotated, in capitals with another value, and as a carrier phrase."""
    intents = {}
    for name, numbers in wordings.items():
        phrases = [
            Phrase(f"{value} {word} {n}", name, (Span("city", 0, len(value), value == "{city}"),))
            for n in numbers
            for value, word in (("Oslo", "way"), ("Pune", "WAY"), ("{city}", "way"))
        ]
        intents[name] = Intent(phrases, {"city": "city"})
    outside = [Phrase(text, None) for text in out_of_scope]
    return Domain("trips", intents, {"city": SlotType([Value("Rome")])}, out_of_scope=outside)


@settings(derandomize=True, deadline=None, max_examples=50)
@given(
    st.dictionaries(st.sampled_from("abcd"), st.sets(st.integers(0, 9), min_size=1)),
    st.integers(2, 5),
    st.integers(0, 99),
)
def test_no_carrier_phrase_leaks_and_no_intent_vanishes(wordings, k, seed):
    domain = make_domain(wordings | {"e": range(10, 15)})
    for training, held in folds(domain, k, seed):
        assert set(map(carrier, training.phrases())).isdisjoint(map(carrier, held))
        assert len([*training.phrases(), *held]) == len(list(domain.phrases()))
        assert all(intent.phrases for intent in training.intents.values())
        assert not any(phrase.has_blanks or "{" in phrase.text for phrase in held)


def test_folds_are_stratified_and_hold_each_phrase_out_once():
    domain = make_domain({"a": range(3), "b": range(10, 16), "lone": [20]}, ["x", "y", "z"])
    parts = [held for _, held in folds(domain, 3)]
    assert [Counter(phrase.intent for phrase in held) for held in parts] == [{"a": 3, "b": 6, None: 1}] * 3
    assert len({carrier(phrase) for held in parts for phrase in held}) == 12


def test_the_seed_decides_the_split():
    domain = make_domain({"a": range(12)})
    assert list(folds(domain, 3, 1)) == list(folds(domain, 3, 1)) != list(folds(domain, 3, 2))


@pytest.mark.parametrize("k", [-1, 1, 4])
def test_an_impossible_number_of_folds_gets_the_possible_ones(k):
    with pytest.raises(DomainError, match="Ask for 2 to 3 folds"):
        list(folds(make_domain({"a": range(3)}), k))


@pytest.mark.parametrize("seed", range(3))
def test_the_phrase_memory_knows_no_held_out_phrase(seed):
    spellings = ["don't go to café {}", "Don’t  go to cafe {}…", "DON'T GO TO CAFÉ {} ।"]
    phrases = [Phrase(spelling.format(n), "a") for n in range(6) for spelling in spellings]
    phrases += [Phrase(f"to Oslo {n}", "a", spans) for n in range(4) for spans in ((), (Span("city", 3, 7),))]
    phrases += [Phrase("see {city}", "a", (Span("city", 4, 10, True),)), Phrase("see Rome", "a")]
    phrases += [Phrase("see Oslo", "a")]
    domain = Domain("d", {"a": Intent(phrases, {"city": "city"})}, {"city": SlotType([Value("Rome")])})
    for training, held in folds(domain, 4, seed):
        texts = [phrase.text for phrase in training.phrases()]
        memory = PhraseMemory(texts, [0] * len(texts), [[]] * len(texts))
        assert set(memory(split_words(strings([phrase.text for phrase in held])))["intent"].numpy()) == {-1}
