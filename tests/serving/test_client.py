"""The clients against the embedded server, and against tensorflow_model_server if it is on PATH."""

import asyncio
import json
import shutil
import socket
import ssl
import subprocess
import sys
import threading
from contextlib import contextmanager, suppress
from dataclasses import replace
from datetime import UTC, datetime
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path
from types import SimpleNamespace

import pytest
import urllib3
from grpc import StatusCode

import zoo
from zoo.serving import TLS, AsyncClient, Client, Repository, Server, ServingError, VersionStatus
from zoo.serving.server.batching import Batcher
from zoo.serving.versions import read_manifest

STOCK = shutil.which("tensorflow_model_server")
BATCHING = Path(__file__).parents[2] / "deploy" / "batching.config"
NOW = datetime(2026, 3, 2, 9, tzinfo=UTC)


class Awaited:
    """An AsyncClient behind Client's methods, so that one test covers both."""

    def __init__(self, *arguments, **keywords):
        self._client, self._runner = AsyncClient(*arguments, **keywords), asyncio.Runner()

    def __getattr__(self, name):
        return lambda *arguments, **keywords: self._runner.run(
            getattr(self._client, name)(*arguments, **keywords)
        )

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.close()
        self._runner.close()


@pytest.fixture(scope="module")
def config(trained, line, tmp_path_factory):
    repository = Repository(tmp_path_factory.mktemp("repo"))
    shutil.copytree(trained(), repository.root / "taxi")
    repository.label("stable")
    repository.register(line(repository.root / "line" / "1").parent.name)
    return repository.root / "models.config"


@contextmanager
def stock_server(flags, eventually):
    server = SimpleNamespace(
        address=f"127.0.0.1:{flags['port']}", rest_address=f"http://127.0.0.1:{flags['rest_api_port']}"
    )

    def ready():
        with suppress(ServingError), Client(server.rest_address, "taxi") as client:
            return client.status()[0].state == "AVAILABLE"

    with subprocess.Popen([STOCK, *(f"--{name}={value}" for name, value in flags.items())]) as process:
        try:
            eventually(ready)
            yield server
        finally:
            process.terminate()


@pytest.fixture(scope="module", params=["embedded", "stock"])
def server(request, config, free_port, eventually):
    if request.param == "stock" and not STOCK:
        pytest.skip("tensorflow_model_server is not on PATH")
    flags = {"model_config_file": config, "batching_parameters_file": BATCHING}
    switches = ["enable_batching", "allow_version_labels_for_unavailable_models"]
    if request.param == "stock":
        ports = {"port": free_port(), "rest_api_port": free_port()}
        running = stock_server(flags | ports | dict.fromkeys(switches, "true"), eventually)
    else:
        running = Server(port=0, rest_api_port=0, **flags, **dict.fromkeys(switches, True))
    with running as started:
        yield started


@pytest.fixture(params=[Client, Awaited])
def kind(request):
    return request.param


@pytest.fixture(params=["address", "rest_address"])
def protocol(request):
    return request.param


@pytest.fixture
def connect_to(server, kind, protocol):
    return lambda name="taxi", **keywords: kind(getattr(server, protocol), name, **keywords)


@pytest.fixture(scope="module")
def parser(trained):
    return zoo.load(trained())


@pytest.fixture(scope="module")
def manifest(trained):
    return read_manifest(trained() / "1")


def roughly(parses):
    """A confidence's last digit may depend on the batch and on the server's build."""
    return [
        replace(
            parse,
            confidence=pytest.approx(parse.confidence, abs=1e-3),
            slots=tuple(
                replace(slot, confidence=pytest.approx(slot.confidence, abs=1e-3)) for slot in parse.slots
            ),
        )
        for parse in parses
    ]


def test_the_same_parse_as_in_process(connect_to, parser, manifest):
    texts = [*manifest["phrases"], "", "🙂 naïve\0 \ud800 日本語", "word " * 1000] * 9
    context = {"intents": manifest["intents"][:2], "values": {manifest["slots"][0]: ["naïve"]}, "now": NOW}
    with connect_to() as client:
        assert client.parse_batch(texts, now=NOW) == roughly(parser.parse_batch(texts, now=NOW))
        assert [client.parse(texts[0], **context)] == roughly([parser.parse(texts[0], **context)])
        assert (
            client.parse(texts[0], top=2).ranking[1].intent == parser.parse(texts[0], top=2).ranking[1].intent
        )
        assert client.parse_batch([]) == []
        with pytest.raises(zoo.ZooError, match="no_such_intent"):
            client.parse("hello", intents=["no_such_intent"])


@pytest.mark.parametrize("choice", [{"version": 1}, {"label": "stable"}])
def test_a_version_or_label_is_asked(connect_to, choice):
    with connect_to(**choice) as client:
        assert client.parse("hello").text == "hello"
        assert client.status() == [VersionStatus(1, "AVAILABLE", "")]


