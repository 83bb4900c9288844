"""Flags, ports, config files and shutting down."""

import re
import shlex
import signal
import socket
import subprocess
import sys
import threading
from argparse import ArgumentParser
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path
from types import SimpleNamespace

import pytest
import tensorflow as tf
import urllib3
import yaml
from grpc import StatusCode

from zoo.cli import serve as serve_command
from zoo.core.errors import ZooError
from zoo.serving.server.settings import GATEWAY_SETTINGS
from zoo.serving.session import Session

DEPLOY = Path(__file__).parents[3] / "deploy"


@pytest.fixture
def base(tmp_path, line):
    return line(tmp_path / "default" / "1").parent


@pytest.fixture
def held(monkeypatch):
    """Makes every run wait, from when it releases `started` until `gate` is set."""
    started, gate, run = threading.Semaphore(0), threading.Event(), Session.run

    def slow(*arguments):
        started.release()
        gate.wait(60)
        return run(*arguments)

    monkeypatch.setattr(Session, "run", slow)
    yield started, gate
    gate.set()


def test_the_command_serves_on_loopback_and_ends_cleanly_on_sigterm(base, free_port, connect):
    flags = [
        f"--model_base_path={base}",
        "--model_name",
        "half",
        "--port=0",
        f"--rest_api_port={free_port()}",
    ]
    command = [sys.executable, "-m", "zoo", "serve", *flags, "--enable_batching=true"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as process:
        try:
            address, rest = re.findall(r"\S*127\.0\.0\.1:\d+", process.stdout.readline())
            stubs = connect(SimpleNamespace(address=address, rest_address=rest))
            assert stubs.y(name="half") == 3
            assert stubs.http("/v1/models/half:predict", {"instances": [2]}).json() == {"predictions": [3]}
            process.send_signal(signal.SIGTERM)
            assert process.wait(60) == 0
        finally:
            process.kill()
        assert [line.split(" ", 1)[1] for line in process.stderr.read().splitlines()] == [
            "half version 1 is available",
            "Finishing the running requests",
            "half version 1 is unloaded",
        ]


def test_stopping_finishes_running_requests_and_refuses_new_ones(tmp_path, base, serve, held, eventually):
    (tmp_path / "batching").write_text("num_batch_threads { value: 2 }")
    stubs, (started, gate) = serve(base, batching_parameters_file=tmp_path / "batching"), held
    with ThreadPoolExecutor(3) as pool:
        over_grpc = pool.submit(stubs.y)
        over_rest = pool.submit(stubs.http, "/v1/models/default:predict", {"inputs": 2})
        assert started.acquire(timeout=60) and started.acquire(timeout=60)
        stopped = pool.submit(stubs.server.stop)
        eventually(lambda: stubs.y(name="other") == StatusCode.UNAVAILABLE)
        assert not stopped.done()
        gate.set()
    assert (over_grpc.result(), over_rest.result().json()) == (3, {"outputs": 3})


@pytest.mark.parametrize("protocol", ["grpc", "rest"])
def test_an_endless_run_does_not_outlast_the_drain(tmp_path, save, serve, monkeypatch, protocol):
    def endless():
        x = tf.compat.v1.placeholder(tf.float32)
        return {"x": x}, {"y": tf.compat.v1.while_loop(lambda y: tf.reduce_all(y > 0), tf.abs, [x])}

    started, run = threading.Event(), Session.run
    monkeypatch.setattr(Session, "run", lambda *arguments: started.set() or run(*arguments))
    stubs = serve(save(tmp_path / "default" / "1", serving_default=endless), drain_seconds=0.05)
    calls = {
        "grpc": lambda: stubs.y(timeout=600),
        "rest": lambda: stubs.http("/v1/models/default:predict", {"inputs": 2}).status,
    }
    with ThreadPoolExecutor(2) as pool:
        call = pool.submit(calls[protocol])
        assert started.wait(60)
        pool.submit(stubs.server.stop).result(20)
        assert call.result() in (StatusCode.UNAVAILABLE, StatusCode.CANCELLED, 503)


def test_a_request_that_times_out_in_the_queue_never_runs(tmp_path, base, serve, held):
    (tmp_path / "batching").write_text("num_batch_threads { value: 1 }")
    stubs = serve(base, batching_parameters_file=tmp_path / "batching", rest_api_timeout_in_ms=50)
    started, gate = held
    with ThreadPoolExecutor(1) as pool:
        first = pool.submit(stubs.y)
        assert started.acquire(timeout=60)
        assert stubs.y(timeout=0.05) == StatusCode.DEADLINE_EXCEEDED
        assert stubs.http("/v1/models/default:predict", {"inputs": 2}).status == 504
        gate.set()
    assert first.result() == stubs.y() == 3
    assert started.acquire(timeout=60) and not started.acquire(blocking=False)


def test_idle_connections_past_the_file_limit_stop_nothing(free_port):
    port, limit = free_port(), 256
    serve = [sys.executable, "-m", "zoo", "serve", f"--upstream=127.0.0.1:{free_port()}"]
    command = f"ulimit -n {limit}; exec {shlex.join(serve)}"
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with (
        subprocess.Popen(f"{command} --rest_api_port {port}", shell=True, **pipes) as process,
        ExitStack() as idle,
    ):
        try:
            process.stdout.readline()
            for _ in range(limit + 50):
                connection = idle.enter_context(socket.create_connection(("127.0.0.1", port)))
            connection.sendall(b"not HTTP\r\n\r\n")
            assert b" 400 " in connection.recv(100)
            assert urllib3.request("GET", f"http://127.0.0.1:{port}/openapi.json", timeout=30).status == 200
        finally:
            process.terminate()
        assert [line.split(" ", 1)[1] for line in process.stderr] == ["Finishing the running requests\n"]


def test_overload_is_refused_at_once(tmp_path, base, serve, held, eventually):
    sizes = "max_batch_size { value: 1 } max_enqueued_batches { value: 1 } num_batch_threads { value: 1 }"
    (tmp_path / "batching").write_text(sizes)
    stubs, (started, gate) = serve(base, batching_parameters_file=tmp_path / "batching"), held
    with ThreadPoolExecutor(3) as pool:
        calls = [pool.submit(stubs.y) for _ in range(3)]
        eventually(lambda: any(call.done() for call in calls))
        assert started.acquire(timeout=60)
        assert stubs.http("/v1/models/default:predict", {"inputs": 2}).status == 503
        gate.set()
    assert sorted(str(call.result()) for call in calls) == ["3.0", "3.0", "StatusCode.UNAVAILABLE"]


def test_the_shipped_configs_are_read_and_batching_has_the_stock_rules(base, save, serve):
    def total():
        x = tf.compat.v1.placeholder(tf.float32)
        return {"x": x}, {"y": tf.reduce_sum(x)}

    save(base.parent / "total" / "1", serving_default=total)
    stubs = serve(
        base.parent,
        enable_batching=True,
        batching_parameters_file=DEPLOY / "batching.config",
        monitoring_config_file=DEPLOY / "monitoring.config",
    )
    assert stubs.y(inputs={"x": [2.0] * 64}) == 3
    assert stubs.y(inputs={"x": [2.0] * 65}) == stubs.y(inputs={"x": 2.0}) == StatusCode.INVALID_ARGUMENT
    assert stubs.y(name="total") == StatusCode.FAILED_PRECONDITION
    assert b"request_count" in stubs.http("/monitoring/prometheus/metrics").data


def test_compose_and_kubernetes_run_the_same_server_with_the_shipped_configs():
    service = yaml.safe_load((DEPLOY / "compose.yaml").read_text())["services"]["serving"]
    deployment, _ = yaml.safe_load_all((DEPLOY / "kubernetes.yaml").read_text())
    [container] = deployment["spec"]["template"]["spec"]["containers"]
    [generator] = yaml.safe_load((DEPLOY / "kustomization.yaml").read_text())["configMapGenerator"]
    assert container["image"] == service["image"]
    assert set(container["args"]) >= set(service["command"])
    used = re.findall(r"/config/(\S+)", " ".join(container["args"]))
    assert used == generator["files"] == sorted(path.name for path in DEPLOY.glob("*.config"))


def test_the_gateways_flags_are_valid_and_name_the_stock_servers_port():
    services = yaml.safe_load((DEPLOY / "compose.yaml").read_text())["services"]
    deployment, service = yaml.safe_load_all((DEPLOY / "gateway.yaml").read_text())
    [container] = deployment["spec"]["template"]["spec"]["containers"]
    for flags, upstream in [(services["gateway"]["command"], "serving"), (container["args"], "zoo-serving")]:
        serve_command.add_arguments(parser := ArgumentParser())
        given = vars(parser.parse_args(flags))
        assert given.keys() - {"path", "upstream"} <= GATEWAY_SETTINGS
        assert (given["upstream"], given["rest_api_port"]) == (
            f"{upstream}:8500",
            service["spec"]["ports"][0]["port"],
        )


@pytest.mark.parametrize(("config", "found"), [("enable: true path: '/m'", 200), ("path: '/m'", 404)])
def test_metrics_move_or_stop(tmp_path, base, serve, config, found):
    (tmp_path / "monitoring").write_text(f"prometheus_config {{ {config} }}")
    stubs = serve(base, monitoring_config_file=tmp_path / "monitoring")
    assert (stubs.http("/m").status, stubs.http("/monitoring/prometheus/metrics").status) == (found, 404)


def test_a_port_in_use_is_explained_and_the_other_is_freed(base, serve, free_port):
    server, port = serve(base).server, free_port()
    with pytest.raises(ZooError, match="another --port"):
        serve(base, port=int(server.address.rpartition(":")[2]))
    with pytest.raises(ZooError, match="another --rest_api_port"):
        serve(base, port=port, rest_api_port=int(server.rest_address.rpartition(":")[2]))
    assert serve(base, port=port).y() == 3


def test_a_port_out_of_range_is_refused(base, serve):
    with pytest.raises(ZooError, match="65535"):
        serve(base, port=70_000)
