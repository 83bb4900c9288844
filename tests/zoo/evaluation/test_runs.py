import pickle

import pytest

import zoo
from zoo import builtins
from zoo.core.errors import DomainError
from zoo.core.parse import Parse, Slot
from zoo.domain.types import Phrase, Span
from zoo.evaluation import changes, cross_validate, evaluate, score
from zoo.training.sameness import training_record


class FindsOslo:
    """A model whose answers are known beforehand."""

    def __init__(self, *intents):
        self.manifest = {"intents": intents, "slots": ["city"], "trained_on": ""}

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


def test_phrases_that_were_trained_on_are_counted_and_left_out_of_a_second_score(tmp_path):
    (path := tmp_path / "d.yaml").write_text(
        "intents:\n  fly: |\n    don't stay at the café\n    {city} now\nlists:\n  city: [Oslo]\n", "utf-8"
    )
    model = FindsOslo("fly", "stop")
    model.manifest |= training_record(zoo.load_domain(path), {"remember_phrases": True})
    result = evaluate(model, [Phrase("Don’t stay at the cafe!", "fly"), Phrase("halt", "stop")])
    scores = result.to_dict()
    assert (scores["overlap"], scores["ser"], scores["unseen"]["ser"]) == (1, 50, 100)
    assert "trained on 1 of the 2" in result.warnings[0]
    assert evaluate(model, path).overlap == 2


def test_a_model_with_no_record_says_so_until_its_domain_is_given(domain):
    model, test = FindsOslo("call"), [Phrase("Call Mia.", "call")]
    del model.manifest["trained_on"]
    model.manifest |= training_record(domain, {"remember_phrases": False})
    unknown = evaluate(model, test)
    assert unknown.overlap is None and "--trained-on" in unknown.warnings[0]
    assert evaluate(model, test, trained_on=domain).overlap == 1


@pytest.mark.parametrize(
    ("file", "is_test"),
    [
        ("bot/domain.yaml", False),
        ("latest_devices/a.yaml", False),
        ("bot/test.yaml", True),
        ("bot/tests/a.yaml", True),
        ("regression_tests/a.yaml", True),
        ("Test/a.yaml", True),
    ],
)
def test_a_folder_with_no_test_file_is_not_a_test(file, is_test, tmp_path):
    (path := tmp_path / file).parent.mkdir(parents=True)
    path.write_text("intents:\n  fly: [away]\n")
    folder = tmp_path / file.partition("/")[0]
    if is_test:
        assert evaluate(FindsOslo("fly"), folder).overall["ser"] == 0
    else:
        with pytest.raises(DomainError, match="has no test file"):
            evaluate(FindsOslo("fly"), folder)


class ReadsTheClock:
    def parse_batch(self, texts, now=None, timezone=None):
        day = str(builtins.reference_time(now, timezone).date())
        return [Parse(text, "go", 1.0, (Slot("day", 0, 5, "today", day, 1.0),)) for text in texts]


def test_a_wrong_date_is_an_error_by_the_tests_clock(tmp_path):
    phrases = "intents:\n  go: |\n    [today](day=2024-02-28)\n    [today](day=2024-02-29) {how}\n"
    (test := tmp_path / "test.yaml").write_text(
        f"now: 2024-02-28T23:00Z\ntimezone: Asia/Tokyo\n{phrases}lists:\n  how: [fast]\n"
    )
    result = evaluate(ReadsTheClock(), test)
    assert result.slots["day"]["recall"] == 50
    assert result.outcomes[0].as_phrase().spans == (Span("day", 0, 5, value="2024-02-29"),)
    assert result.outcomes[0].to_dict()["expected"]["slots"][0]["value"] == "2024-02-28"
    assert not result.outcomes[0].right and not result.warnings
    test.write_text(f"{phrases}lists:\n  how: [fast]\n")
    assert "no clock" in evaluate(ReadsTheClock(), test).warnings[0]


def test_changes_are_the_phrases_that_one_model_alone_got_right():
    phrases = [Phrase("a", "x"), Phrase("b", "x"), Phrase("c", "x"), Phrase("d", "x"), Phrase("e", None)]
    before, after = (
        score(phrases, [Parse(phrase.text, name, 1.0) for phrase, name in zip(phrases, names, strict=True)])
        for names in (["x", "y", "x", "y", None], ["x", "x", "y", "z", "x"])
    )
    found = changes(before, after)
    assert [change.after.phrase.text for change in found.fixed] == ["b"]
    assert [change.after.phrase.text for change in found.broken] == ["c", "e"]
