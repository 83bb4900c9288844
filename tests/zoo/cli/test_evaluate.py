import json
import re

import pytest

import zoo
from zoo.cli import main
from zoo.core.parse import Parse


def test_scores_come_as_json_as_a_table_and_as_a_page(trained, domain, tmp_path, capsys):
    phrases = [phrase for phrase in domain.phrases() if not phrase.has_blanks][:3]
    rows = [
        {"text": p.text, "intent": p.intent, "slots": [span._asdict() for span in p.spans]} for p in phrases
    ]
    rows.append(rows[0] | {"intent": "[bold]other"})
    (test := tmp_path / "test.jsonl").write_text("\n".join(map(json.dumps, rows)))

    assert main(["evaluate", str(trained()), "--json", str(test)]) == 0
    output = capsys.readouterr()
    assert {"intent_acc": 75, "ser": 25, "sentence_acc": 75}.items() <= json.loads(output.out).items()
    assert 'no intent "[bold]other"' in output.err

    assert main(["evaluate", str(trained()), str(test), "--report", str(tmp_path / "r.html")]) == 0
    assert re.search(r"(?s)\[bold]other +1 .*Sentence error rate +25\.0", capsys.readouterr().out)
    assert '<dd id="ser">25.0</dd>' in (tmp_path / "r.html").read_text("utf-8")


def test_cross_validation_trains_on_one_wording_and_is_tested_on_the_other(tiny_encoder, tmp_path, capsys):
    (domain := tmp_path / "d.yaml").write_text(
        "intents:\n  fly: [fly away, fly off]\n  stop: [stop it, stop now]\n"
    )
    settings = [f"--set={setting}" for setting in (f"encoder={tiny_encoder}", "steps=2", "samples=16")]
    assert main(["evaluate", str(domain), "--folds=2", "--json", *settings]) == 0
    result = json.loads(capsys.readouterr().out)
    assert (result["count"], len(result["folds"])) == (4, 2)
    assert result["ser"] == sum(fold["ser"] for fold in result["folds"]) / 2


@pytest.mark.parametrize(
    "arguments", [["model"], ["model", "test", "--folds=3"], ["model", "test", "--set=a=1"]]
)
def test_the_two_forms_do_not_mix(arguments, capsys):
    assert main(["evaluate", *arguments]) == 1
    assert "--folds" in capsys.readouterr().err


def test_the_report_cannot_overwrite_a_test_file(capsys):
    with pytest.raises(SystemExit):
        main(["evaluate", "model", "--report", "test.jsonl"])
    assert "must end in .html" in capsys.readouterr().err


class Says:
    """A model that gives every text one intent."""

    def __init__(self, path):
        self.intent = path.name

    def parse_batch(self, texts):
        return [Parse(text, self.intent, 0.8) for text in texts]


@pytest.mark.parametrize(
    ("limits", "status"),
    [("", 0), ("--max-ser=25", 0), ("--max-ser=24.9", 1), ("--max-broken=1", 0), ("--max-broken=0", 1)],
)
def test_the_gate_lists_the_changes_and_fails_only_past_a_limit(
    limits, status, tmp_path, monkeypatch, capsys
):
    monkeypatch.setattr(zoo, "load", Says, raising=False)
    (test := tmp_path / "test.yaml").write_text("intents:\n  fly: [up, off, away]\n  stop: [halt]\n")
    command = ["evaluate", "fly", str(test), "--against=stop", *limits.split()]
    assert main([*command, f"--report={tmp_path / 'r.html'}"]) == status
    output = capsys.readouterr()
    assert re.search(
        r"(?s)Fixed: 3\n.*Broken: 1\n.*line 3\n +before +stop: halt\n +now +fly: halt", output.out
    )
    assert re.search(r"0\.80 +4 +1 +25\.0\n0\.90 +0 +0", output.out)
    assert ("allows" in output.err) == bool(status)
    assert "1 broken</a>" in (tmp_path / "r.html").read_text("utf-8")
    assert main([*command, "--json"]) == status
    against = json.loads(capsys.readouterr().out)["against"]
    assert (against["ser"], len(against["fixed"]), against["broken"][0]["before"]["intent"]) == (
        75,
        3,
        "stop",
    )


def test_a_gate_that_could_never_fail_is_refused(capsys):
    assert main(["evaluate", "model", "test", "--max-broken=0"]) == 1
    assert "--against" in capsys.readouterr().err
    with pytest.raises(SystemExit):
        main(["evaluate", "model", "test", "--max-ser=nan"])
