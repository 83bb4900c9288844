"""Versions, policies, labels and config changes on a running server."""

import shutil
import threading
from concurrent.futures import ThreadPoolExecutor

import grpc
import pytest
import tensorflow as tf
from grpc import StatusCode
from tensorflow_serving.apis.model_management_pb2 import ReloadConfigRequest
from tensorflow_serving.apis.prediction_log_pb2 import PredictionLog

from zoo.core.errors import ZooError
from zoo.core.warmup import WARMUP
from zoo.serving import Repository


@pytest.fixture
def base(tmp_path, line):
    """A repository's model "default", whose version N answers N + 1."""
    for version in (1, 2, 3):
        line(tmp_path / "repo" / "default" / str(version), version)
    Repository(tmp_path / "repo").register("default")
    return tmp_path / "repo" / "default"


def states(stubs):
    reply = stubs.http("/v1/models/default").json()["model_version_status"]
    return {int(entry["version"]): entry["state"] for entry in reply}


def entry(base, name="default", **fields):
    return {"name": name, "base_path": str(base), "model_platform": "tensorflow"} | fields


def reload(stubs, *entries):
    request = ReloadConfigRequest(config={"model_config_list": {"config": entries}})
    try:
        stubs.models.HandleReloadConfigRequest(request)
    except grpc.RpcError as error:
        return error.code()
    return StatusCode.OK


def test_swaps_lose_no_request(base, line, serve, eventually):
    stubs, done = serve(base), threading.Event()

    def ask():
        answers = []
        while not done.is_set():
            answers.append(stubs.y())
        return answers

    with ThreadPoolExecutor(3) as pool:
        callers = [pool.submit(ask) for _ in range(3)]
        try:
            for version in (4, 5):
                line(base / str(version), version)
                eventually(lambda old=version - 1: states(stubs)[old] == "END")
        finally:
            done.set()
    for caller in callers:
        assert set(caller.result()) <= {4, 5, 6}
        assert caller.result() == sorted(caller.result())
    assert list(states(stubs).items()) == [(5, "AVAILABLE"), (4, "END"), (3, "END")]
    assert (stubs.y(), stubs.y(version={"value": 3})) == (6, StatusCode.NOT_FOUND)


def test_a_corrupt_version_leaves_the_old_one_until_it_is_mended(base, line, tmp_path, serve, eventually):
    stubs = serve(base)
    whole = line(tmp_path / "whole", 4)
    shutil.copytree(whole, base / "4", ignore=shutil.ignore_patterns("variables"))
    eventually(lambda: "variables" in stubs.http("/v1/models/default").data.decode())
    assert (stubs.y(), serve(base).y()) == (4, 4)
    shutil.copytree(whole, base / "4", dirs_exist_ok=True)
    eventually(lambda: stubs.y() == 5)


@pytest.mark.parametrize("seen_missing", [False, True])
def test_a_new_model_under_an_old_number_replaces_it(tmp_path, line, serve, seen_missing):
    bot = line(tmp_path / "default" / "1", 1).parent
    stubs = serve(bot, file_system_poll_wait_seconds=0)
    shutil.rmtree(bot)
    if seen_missing:
        stubs.server._loader.poll()
    line(bot / "1", 9)
    stubs.server._loader.poll()
    assert (stubs.y(), states(stubs)) == (10, {1: "AVAILABLE"})


def test_a_version_overwritten_in_place_serves_until_its_new_files_are_whole(
    base, line, tmp_path, serve, eventually
):
    stubs, new = serve(base), line(tmp_path / "new", 9)
    (base / "3" / "saved_model.pb").write_bytes(b"half")
    eventually(lambda: "not a whole" in stubs.http("/v1/models/default").data.decode())
    assert (stubs.y(), states(stubs)) == (4, {3: "AVAILABLE"})
    shutil.copytree(new, base / "3", dirs_exist_ok=True)
    eventually(lambda: stubs.y() == 10)


def test_a_failing_warm_up_request_fails_the_load(base, serve):
    (base / "3" / WARMUP).parent.mkdir()
    with tf.io.TFRecordWriter(str(base / "3" / WARMUP)) as writer:
        writer.write(PredictionLog(predict_log={"request": {}}).SerializeToString())
    assert (serve(base).y(), serve(base, enable_model_warmup=False).y()) == (3, 4)


def test_a_deleted_version_gives_way_but_a_missing_volume_does_not(base, serve, eventually):
    stubs = serve(base)
    (base / "3").rename(base / "old")
    eventually(lambda: stubs.y() == 3)
    base.rename(base.with_name("away"))
    assert (reload(stubs, entry(base)), stubs.y()) == (StatusCode.OK, 3)


