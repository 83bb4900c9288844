"""The JSON endpoints, on the embedded server and on a gateway in front of it."""

import json
import re
import shutil
import stat
import subprocess
import sys
from datetime import datetime
from types import SimpleNamespace

import jsonschema
import pytest
import urllib3
from prometheus_client.parser import text_string_to_metric_families

import zoo
from zoo.core.errors import ZooError
from zoo.core.parse import Options, Parse, RankedIntent, Request, Slot, Unmatched
from zoo.serving import Client, Gateway, Repository, Server
from zoo.serving.server import openapi, rasa
from zoo.serving.server.utterance_log import UtteranceLog
from zoo.serving.versions import read_manifest

PARSE = "/v1/models/taxi:parse"
NOW = "2024-02-14T09:30"


@pytest.fixture(scope="module")
def servers(trained, line, tmp_path_factory):
    folder = tmp_path_factory.mktemp("servers")
    repository = Repository(folder / "repo")
    shutil.copytree(trained(), repository.root / "taxi")
    repository.label("stable", check=False)
    repository.register(line(repository.root / "line" / "1").parent.name)
    common = {"rest_api_port": 0, "model_name": "taxi", "max_request_bytes": 200_000}
    with (
        Server(repository.root, port=0, log_utterances=folder / "embedded", **common) as embedded,
        Gateway(embedded.address, log_utterances=folder / "gateway", **common) as gateway,
    ):
        yield SimpleNamespace(embedded=embedded, gateway=gateway, folder=folder)


@pytest.fixture(params=["embedded", "gateway"])
def post(servers, request):
    address = getattr(servers, request.param).rest_address
    return lambda path, body: urllib3.request(
        "POST", address + path, body=body if isinstance(body, bytes) else json.dumps(body)
    )


@pytest.fixture(scope="module")
def parser(trained):
    return zoo.load(trained())


@pytest.fixture(scope="module")
def phrases(trained):
    return read_manifest(trained() / "1")["phrases"]


def roughly(value):
    """A confidence's last digit may depend on the batch."""
    return json.loads(json.dumps(value), parse_float=lambda digits: pytest.approx(float(digits), abs=1e-3))


def assert_described(path, request, reply):
    description = openapi.describe()
    operation = description["paths"][path]["post"]
    for value, part in [(request, operation["requestBody"]), (reply, operation["responses"]["200"])]:
        jsonschema.validate(value, description | part["content"]["application/json"]["schema"])


def test_texts_get_the_json_of_zoo_parse(post, parser, phrases):
    texts = [*phrases, "", "🙂 naïve\0 日本語", "word " * 1000] * 5
    expected = [parse.to_dict() for parse in parser.parse_batch(texts, now=datetime.fromisoformat(NOW))]
    assert post(PARSE, {"texts": texts, "now": NOW}).json() == roughly(expected)
    assert post(PARSE, {"texts": []}).json() == []
    for version in ("", "/versions/1", "/labels/stable"):
        reply = post(f"/v1/models/taxi{version}:parse", {"text": texts[0], "now": NOW, "top": None})
        assert reply.json() == roughly(expected[0])


def test_every_option_is_taken_and_described(post, parser, domain):
    intent, slot = next((name, slot) for name, intent in domain.intents.items() for slot in intent.slots)
    options = {"top": 2, "intents": [intent], "expected_slot": slot, "values": {slot: ["Zib Zab"]}}
    options |= {"timezone": "Asia/Tokyo", "min_confidence": 0.01}
    request = {"text": "zib zab", "now": NOW, **options}
    reply = post(PARSE, request).json()
    assert reply == roughly(parser.parse("zib zab", now=datetime.fromisoformat(NOW), **options).to_dict())
    assert reply["slots"][0]["value"] == "Zib Zab"
    assert_described("/v1/models/{name}:parse", request, reply)
    described = openapi.describe()["components"]["schemas"]["ParseRequest"]["properties"]
    assert described.keys() == {"text", "texts", *Options.__optional_keys__}


def test_the_description_covers_every_field_of_a_parse():
    slot = Slot("sum", 0, 2, "$5", 5, 0.9, "id", True, "USD", (5.5,))
    others, unmatched = (Request("pay", 0.5, (slot,)),), (Unmatched("to", 0, 1, "$"),)
    parse = Parse("$5", None, 0.9, (slot,), (RankedIntent("pay", 0.5),), "error", "bank", others, unmatched)
    assert_described("/v1/models/{name}:parse", {"texts": []}, [parse.to_dict()])
    with pytest.raises(jsonschema.ValidationError):
        assert_described("/v1/models/{name}:parse", {"texts": []}, parse.to_dict() | {"ranking": [{}]})


