import re

from zoo.cli import main
from zoo.cli.compare import show
from zoo.evaluation.comparison import Comparison, Run


def test_a_model_is_trained_and_scored_on_a_task(tiny_encoder, tmp_path, capsys):
    (task := tmp_path / "trips").mkdir()
    (task / "domain.yaml").write_text("intents:\n  fly: [fly away]\n  stop: [stop it]\n")
    (task / "test.yaml").write_text("intents:\n  fly: [fly away, stop it]\n")
    model = "transformer_crf:steps=2,samples=16"
    assert main(["compare", str(task), "--model", model, "--set", f"encoder={tiny_encoder}"]) == 0
    assert re.search(r"trips +50\.0", capsys.readouterr().out)


def test_the_table_stars_a_significant_lead(capsys):
    runs = [
        Run(model, f"task{n}", 0, {"intent_f1": 90.0, "slot_f1": None, "ser": ser})
        for model, sers in {"a": [30, 41, 80], "b": [10, 20, 60]}.items()
        for n, ser in enumerate(sers)
    ]
    show(Comparison(runs))
    rows = [" ".join(line.split()) for line in capsys.readouterr().out.splitlines()]
    assert {
        "(1) a 90.0/90.0 –/– 50.3/41.0 0.00027",
        "(2) b * 90.0/90.0 –/– 30.0/20.0 –",
        "task2 80.0 60.0",
    } <= set(rows)
