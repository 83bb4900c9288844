import pytest

from zoo.core.errors import ZooError
from zoo.core.parse import Parse
from zoo.evaluation import Comparison, compare, score
from zoo.evaluation.comparison import Run
from zoo.evaluation.tasks import find_tasks

DOMAIN = "intents:\n  fly: [fly, jet, soar, glide]\n  stop: [stop, halt, cease]\n"


def runs(model, sers, seed=0):
    return [
        Run(model, f"task {n}", seed, {"ser": ser, "intent_f1": 90, "slot_f1": ser if n else None})
        for n, ser in enumerate(sers)
    ]


def test_seeds_are_averaged_and_tasks_are_paired():
    comparison = Comparison(
        runs("a", [10, 20, 60]) + runs("b", [10, 20, 60]) + runs("b", [12, 24, 66], seed=1)
    )
    result = comparison.to_dict()
    assert result["models"]["b"]["ser"] == {"mean": 32, "median": 22}
    assert result["models"]["a"]["slot_f1"] == {"mean": 40, "median": 40}
    # The differences 1, 2, 3 give t = sqrt(12), and with two degrees of freedom p = 1 - t / sqrt(t² + 2).
    assert result["t_tests"][0]["p"] == pytest.approx(1 - (12 / 14) ** 0.5)
    assert (comparison.best, comparison.significant) == ("a", False)


def test_significance_needs_a_steady_lead_over_several_tasks():
    assert Comparison(runs("a", [30, 41, 50]) + runs("b", [10, 20, 30])).significant
    assert Comparison(runs("a", [30]) + runs("b", [10])).p_value("a", "b") is None


@pytest.fixture
def tasks(tmp_path):
    for name in ("one", "two"):
        (tmp_path / name).mkdir()
        (tmp_path / name / "domain.yaml").write_text(DOMAIN)
    (tmp_path / "one/test.yaml").write_text("intents:\n  fly: [take off]\n")
    return tmp_path


def test_every_model_meets_the_same_phrases_with_its_own_settings(tasks):
    jobs = []

    def refuse_all(_, given):
        jobs.extend(given)
        return [score(job.test, [Parse(phrase.text, None, 1) for phrase in job.test]) for job in jobs]

    models = ["transformer_crf", "transformer_crf:lists=false,steps=7"]
    comparison = compare(models, [tasks], seeds=[0, 1], map=refuse_all, steps=5)
    assert comparison.by_task(models[1]) == {"one": 100, "two": 100}
    assert [(job.options["steps"], job.options["seed"]) for job in jobs[:4]] == [
        (5, 0),
        (7, 0),
        (5, 1),
        (7, 1),
    ]
    assert [phrase.text for phrase in jobs[0].test] == ["take off"]
    assert jobs[4].test == jobs[5].test
    assert jobs[4].test and set(jobs[4].test).isdisjoint(jobs[4].domain.phrases())


def test_a_task_trains_on_its_folders_lists_and_not_on_its_test(tasks):
    (tasks / "one/lists").mkdir()
    (tasks / "one/lists/city.txt").write_text("Oslo\n")
    [task] = find_tasks([tasks / "one"])
    assert "city" in task.domain.types
    assert set(task.test).isdisjoint(task.domain.phrases())


def test_tasks_of_the_same_name_stay_apart(tasks):
    assert [task.name for task in find_tasks([tasks / "one"] * 3)] == ["one", "one (2)", "one (3)"]


@pytest.mark.parametrize(
    ("model", "meant"), [("transformer", "transformer_crf"), ("transformer_crf:step=1", "steps")]
)
def test_a_misspelling_is_refused_before_any_training(tasks, model, meant):
    with pytest.raises(ZooError, match=f'Did you mean "{meant}"'):
        compare(["transformer_crf", model], [tasks], map=lambda *_: pytest.fail("it trained"))