@pytest.mark.parametrize(
    ("body", "named"),
    [
        ({}, "`text`"),
        ({"text": "a", "texts": ["a"]}, "`texts`"),
        ({"text": ["a"]}, "text"),
        ({"texts": "a"}, "texts"),
        ({"texts": ["a", 1]}, "texts[1]"),
        ({"texts": [""] * 10_001}, "texts"),
        ({"text": "a", "intent": "b"}, "`intent`"),
        ({"text": "a", "top": True}, "top"),
        ({"text": "a", "top": -1}, "top"),
        ({"text": "a", "intents": []}, "intents"),
        ({"text": "a", "intents": ["unheard"]}, "`intents`"),
        ({"text": "a", "expected_slot": "unheard"}, "`expected_slot`"),
        ({"text": "a", "values": {"unheard": ["a"]}}, "`values`"),
        ({"text": "a", "values": {"contact": "a"}}, "values"),
        ({"text": "a", "min_confidence": 70}, "min_confidence"),
        ({"text": "a", "domain": "bank"}, "`domain`"),
        ({"text": "a", "now": "tomorrow"}, "`now`"),
        ({"text": "a", "now": "0001-01-01T00:00+14:00", "timezone": "UTC"}, "`now`"),
        ({"text": "a", "timezone": "Oslo"}, "`timezone`"),
        (b"text=hello", "Send JSON"),
        (b'{"text": "\xff"}', "UTF-8"),
        (b"[" * 100_000, "object"),
    ],
    ids=lambda value: str(value)[:40],
)
def test_a_bad_request_gets_a_400_that_names_the_field(post, body, named):
    reply = post(PARSE, body)
    assert reply.status == 400
    assert named in reply.json()["error"]


@pytest.mark.parametrize(
    ("path", "text", "status"),
    [
        ("/v1/models/pizza:parse", "a", 404),
        ("/v1/models/taxi/versions/9:parse", "a", 404),
        ("/v1/models/taxi/labels/canary:parse", "a", 400),
        ("/v1/models/line:parse", "a", 400),
        (PARSE, "a" * 200_000, 413),
    ],
    ids=lambda value: str(value)[:40],
)
def test_other_failures_keep_their_statuses(post, path, text, status):
    reply = post(path, {"text": text})
    assert (reply.status, list(reply.json())) == (status, ["error"])


@pytest.mark.parametrize("prefix", ["", "/v1/models/taxi/labels/stable"])
def test_rasa_gets_its_own_form(post, parser, phrases, prefix):
    parse = next(parse for parse in parser.parse_batch(phrases) if parse.slots)
    request = {"token": None, "text": parse.text, "message_id": "7"}
    reply = post(f"{prefix}/model/parse", request).json()
    assert (
        reply["intent"]
        == reply["intent_ranking"][0]
        == roughly({"name": parse.intent, "confidence": parse.confidence})
    )
    assert [(found["entity"], found["start"], found["end"]) for found in reply["entities"]] == [
        (slot.slot, slot.start, slot.end) for slot in parse.slots
    ]
    assert_described("/model/parse", request, reply)
    assert post(f"{prefix}/model/parse", {"text": ""}).json()["intent"]["name"] == "nlu_fallback"
    assert post(f"{prefix}/model/parse", {"text": "/restart"}).json()["intent"] == {
        "name": "restart",
        "confidence": 1,
    }


def test_a_buttons_payload_carries_entities():
    message = rasa.read_payload('/inform@0.5{"city": ["Oslo", "Pune"], "people": 2}')
    assert message["intent"] == {"name": "inform", "confidence": 0.5}
    assert [entity["value"] for entity in message["entities"]] == ["Oslo", "Pune", 2]
    assert rasa.read_payload("/ is a slash") is rasa.read_payload("/send it to Mia") is None


def test_roles_and_retrieval_intents_go_back_as_rasa_wrote_them(tmp_path):
    (tmp_path / "domain.yml").write_text("entities: [seat, city: {roles: [from, to]}, day: {roles: [from]}]")
    slots = tuple(Slot(name, 0, 1, "a", "a", 1.0) for name in ("seat", "to", "city_from"))
    ranking = (RankedIntent("faq/price", 0.8), RankedIntent("faq/hours", 0.1), RankedIntent("book", 0.1))
    message = rasa.to_message(Parse("a", "faq/price", 0.7, slots, ranking), rasa.read_roles(tmp_path))
    found = [(entity["entity"], entity.get("role")) for entity in message["entities"]]
    assert found == [("seat", None), ("city", "to"), ("city", "from")]
    assert [intent["name"] for intent in message["intent_ranking"]] == ["faq", "book"]
    assert message["response_selector"]["faq"]["response"]["utter_action"] == "utter_faq/price"


