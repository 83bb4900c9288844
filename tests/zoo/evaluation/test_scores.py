import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from zoo.core.parse import Parse, Slot
from zoo.domain.types import Phrase, Span
from zoo.evaluation import score


def answer(text, intent, confidence=1.0, *spans):
    slots = tuple(Slot(name, start, end, text[start:end], text[start:end], 1.0) for name, start, end in spans)
    return Parse(text, intent, confidence, slots)


CITY = (Span("city", 7, 11),)
PAIRS = [
    (Phrase("fly to Oslo", "fly", CITY), answer("fly to Oslo", "fly", 0.95, ("city", 7, 11))),
    (Phrase("fly to Rome", "fly", CITY), answer("fly to Rome", "fly", 0.95, ("city", 4, 11))),
    (Phrase("jet to Pune", "fly", CITY), answer("jet to Pune", "stop", 0.55)),
    (Phrase("stop", "stop"), answer("stop", "stop", 1.0)),
    (Phrase("halt", "stop"), answer("halt", None, 0.55)),
    (Phrase("hmm", None), answer("hmm", None, 0.55)),
    (Phrase("pizza", None), answer("pizza", "fly", 0.25, ("city", 0, 5))),
]


def test_figures_worked_out_by_hand():
    evaluation = score(*zip(*PAIRS, strict=True))
    assert evaluation.overall == pytest.approx(
        {
            "intent_acc": 60,
            "intent_f1": (80 + 50) / 2,
            "slot_f1": 40,
            "ser": 60,
            "sentence_acc": 40,
            "oos_recall": 50,
            "ece": 100 * (0.9 + 0.65 + 0.25) / 7,
        }
    )
    result = json.loads(json.dumps(evaluation.to_dict()))
    assert result["intents"]["fly"] == {"count": 3, "precision": 100, "recall": 66.67, "f1": 80, "ser": 66.67}
    assert result["slots"] == {"city": {"count": 3, "precision": 50, "recall": 33.33, "f1": 40}}
    assert [error["parse"]["text"] for error in result["errors"]] == [
        "fly to Rome",
        "jet to Pune",
        "halt",
        "pizza",
    ]


def test_outer_punctuation_is_no_part_of_a_span():
    phrase = Phrase("fly to Oslo?", "fly", (Span("city", 7, 12),))
    assert score([phrase], [answer(phrase.text, "fly", 1.0, ("city", 7, 11))]).overall["ser"] == 0


def test_what_cannot_be_counted_has_no_figure():
    overall = score([Phrase("hmm", None)], [answer("hmm", None)]).overall
    assert {name for name, value in overall.items() if value is not None} == {"oos_recall", "ece"}


def test_parses_must_pair_up_with_phrases():
    with pytest.raises(ValueError, match="shorter"):
        score([Phrase("stop", "stop")], [])


@settings(derandomize=True)
@given(st.permutations(PAIRS), st.integers(1, 3))
def test_order_and_repetition_change_no_figure(pairs, copies):
    shuffled = score(*zip(*(list(pairs) * copies), strict=True))
    assert shuffled.overall == pytest.approx(score(*zip(*PAIRS, strict=True)).overall)


def test_a_threshold_keeps_the_answers_that_reach_it():
    phrases = [Phrase("a", "x"), Phrase("b", "x"), Phrase("c", None), Phrase("d", "x")]
    parses = [Parse("a", "x", 0.9), Parse("b", "y", 0.5), Parse("c", "x", 0.2), Parse("d", None, 1.0)]
    rows = {row.min_confidence: (row.kept, row.wrong) for row in score(phrases, parses).thresholds}
    assert [rows[threshold] for threshold in (0, 0.3, 0.5, 0.6, 0.9, 0.95)] == [
        (3, 2), (2, 1), (2, 1), (1, 0), (1, 0), (0, 0)
    ]  # fmt: skip
