import pytest

import zoo
from zoo.cli import main
from zoo.core.settings import resolve


def test_arguments_override_a_config_which_overrides_the_defaults(tmp_path):
    (tmp_path / "my.yaml").write_bytes(b"\xef\xbb\xbfsettings:\r\n  units: 8\r\n  learning_rate: 1e-4\r\n")
    name, settings = resolve(None, tmp_path / "my.yaml", {"units": 4})
    assert (name, settings["units"], settings["learning_rate"], settings["batch_size"]) == (
        "transformer_crf",
        4,
        1e-4,
        16,
    )


@pytest.mark.parametrize(
    ("model", "settings", "message"),
    [
        ("transformer-crf", {}, 'Did you mean "transformer_crf"'),
        (None, {"preset": "paper"}, 'no preset "paper"'),
        (None, {"unit": 4}, 'Did you mean "units"'),
        (None, {"units": "many"}, "a whole number"),
        (None, {"units": 0}, "at least 1"),
        (None, {"dropout": 1}, "below 1"),
        (None, {"learning_rate": float("nan")}, "at least 0"),
    ],
)
def test_mistakes_are_named(model, settings, message):
    with pytest.raises(zoo.ZooError, match=message):
        resolve(model, None, settings)


@pytest.mark.parametrize("name", zoo.list_models())
def test_the_models_command_lists_it_and_prints_a_config(name, capsys, tmp_path):
    assert main(["models"]) == 0
    assert name in capsys.readouterr().out
    main(["models", name])
    (tmp_path / "my.yaml").write_text(capsys.readouterr().out)
    assert resolve(None, tmp_path / "my.yaml", {}) == resolve(name, None, {})


def test_a_config_and_arguments_override_a_preset(tmp_path):
    (tmp_path / "my.yaml").write_text("model: crf_maxent\npreset: paper\nsettings:\n  batch_size: 5\n")
    _, settings = resolve(None, tmp_path / "my.yaml", {"min_steps": 7})
    assert (settings["samples"], settings["batch_size"], settings["min_steps"]) == (50_000, 5, 7)


def test_the_models_command_says_where_a_default_goes_beyond_its_paper(capsys):
    main(["models"])
    assert capsys.readouterr().out.count("Beyond its paper") == 4
