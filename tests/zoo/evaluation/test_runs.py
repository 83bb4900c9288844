import pickle

import pytest

import zoo
from zoo.core.errors import DomainError
from zoo.core.parse import Parse, Slot
from zoo.domain.types import Phrase, Span
from zoo.evaluation import cross_validate, evaluate, score


class FindsOslo:
    """A model whose answers are known beforehand."""

    def __init__(self, *intents):
        self.manifest = {"intents": intents, "slots": ["city"]}

    def parse_batch(self, texts):
        slot = Slot("city", 0, 4, "Oslo", "Oslo", 1.0)
        return [Parse(text, "fly", 1.0, (slot,) * text.startswith("Oslo")) for text in texts]


def test_a_file_that_names_no_intent_is_scored_against_a_one_intent_model(tmp_path):
    (test := tmp_path / "held_out.txt").write_text("Oslo please\tB-city O\nRome please\tB-city O\n")
    overall = evaluate(FindsOslo("fly"), test).overall
    assert (overall["intent_acc"], overall["ser"]) == (100, 50)
    assert evaluate(FindsOslo("fly", "stop"), test).overall["intent_acc"] == 0


def test_labels_that_the_model_lacks_are_named():
    test = [Phrase("Oslo", "Fly", (Span("cty", 0, 4),)), Phrase("hmm", None)]
    intent, slot = evaluate(FindsOslo("fly", "stop"), test).warnings
    assert 'no intent "Fly"' in intent and 'Did you mean "fly"?' in intent
    assert 'no slot "cty"' in slot and 'Did you mean "city"?' in slot


def test_a_test_without_slots_is_pointed_out():
    [warning] = evaluate(FindsOslo("fly"), [Phrase("Oslo", "fly")]).warnings
    assert "marks no slots" in warning


def test_blanks_are_filled_from_the_tests_own_values_and_never_made_up(tmp_path):
    test = tmp_path / "test.yaml"
    test.write_text("intents:\n  fly: |\n    [Oslo](city) now\n    {city} please\n")
    assert evaluate(FindsOslo("fly"), test).outcomes[1].phrase.text == "Oslo please"
    test.write_text("intents:\n  fly: |\n    {city} please\n")
    with pytest.raises(DomainError, match=r"line 3.*city"):
        evaluate(FindsOslo("fly"), test)


def test_cross_validation_pools_its_folds_and_names_what_it_cannot_test(tmp_path):
    (path := tmp_path / "d.yaml").write_text("intents:\n  fly: [fly, jet, soar]\n  stop: [halt]\n")

    def answer_fly(_, jobs):
        for job in pickle.loads(pickle.dumps(jobs)):
            assert job.options == {"seed": 4, "steps": 9}
            yield score(job.test, FindsOslo().parse_batch([phrase.text for phrase in job.test]))

    result = cross_validate(zoo.load_domain(path), 3, seed=4, map=answer_fly, steps=9)
    assert sorted(outcome.phrase.text for outcome in result.outcomes) == ["fly", "jet", "soar"]
    assert len(result.folds) == 3
    assert any('"stop" has one wording' in warning for warning in result.warnings)