def counts(server):
    text = urllib3.request("GET", f"{server.rest_address}/monitoring/prometheus/metrics").data.decode()
    samples = [sample for family in text_string_to_metric_families(text) for sample in family.samples]
    names = ("zoo_intents_total", "zoo_refusals_total", "zoo_confidence_count")
    return [sum(sample.value for sample in samples if sample.name == name) for name in names]


@pytest.mark.parametrize("api", ["grpc", "predict", "parse", "rasa", "gateway"])
def test_every_api_is_counted_and_logged(servers, parser, phrases, api):
    name = "gateway" if api == "gateway" else "embedded"
    server, log = getattr(servers, name), servers.folder / name
    before, size = counts(server), log.stat().st_size
    for text in (phrases[0], "", "x" * 2000):
        if api in ("grpc", "predict"):
            with Client(server.address if api == "grpc" else server.rest_address, "taxi") as client:
                client.parse(text)
        else:
            urllib3.request(
                "POST",
                server.rest_address + ("/model/parse" if api == "rasa" else PARSE),
                json={"text": text},
            )
    assert [after - earlier for after, earlier in zip(counts(server), before, strict=True)] == [1, 2, 1]
    lines = [json.loads(line) for line in log.read_bytes()[size:].splitlines()]
    assert all(datetime.fromisoformat(line.pop("time")).tzinfo for line in lines)
    assert lines == roughly(
        [
            {"text": parse.text, "intent": parse.intent, "confidence": parse.confidence, "model": "taxi"}
            for parse in parser.parse_batch([phrases[0], ""])
        ]
    )


def test_the_log_is_private_and_bounded_and_keeps_the_newest_lines(tmp_path):
    path = tmp_path / "log.jsonl"
    path.touch(0o644)
    log = UtteranceLog(path, 20_000)
    for number in range(500):
        log.write("taxi", Parse(f"日本語\n\u2028{number}", None, 0.5))
    files = [tmp_path / "log.jsonl.1", path]
    assert sorted(tmp_path.iterdir(), reverse=True) == files
    assert sum(file.stat().st_size for file in files) <= 20_000
    assert {stat.S_IMODE(file.stat().st_mode) for file in files} == {0o600}
    numbers = [int(json.loads(line)["text"][5:]) for file in files for line in file.read_text().splitlines()]
    assert numbers == list(range(numbers[0], 500))
    path.unlink()
    log.write("taxi", Parse("after", None, 0.5))
    log.close()
    assert json.loads(path.read_text())["text"] == "after"


def test_a_gateway_explains_a_missing_upstream_and_a_useless_flag(free_port):
    upstream = f"127.0.0.1:{free_port()}"
    with Gateway(upstream, rest_api_port=0) as gateway:
        reply = urllib3.request("POST", gateway.rest_address + PARSE, json={"text": "a"})
        assert (reply.status, "upstream" in reply.json()["error"]) == (503, True)
        reply = urllib3.request("POST", f"{gateway.rest_address}/model/parse", json={"text": "a"})
        assert "--model_name" in reply.json()["error"]
    with pytest.raises(ZooError, match="--port has no meaning"):
        Gateway(upstream, port=9000)


def test_the_gateway_command_does_without_tensorflow(servers, phrases, tmp_path):
    flags = [
        "--upstream",
        servers.embedded.address,
        "--rest_api_port=0",
        "--log-utterances",
        tmp_path / "log",
    ]
    script = "import sys, zoo.cli; zoo.cli.main(); assert not {'tensorflow', 'keras'} & sys.modules.keys()"
    with subprocess.Popen(
        [sys.executable, "-c", script, "serve", *flags], stdout=subprocess.PIPE, text=True
    ) as process:
        try:
            [address] = re.findall(r"http://\S+", process.stdout.readline())
            assert urllib3.request("POST", address + PARSE, json={"texts": phrases}, timeout=60).status == 200
        finally:
            process.terminate()
    assert process.returncode == 0
    assert len((tmp_path / "log").read_text().splitlines()) == len(phrases)
