"""The example plug-in, as pip would install it, works with every command."""

import os
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

import zoo
from zoo.cli import main
from zoo.core import catalog
from zoo.models.shared import registry

ROOT = Path(__file__).parents[3]
EXAMPLE, DOMAIN = ROOT / "examples/plugin", ROOT / "tests/domain.yaml"


def install(site, points):
    (site / "plugin-1.0.dist-info").mkdir(parents=True)
    (site / "plugin-1.0.dist-info/METADATA").write_text("Name: plugin\nVersion: 1.0\n")
    lines = [f"[{group}]\n{name} = {module}\n" for group in points for name, module in points[group].items()]
    (site / "plugin-1.0.dist-info/entry_points.txt").write_text("".join(lines))
    return site


@pytest.fixture(autouse=True)
def site(tmp_path, monkeypatch):
    """Nothing that a test registers outlives it."""
    for name in zoo.list_models():
        registry.find_entry(name)
    monkeypatch.setattr(catalog, "_registered", dict(catalog._registered))
    monkeypatch.setattr(registry, "_entries", dict(registry._entries))
    project = tomllib.loads((EXAMPLE / "pyproject.toml").read_text())["project"]
    monkeypatch.syspath_prepend(install(tmp_path / "site", project["entry-points"]))
    monkeypatch.syspath_prepend(EXAMPLE)
    yield tmp_path / "site"
    sys.modules.pop("word_cnn", None)


def test_the_command_line_trains_it_and_a_server_needs_no_plugin(site, tmp_path):
    command = [sys.executable, "-m", "zoo", "train", DOMAIN, "--out", tmp_path / "bot", "--model", "word_cnn"]
    environment = {**os.environ, "PYTHONPATH": os.pathsep.join(map(str, [ROOT, site, EXAMPLE]))}
    subprocess.run([*command, "--preset", "small", "--set", "steps=120"], env=environment, check=True)
    zoo.serving.export(tmp_path / "bot", tmp_path / "repository")
    with zoo.serving.Server(tmp_path / "repository", port=0, rest_api_port=0) as server:
        parse = zoo.serving.Client(server.address, "bot").parse("please call Noor")
    assert (parse.intent, [slot.text for slot in parse.slots]) == ("call", ["Noor"])
    assert "word_cnn" not in sys.modules


def test_it_is_listed_tuned_and_compared(tmp_path, capsys):
    assert main(["models"]) == 0
    assert "One convolution over word vectors" in capsys.readouterr().out
    search = zoo.tune(DOMAIN, "word_cnn", out=tmp_path / "tuned", trials=1, folds=1, steps=2, samples=1)
    assert search.trials[0].values == {"window": 3}
    (tmp_path / "task").mkdir()
    (tmp_path / "task/domain.yaml").write_bytes(DOMAIN.read_bytes())
    (tmp_path / "task/test.yaml").write_text("intents:\n  call:\n    - ring [Ada](contact) now\n")
    assert (
        main(["compare", str(tmp_path / "task"), "--model", "word_cnn:steps=2,samples=1", "--seeds=1"]) == 0
    )
    assert "word_cnn" in capsys.readouterr().out


def test_a_name_that_is_taken_is_refused():
    def crf_maxent(recipe): ...

    with pytest.raises(zoo.ZooError, match='already has a model "crf_maxent"'):
        zoo.register_model(crf_maxent)


def test_a_broken_plugin_is_named_and_hides_no_other_model(site, tmp_path, capsys):
    (site / "plugin-1.0.dist-info/entry_points.txt").write_text("[zoo.models]\nbroken = no_such_module\n")
    assert main(["models"]) == 0
    printed = capsys.readouterr()
    assert "crf_maxent" in printed.out
    assert '"broken" cannot be loaded from no_such_module' in printed.err
