import os
import socket
import subprocess
import sys
from importlib.resources import files

import keras_tuner
import pytest

import zoo
from zoo.domain.grammar import carrier
from zoo.tuning import HyperModel
from zoo.tuning.space import Space


@pytest.fixture(scope="module")
def quick(tiny_encoder):
    return {"encoder": str(tiny_encoder), "steps": 9, "samples": 20, "folds": 1}


def test_the_default_search_is_over_the_plist_dimension():
    space = Space.read(None, None, None, {})
    assert (space.model, space.ranges) == ("encoder_custom_decoder", {"plist_dim": [16, 32, 64]})


@pytest.mark.parametrize("name", zoo.list_models())
def test_every_model_ships_a_valid_space(name):
    assert Space.read(files("zoo.configs") / "search" / f"{name}.yaml", None, None, {}).model == name


@pytest.mark.parametrize(
    ("ranges", "message"),
    [
        ({"unit": [1, 2]}, 'Did you mean "units"'),
        ({"units": 4}, "list of choices"),
        ({"units": {"min": 8, "max": 4}}, "min"),
    ],
)
def test_a_bad_space_is_explained(ranges, message):
    with pytest.raises(zoo.ZooError, match=message):
        Space.read(ranges, "transformer_crf", None, {})


def test_a_search_resumes_and_writes_its_best_model_and_config(domain, quick, tmp_path):
    seen = []

    def interrupt_the_second(trial):
        seen.append(trial.values["units"])
        if len(seen) == 2:
            raise KeyboardInterrupt

    options = {"out": tmp_path, "space": {"units": [2, 16]}, "report": interrupt_the_second, **quick}
    with pytest.raises(KeyboardInterrupt):
        zoo.tune(domain, "transformer_crf", **options)
    search = zoo.tune(domain, "transformer_crf", **options)
    assert seen == [2, 16, 16]
    assert [trial.ser for trial in search.trials] == sorted(trial.ser for trial in search.trials)
    best = search.trials[0].values["units"]
    assert zoo.load(tmp_path).manifest["settings"]["units"] == best
    assert zoo.build(config=search.config).settings["units"] == best
    [exported] = zoo.serving.export(tmp_path, tmp_path / "repository", name="tuned")
    assert zoo.load(exported).manifest["settings"]["units"] == best


@pytest.mark.parametrize("strategy", ["random", "bayesian", "hyperband"])
def test_each_strategy_tries_values_within_the_range(strategy, domain, quick, tmp_path):
    space = {"learning_rate": {"min": 1e-3, "max": 1e-2, "sampling": "log"}}
    search = zoo.tune(
        domain, "transformer_crf", out=tmp_path, space=space, strategy=strategy, trials=1, **quick
    )
    [trial] = search.trials
    assert 1e-3 <= trial.values["learning_rate"] <= 1e-2
    assert (trial.share < 1) == (strategy == "hyperband")


def test_the_hypermodel_works_in_a_users_own_tuner_and_leaks_no_wording(domain, quick, tmp_path):
    settings = {name: value for name, value in quick.items() if name != "folds"}
    hypermodel = HyperModel(domain, "transformer_crf", space={"units": [2, 4]}, **settings)
    for training, held_out in hypermodel.folds:
        assert not set(map(carrier, training.phrases())) & set(map(carrier, held_out))
    tuner = keras_tuner.RandomSearch(hypermodel, hypermodel.objective, max_trials=1, directory=tmp_path)
    tuner.search(verbose=0)
    assert 0 <= tuner.oracle.get_best_trials()[0].score <= 100
    assert tuner.get_best_models()[0].settings["units"] == tuner.get_best_hyperparameters()[0]["units"]


@pytest.mark.parametrize(("data", "options"), [((["hi"], [0]), {}), ((), {"batch_size": 4})])
def test_what_the_hypermodel_cannot_use_is_refused(domain, tmp_path, data, options):
    hypermodel = HyperModel(domain, "crf_maxent", samples=20)
    tuner = keras_tuner.RandomSearch(hypermodel, hypermodel.objective, max_trials=1, directory=tmp_path)
    with pytest.raises(ValueError, match="cannot use"):
        tuner.search(*data, verbose=0, **options)


def test_a_trials_error_stops_the_search_and_is_not_recorded(domain, tmp_path):
    for _ in range(2):
        with pytest.raises(zoo.ZooError, match="no word vectors"):
            zoo.tune(domain, out=tmp_path, vectors="missing.txt")


def test_a_chief_and_two_workers_share_a_search(request, quick, tmp_path):
    (tmp_path / "space.yaml").write_text("model: transformer_crf\nspace:\n  units: [2, 4, 6]\n")
    command = [
        sys.executable,
        "-m",
        "zoo",
        "tune",
        request.config.rootpath / "tests/domain.yaml",
        "--folds",
        "1",
    ]
    command += ["--space", tmp_path / "space.yaml", "--out", tmp_path / "out"]
    command += [f"--set={name}={value}" for name, value in quick.items() if name != "folds"]
    with socket.create_server(("127.0.0.1", 0)) as free:
        cluster = {"KERASTUNER_ORACLE_IP": "127.0.0.1", "KERASTUNER_ORACLE_PORT": str(free.getsockname()[1])}
    processes = [
        subprocess.Popen(
            command,
            env={**os.environ, **cluster, "KERASTUNER_TUNER_ID": name},
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
        )
        for name in ("chief", "tuner0", "tuner1")
    ]
    try:
        (table, _), *workers = (process.communicate(timeout=240) for process in processes)
    finally:
        for process in processes:
            process.kill()
    assert [process.returncode for process in processes] == [0, 0, 0]
    assert sum(log.count("units=") for _, log in workers) == 3
    assert sorted(line.split()[1] for line in table.splitlines()[1:4]) == ["2", "4", "6"]
    assert zoo.load(tmp_path / "out").path.name == "1"
