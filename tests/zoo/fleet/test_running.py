from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from tensorflow.core.protobuf.meta_graph_pb2 import MetaGraphDef

import zoo
from zoo.cli import main
from zoo.core.reuse import reusing
from zoo.fleet import train_fleet
from zoo.models.shared.model import NluModel
from zoo.models.shared.saved_model import write_saved
from zoo.serving import saved_model
from zoo.training import fitting as training
from zoo.training.fingerprints import fingerprint


def statuses(outcomes):
    return {outcome.name: outcome.status for outcome in outcomes}


@pytest.fixture
def untrained(monkeypatch):
    """Versions hold only a manifest, for tests of what gets trained."""

    def write(_, folder, **record):
        write_saved(folder, MetaGraphDef(), {}, {"format": 1, "phrases": [], **record})

    monkeypatch.setattr(training, "trained_model", lambda domain, **_: domain)
    monkeypatch.setattr(saved_model, "write", write)


def test_a_borrowed_step_trains_the_same_weights(shops, quick, monkeypatch):
    bakery, dairy = map(zoo.load_domain, shops[:2])
    alone = training.trained_model(dairy, **quick)
    with reusing():
        first = training.trained_model(bakery, **quick)
        before = first.get_weights()
        monkeypatch.setattr(NluModel, "train_step", lambda *_: pytest.fail("traced again"))
        second = training.trained_model(dairy, **quick)
    assert second.featurizer is first.featurizer is not alone.featurizer
    for found, expected in zip(
        second.get_weights() + first.get_weights(), alone.get_weights() + before, strict=True
    ):
        np.testing.assert_array_equal(found, expected)


def test_the_command_reports_a_broken_domain_and_trains_the_rest(shops, quick, tmp_path, capsys):
    shops[1].write_text("intents: [")
    settings = [f"--set={name}={value}" for name, value in quick.items()]
    repository = tmp_path / "repo"
    assert main(["train", str(shops[0]), "--out", str(repository / "bakery"), *settings]) == 0
    assert main(["train", *map(str, shops), "--out", str(repository), *settings]) == 1
    printed = capsys.readouterr()
    assert "1 unchanged, 1 failed, 1 trained" in printed.out
    assert f"{shops[1]}, line" in printed.err
    assert sorted(path.relative_to(repository).as_posix() for path in repository.glob("*/*")) == [
        "bakery/1",
        "florist/1",
    ]
    assert zoo.load(repository / "florist").parse("buy some roses").slots[0].value == "roses"


@pytest.mark.usefixtures("untrained")
def test_only_what_changed_is_trained_again(shops, tmp_path):
    def run(**options):
        return list(statuses(train_fleet(shops, out=tmp_path / "repo", **options)).values())

    assert run() == ["trained"] * 3
    shops[0].write_text(f"# a comment\n{shops[0].read_text()}")
    shops[1].write_text(shops[1].read_text().replace("[milk, ", "[milk, cream, "))
    assert run() == ["unchanged", "trained", "unchanged"]
    assert run(seed=1) == run(seed=1, steps=5) == run(seed=1, steps=5, model="crf_maxent") == ["trained"] * 3


def test_a_changed_file_that_a_setting_names_changes_the_fingerprint(domain, tmp_path):
    (tmp_path / "weights").write_text("old")
    before = fingerprint(domain, "transformer_crf", {"encoder": str(tmp_path)}, 0)
    (tmp_path / "weights").write_text("newer")
    assert fingerprint(domain, "transformer_crf", {"encoder": str(tmp_path)}, 0) != before


@pytest.mark.usefixtures("untrained")
def test_names_cannot_collide_or_leave_the_folder(shops, domain, tmp_path):
    sources = [
        *shops,
        shops[0],
        replace(domain, name="Dairy"),
        replace(domain, name="../up"),
        tmp_path / "lost.yaml",
    ]
    outcomes = train_fleet(sources, out=tmp_path / "repo")
    assert [outcome.name for outcome in outcomes if outcome.status == "failed"] == [
        "dairy",
        "Dairy",
        "../up",
        "lost",
    ]
    assert "Give each its own name" in outcomes[1].error
    assert sorted(path.name for path in (tmp_path / "repo").iterdir()) == ["bakery", "florist"]


@pytest.mark.usefixtures("untrained")
def test_a_failure_in_training_or_writing_costs_one_domain(shops, tmp_path, monkeypatch):
    monkeypatch.setattr(training, "trained_model", lambda domain, **_: 1 / (domain.name != "bakery"))
    (tmp_path / "repo").mkdir()
    (tmp_path / "repo/dairy").touch()
    outcomes = train_fleet(shops, out=tmp_path / "repo")
    assert statuses(outcomes) == {"bakery": "failed", "dairy": "failed", "florist": "trained"}
    assert outcomes[0].error.startswith("ZeroDivisionError")


@pytest.mark.usefixtures("untrained")
@pytest.mark.parametrize("damage", [Path.unlink, lambda path: path.write_bytes(path.read_bytes()[:-1])])
def test_a_damaged_model_is_trained_again(shops, tmp_path, damage):
    first = train_fleet(shops[:2], out=tmp_path / "repo")
    damage(first[0].path / "saved_model.pb")
    (first[1].path / "notes.txt").write_text("an added file is no damage")
    again = train_fleet(shops[:2], out=tmp_path / "repo")
    assert [(outcome.status, outcome.path.name) for outcome in again] == [
        ("trained", "2"),
        ("unchanged", "1"),
    ]
