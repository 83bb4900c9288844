import json
import os
import secrets
import socket
import subprocess
import sys
import time
from importlib.util import find_spec
from pathlib import Path

import pytest

import zoo
from zoo.cli import main
from zoo.core.errors import ModelError
from zoo.evaluation.runs import Job
from zoo.fleet import Cluster, train_fleet
from zoo.fleet.cluster import loopback_only

NODE = {"node_ip_address": "127.0.0.1", "num_gpus": 0, "resources": {"TPU": 0}, "object_store_memory": 10**8}
QUICK_TO_NOTICE = {"health_check_initial_delay_ms": 0, "health_check_period_ms": 500}


@pytest.fixture(scope="module")
def nodes():
    """A head that runs no tasks, and a worker node that runs one at a time."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("RAY_AUTH_TOKEN", secrets.token_hex())
        patch.setenv("RAY_AUTH_MODE", "token")
        utilities = pytest.importorskip("ray.cluster_utils")
        with loopback_only():
            cluster = utilities.Cluster()
            try:
                cluster.add_node(num_cpus=0, include_dashboard=False, _system_config=QUICK_TO_NOTICE, **NODE)
                cluster.add_node(num_cpus=1, **NODE)
                yield cluster
            finally:
                cluster.shutdown()


@pytest.mark.skipif(not find_spec("ray"), reason="needs the ray extra")
def test_a_wrong_address_is_explained(shops, tmp_path):
    # In a process of its own, because Ray reads its authentication mode once.
    command = [sys.executable, "-m", "zoo", "train", *shops, "--out", tmp_path / "repo", "--ray"]
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{deaf.getsockname()[1]}"
        result = subprocess.run([*command, address], capture_output=True, text=True)
    assert result.returncode == 1
    assert "Cannot use the Ray cluster" in result.stderr


def test_a_node_killed_midway_loses_no_domain(nodes, shops, quick, tmp_path):
    repository = tmp_path / "repo"
    settings = [f"--set={name}={value}" for name, value in quick.items()]
    command = [sys.executable, "-m", "zoo", "train", *shops[:2], "--out", repository, "--ray", nodes.address]
    with subprocess.Popen([*command, *settings], stderr=subprocess.PIPE, text=True) as fleet:
        try:
            assert any(line.startswith("1/2") for line in fleet.stderr)
            time.sleep(0.3)
            [worker] = nodes.worker_nodes
            nodes.remove_node(worker, allow_graceful=False)
            assert len(list(repository.glob("*/*"))) == 1
            nodes.add_node(num_cpus=1, **NODE)
            assert fleet.wait(120) == 0
        finally:
            fleet.kill()
    assert sorted(repository.glob("*/*")) == [repository / "bakery/1", repository / "dairy/1"]
    parser = zoo.load(repository / "dairy")
    assert parser.parse("buy some milk").intent == "buy"
    assert parser.manifest["settings"]["encoder"] == quick["encoder"]
    assert {outcome.status for outcome in train_fleet(shops[:2], out=repository, **quick)} == {"unchanged"}


@pytest.fixture(scope="module")
def cluster(nodes):
    """One connection, so that its worker imports TensorFlow once."""
    with Cluster(nodes.address) as connected:
        yield connected


@pytest.mark.usefixtures("cluster")
def test_compare_runs_on_the_cluster(nodes, shops, quick, capsys):
    settings = [f"--set={name}={value}" for name, value in quick.items()]
    assert (
        main(
            ["compare", str(shops[0]), "--model=transformer_crf", "--ray", nodes.address, "--json", *settings]
        )
        == 0
    )
    [run] = json.loads(capsys.readouterr().out)["runs"]
    assert run["task"] == "bakery"
    assert 0 <= run["ser"] <= 100


def test_workers_get_copies_of_files_and_give_back_errors(cluster, domain, tiny_encoder, tmp_path):
    def look(job):
        if job.options["seed"]:
            raise ModelError("It diverged.")
        return os.getpid(), job.options["encoder"], Path(job.options["encoder"], "vocab.txt").read_text()

    config = tmp_path / "config.yaml"
    config.write_text(json.dumps({"settings": {"encoder": str(tiny_encoder)}}))
    [(process, folder, vocabulary)] = cluster.map(look, [Job(domain, (), {"config": config})])
    with pytest.raises(ModelError, match=r"^It diverged\.$"):
        list(cluster.map(look, [Job(domain, (), {"seed": 1})]))
    assert process != os.getpid()
    assert Path(folder) != tiny_encoder
    assert vocabulary == (tiny_encoder / "vocab.txt").read_text()


def test_a_missing_ray_is_explained(shops, tmp_path, monkeypatch, capsys):
    monkeypatch.setitem(sys.modules, "ray", None)
    assert main(["train", *map(str, shops), "--out", str(tmp_path / "repo"), "--ray", "local"]) == 1
    assert ".[ray]" in capsys.readouterr().err