@pytest.mark.parametrize(
    ("policy", "loaded"),
    [
        ({"all": {}}, [3, 2, 1]),
        ({"latest": {"num_versions": 2}}, [3, 2]),
        ({"specific": {"versions": [1]}}, [1]),
    ],
)
def test_policies(base, serve, policy, loaded):
    stubs = serve(base)
    assert reload(stubs, entry(base, model_version_policy=policy)) == StatusCode.OK
    assert [version for version, state in states(stubs).items() if state == "AVAILABLE"] == loaded
    assert stubs.y() == loaded[0] + 1


def test_labels_and_rollback_reach_a_running_server(base, serve, eventually):
    repository = Repository(base.parent)
    repository.label("stable", 1)
    repository.serve_at("/models")
    stubs = serve(repository.root)
    assert (stubs.y(version_label="stable"), stubs.y()) == (2, 4)
    repository.label("stable", 3)
    eventually(lambda: stubs.y(version_label="stable") == 4)
    repository.rollback()
    eventually(lambda: stubs.y() == stubs.y(version_label="stable") == 3)
    assert stubs.http("/v1/models/default/labels/stable:predict", {"inputs": 2}).json() == {"outputs": 3}


def test_a_reload_labels_only_loaded_versions(base, serve):
    def label(stubs, version):
        return reload(stubs, entry(base, version_labels={"stable": version}))

    strict, lenient = serve(base), serve(base, allow_version_labels_for_unavailable_models=True)
    assert [label(strict, 1), label(strict, 3)] == [StatusCode.FAILED_PRECONDITION, StatusCode.OK]
    assert [label(lenient, 1), label(lenient, 2)] == [StatusCode.OK, StatusCode.FAILED_PRECONDITION]


def test_a_reload_adds_models_only_from_allowed_folders(base, line, tmp_path, serve):
    outside = line(tmp_path / "outside" / "1", 9).parent
    (base / "link").symlink_to(outside)
    stubs = serve(model_base_path=base)
    for path in (outside, base / "link", base / ".." / ".." / "outside"):
        assert reload(stubs, entry(path)) == StatusCode.PERMISSION_DENIED
    assert stubs.y() == 4
    stubs = serve(base, allow_reload_from=outside)
    assert reload(stubs, entry(outside, "new")) == StatusCode.OK
    assert (stubs.y(name="new"), stubs.y()) == (10, StatusCode.NOT_FOUND)


def test_a_bad_reload_changes_nothing(base, serve):
    (base.parent / "broken" / "1").mkdir(parents=True)
    stubs = serve(base.parent)
    assert reload(stubs, entry(base, "new"), entry(base.parent / "broken", "broken")) == StatusCode.UNKNOWN
    assert reload(stubs, entry(base.parent / "missing", "missing")) == StatusCode.NOT_FOUND
    for bad in ([entry(base)] * 2, [entry("relative")], [entry(base, model_platform="other")]):
        assert reload(stubs, *bad) == StatusCode.INVALID_ARGUMENT
    assert (stubs.y(), stubs.y(name="new")) == (4, StatusCode.NOT_FOUND)


def test_the_config_file_is_followed_unless_it_is_broken(base, line, serve, eventually, caplog):
    config = base.parent / "models.config"
    stubs, text = serve(model_config_file=config), config.read_text()
    for broken, warning in [("model_config_list {", "Correct it"), ("# empty", "no model_config_list")]:
        caplog.clear()
        (base / "next").write_text(broken)
        (base / "next").replace(config)
        eventually(lambda warning=warning: warning in caplog.text)
        assert stubs.y() == 4
    config.write_text(text)
    Repository(base.parent).register(line(base.parent / "new" / "1", 9).parent.name)
    eventually(lambda: stubs.y(name="new") == 10)


def test_a_path_may_be_one_version(base, serve):
    assert serve(base / "2", model_name="old").y(name="old") == 3


def test_an_empty_base_path_is_awaited(tmp_path, line, serve, eventually):
    stubs = serve(model_base_path=tmp_path)
    assert stubs.y() == StatusCode.NOT_FOUND
    line(tmp_path / "1")
    eventually(lambda: stubs.y() == 3)


def test_nothing_to_serve_is_explained(tmp_path, serve):
    (tmp_path / "model" / "1").mkdir(parents=True)
    for arguments, message in [
        ({}, "Say what to serve"),
        ({"path": tmp_path / "missing"}, "does not exist"),
        ({"model_base_path": tmp_path / "missing"}, "Could not find base path"),
        ({"path": tmp_path / "model"}, "not a whole SavedModel"),
    ]:
        with pytest.raises(ZooError, match=message):
            serve(**arguments)
