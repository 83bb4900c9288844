import re
from collections import Counter
from random import Random

from hypothesis import given
from hypothesis import strategies as st

from zoo.domain.grammar import Grammar, carrier, spoken_name
from zoo.domain.out_of_scope import out_of_scope_samples
from zoo.domain.rewording import reworded
from zoo.domain.types import Domain, Intent, Phrase, SlotType, Span, Value


def one_phrase(text, start, end, kind, blank=True):
    phrase = Phrase(text, "go", (Span("x", start, end, blank),))
    return Domain("test", {"go": Intent([phrase], {"x": "x"})}, {"x": kind})


def values(samples):
    return [phrase.text[span.start : span.end] for phrase, _ in samples for span in phrase.spans]


def test_a_carrier_phrase_abstracts_the_values():
    assert carrier(Phrase("Find pasta recipes", "find", (Span("dish", 5, 10),))) == "find {dish} recipes"


def test_names_are_spoken_as_words():
    assert [spoken_name(name) for name in ("AMAZON.ShuffleOnIntent", "faq/opening_hours")] == [
        "shuffle on",
        "faq opening hours",
    ]


@given(st.integers(0, 1000))
def test_samples_keep_their_carrier_phrase_and_repeat_with_the_seed(domain, seed):
    samples = Grammar(domain, seed, swap=0.6, invent=0.2).sample(40)
    assert len(samples) == 40
    assert samples == Grammar(domain, seed, swap=0.6, invent=0.2).sample(40)
    assert samples != Grammar(domain, seed + 1, swap=0.6, invent=0.2).sample(40)
    carriers = {(carrier(phrase), phrase.intent) for phrase in domain.phrases()}
    assert {(carrier(phrase), phrase.intent) for phrase, _ in samples} == carriers
    assert not any(phrase.has_blanks or "{" in phrase.text for phrase, _ in samples)


def test_a_closed_list_gives_all_its_values_and_synonyms_and_others_only_if_invented():
    kind = SlotType([Value("small"), Value("large", ("jumbo",))], closed=True)
    plain, varied = (
        set(values(Grammar(one_phrase("a {x} one", 2, 5, kind), swap=0.9, invent=invent).sample(100)))
        for invent in (0.0, 0.3)
    )
    assert plain == {"small", "large", "jumbo"} < varied


def test_a_pattern_with_no_values_gives_matching_ones():
    samples = Grammar(one_phrase("track {x}", 6, 9, SlotType(patterns=(r"[A-Z]{2}\d+",)))).sample(30)
    assert len(set(values(samples))) > 10
    assert all(re.fullmatch(r"[A-Z]{2}\d+", value) for value in values(samples))


def test_a_new_value_does_not_fuse_with_its_neighbour():
    domain = one_phrase("wait 5min", 5, 6, SlotType([Value("ten"), Value("12")]), blank=False)
    texts = {phrase.text for phrase, _ in Grammar(domain, swap=0.9).sample(60)}
    assert texts == {"wait 5min", "wait 12min", "wait ten min"}


def test_a_small_intent_is_not_drowned_by_a_large_one():
    intents = {
        name: Intent([Phrase(f"{name} {n}", name) for n in range(size)])
        for name, size in (("a", 1), ("b", 200))
    }
    assert Counter(phrase.intent for phrase, _ in Grammar(Domain("test", intents)).sample(1200))["a"] > 40


def test_out_of_scope_samples_avoid_the_domains_subjects(domain):
    texts = [phrase.text for phrase, _ in out_of_scope_samples(domain, Grammar(domain).fillers, 600, seed=0)]
    assert "why do cats purr" in texts
    assert not any("flight" in text or "call my" in text for text in texts)


def test_rewording_keeps_each_value_with_its_slot_and_preposition():
    phrase = Phrase("Fly from Oslo to Rome?", "go", (Span("origin", 9, 13), Span("destination", 17, 21)))
    variants = [reworded(phrase, "en", 0.3, Random(seed)) for seed in range(100)]
    assert "Fly to Rome from Oslo?" in {variant.text for variant in variants}
    for variant in variants:
        assert sorted(variant.spans, key=lambda span: span.start) == list(variant.spans)
        found = {span.slot: variant.text[span.start : span.end] for span in variant.spans}
        assert found == {"origin": "Oslo", "destination": "Rome"}
        assert re.search("from (uh |um |erm? )?Oslo", variant.text)
