import json
import re

import pytest

from zoo.cli import main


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