@pytest.mark.parametrize(
    ("keywords", "code", "message"),
    [
        ({"name": "pizza"}, StatusCode.NOT_FOUND, r'"pizza" at \S*127.0.0.1:\d+.*models.config'),
        ({"version": 9}, StatusCode.NOT_FOUND, r"\(version 9\)"),
        ({"label": "canary"}, StatusCode.INVALID_ARGUMENT, "canary.*label exists"),
        ({"name": "line"}, StatusCode.INVALID_ARGUMENT, "zoo model"),
        ({"batch_size": 65}, StatusCode.INVALID_ARGUMENT, "max_batch_size"),
    ],
)
def test_errors_name_the_model_the_address_and_a_remedy(connect_to, keywords, code, message):
    with connect_to(**keywords) as client, pytest.raises(ServingError, match=message) as caught:
        client.parse_batch(["hello"] * 65)
    assert caught.value.code == code


@pytest.mark.parametrize("server", ["embedded"], indirect=True)
@pytest.mark.parametrize(
    ("code", "retries", "calls", "succeeds"),
    [
        (StatusCode.UNAVAILABLE, 2, 3, True),
        (StatusCode.UNAVAILABLE, 1, 2, False),
        (StatusCode.INTERNAL, 2, 1, False),
    ],
)
def test_only_unavailable_is_retried_and_not_for_ever(
    connect_to, monkeypatch, code, retries, calls, succeeds
):
    seen, parses, submit = [], [], Batcher.submit

    def fail_twice(*arguments):
        seen.append(arguments)
        if len(seen) <= 2:
            raise ServingError("not now", code)
        return submit(*arguments)

    monkeypatch.setattr(Batcher, "submit", fail_twice)
    with connect_to(retries=retries) as client, suppress(ServingError):
        parses.append(client.parse("hello"))
    assert (len(seen), bool(parses)) == (calls, succeeds)


@pytest.mark.parametrize("scheme", ["", "http://"])
@pytest.mark.parametrize(
    ("listening", "message"), [(True, "DEADLINE_EXCEEDED.*timeout"), (False, "is running")]
)
def test_a_silent_or_absent_server(kind, scheme, listening, message):
    with socket.socket() as port:
        port.bind(("127.0.0.1", 0))
        if listening:
            port.listen()
        address, timeout = f"{scheme}127.0.0.1:{port.getsockname()[1]}", 0.1 if listening else 10
        with (
            kind(address, "taxi", timeout=timeout, retries=0) as client,
            pytest.raises(ServingError, match=message),
        ):
            client.parse("hello")


def test_mutual_tls_over_grpc(tmp_path, line, serve, certificate, kind):
    cert, key = (json.dumps(path.read_text()) for path in certificate)
    (tmp_path / "ssl").write_text(
        f"server_key: {key} server_cert: {cert} custom_ca: {cert} client_verify: true"
    )
    address = serve(line(tmp_path / "line" / "1"), ssl_config_file=tmp_path / "ssl").server.address
    with kind(address, "line", tls=TLS(certificate[0], *certificate)) as client:
        assert client.status()[0].version == 1
    for tls in (False, True, TLS(ca=certificate[0])):
        with kind(address, "line", tls=tls, retries=0) as client, pytest.raises(ServingError, match="`tls`"):
            client.status()


@pytest.fixture
def https(server, certificate):
    """The address of a proxy that adds TLS to the server's REST port."""

    class Proxy(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(200)
            self.end_headers()
            self.wfile.write(urllib3.request("GET", server.rest_address + self.path).data)

    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(*certificate)
    with HTTPServer(("127.0.0.1", 0), Proxy) as proxy:
        proxy.socket = context.wrap_socket(proxy.socket, server_side=True)
        threading.Thread(target=proxy.serve_forever, args=[0.01]).start()
        yield f"https://127.0.0.1:{proxy.server_port}"
        proxy.shutdown()


def test_https_checks_the_certificate(https, certificate, kind):
    with kind(https, "taxi", tls=TLS(ca=certificate[0])) as client:
        assert client.status() == [VersionStatus(1, "AVAILABLE", "")]
    with kind(https, "taxi", retries=0) as client, pytest.raises(ServingError, match="certificate"):
        client.status()


@pytest.mark.parametrize(
    ("address", "keywords"),
    [
        ("http://127.0.0.1", {"tls": True}),
        ("127.0.0.1", {"version": 1, "label": "a"}),
        ("127.0.0.1", {"timeout": 0}),
    ],
)
def test_contradictions_are_refused(address, keywords):
    with pytest.raises(ServingError):
        Client(address, "taxi", **keywords)


@pytest.mark.parametrize("server", ["embedded"], indirect=True)
def test_the_clients_do_without_tensorflow(server, protocol):
    call = f"zoo.serving.Client({getattr(server, protocol)!r}, 'taxi').parse('hello')"
    script = f"import sys, zoo; {call}; assert 'tensorflow' not in sys.modules"
    subprocess.run([sys.executable, "-c", script], check=True)
