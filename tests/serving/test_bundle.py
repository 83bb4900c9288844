import json
import shutil
import subprocess
import sys
from dataclasses import replace
from datetime import datetime
from pathlib import Path

import pytest
import tensorflow as tf
import tensorflow_text
from hypothesis import given, settings
from hypothesis import strategies as st

import zoo
from zoo.cli import main
from zoo.core.errors import ModelError, ZooError
from zoo.core.warmup import read_warmup
from zoo.domain.types import Domain, Intent, Phrase, SlotType, Span, Value
from zoo.fleet import train_fleet
from zoo.serving import Client, Server, export_bundle, signatures
from zoo.serving.bundle.members import Members
from zoo.serving.ops import read_graph
from zoo.serving.saved_model import write

NOW = datetime(2024, 2, 28)
TEXTS = ["fly from NYC to Rome", "play jazz", "lights on in the hall", "", "Ünï 🙂 " * 3, "a " * 600]


def small(name, *phrases):
    """Each phrase is its own intent, and its last word a slot of its own."""
    intents, types = {}, {}
    for text in phrases:
        first, *_, last = text.split()
        span = Span(f"{first}_what", len(text) - len(last), len(text))
        intents[first] = Intent([Phrase(text, first, (span,))], {span.slot: span.slot})
        types[span.slot] = SlotType([Value(last.title(), id=name)])
    return Domain(name, intents, types)


@pytest.fixture(scope="module")
def fleet(domain, tiny_encoder, tmp_path_factory):
    domains = [
        replace(domain, name="travel"),
        small("music", "play jazz", "skip this song"),
        small("家", "lights on in the hall", "open the door", "warm up the kitchen"),
    ]
    folder = tmp_path_factory.mktemp("fleet")
    train_fleet(domains, out=folder, encoder=tiny_encoder, steps=10, samples=48, units=8, projection=8)
    return folder


@pytest.fixture(scope="module")
def version(fleet, tmp_path_factory):
    repository = tmp_path_factory.mktemp("served")
    assert main(["export", "--bundle", str(fleet), "--to", str(repository)]) == 0
    return repository / "bundle/1"


@pytest.fixture(scope="module")
def bundle(version):
    return zoo.load(version)


@pytest.fixture(scope="module")
def alone(fleet):
    return {folder.name: zoo.load(folder) for folder in sorted(fleet.iterdir())}


def close(parse):
    """Its JSON form, with no domain, to compare with another."""

    def relaxed(value):
        if isinstance(value, dict):
            return {key: relaxed(part) for key, part in value.items() if key != "domain"}
        if isinstance(value, list):
            return list(map(relaxed, value))
        return pytest.approx(value, abs=1e-3) if isinstance(value, float) else value

    return relaxed(parse.to_dict())


def assert_same(found, expected):
    assert [replace(parse, domain=None).to_dict() for parse in found] == list(map(close, expected))


def test_domains_that_differ_only_in_sizes_share_a_graph(fleet):
    members = Members()
    for folder in sorted(fleet.iterdir()):
        members.add(folder.name, folder / "1")
    assert {name: member.group for name, member in members.domains.items()} == {
        "music": 0,
        "travel": 1,
        "家": 0,
    }


@pytest.mark.parametrize("options", [{}, {"top": 5}])
def test_answers_equal_the_separate_exports(bundle, alone, options):
    for name, parser in alone.items():
        parses = bundle.parse_batch(TEXTS, domain=name, now=NOW, **options)
        assert_same(parses, parser.parse_batch(TEXTS, now=NOW, **options))
        assert {parse.domain for parse in parses} == {name}


def test_context_applies_within_the_named_domain(bundle, alone):
    context = {"expected_slot": "contact", "values": {"contact": ["Zed"]}, "intents": ["call"]}
    parse = bundle.parse("zed", domain="travel", **context)
    assert_same([parse], [alone["travel"].parse("zed", **context)])
    assert parse.slots[0].value == "Zed"
    with pytest.raises(ZooError, match="Name the domain"):
        bundle.parse("zed", **context)


def test_a_batch_may_mix_domains_and_unknown_ones(bundle, alone):
    session = bundle._session

    @settings(max_examples=15)
    @given(st.lists(st.tuples(st.sampled_from(TEXTS), st.sampled_from([*alone, "", "other"])), min_size=1))
    def check(rows):
        texts, names = zip(*rows, strict=True)
        inputs = {"text": [text.encode() for text in texts], "domain": [name.encode() for name in names]}
        outputs = {key: array.tolist() for key, array in session.run("parse_in_domain", inputs).items()}
        del outputs["context_error"]
        for parse, name in zip(signatures.decode(texts, outputs, {"now": NOW}), names, strict=True):
            if name in alone:
                assert_same([parse], [alone[name].parse(parse.text, now=NOW)])
            else:
                assert parse == zoo.Parse(parse.text, None, 0, error=f'The bundle has no domain "{name}".')

    check()


def test_without_a_domain_it_routes(bundle, alone):
    texts = {"brew some coffee": "travel", "play jazz": "music", "open the door": "家", "": None}
    parses = bundle.parse_batch(list(texts), top=1)
    assert [parse.domain for parse in parses] == list(texts.values())
    assert_same(parses[:-1], [alone[parse.domain].parse(parse.text, top=1) for parse in parses[:-1]])


def test_wrong_domains_are_explained(bundle, alone):
    with pytest.raises(ZooError, match='Did you mean "music"'):
        bundle.parse("play jazz", domain="Musik")
    with pytest.raises(ZooError, match="not a bundle"):
        alone["music"].parse("play jazz", domain="music")


def test_clients_and_the_command_name_the_domain(version, bundle, capsys):
    assert len({request.model_spec.signature_name for request in read_warmup(version)}) == 4
    with Server(version.parent, port=0, rest_api_port=0, enable_model_warmup=False) as server:
        for address in (server.address, server.rest_address):
            with Client(address, "bundle", timeout=120) as client:  # the first request optimises the graph
                assert_same(client.parse_batch(TEXTS, domain="家"), bundle.parse_batch(TEXTS, domain="家"))
                assert client.parse("play jazz").domain == "music"
                with pytest.raises(ZooError, match='no domain "other"'):
                    client.parse("play jazz", domain="other")
        capsys.readouterr()
        assert main(["parse", "bundle", "play jazz", "--server", address, "--domain", "travel"]) == 0
    assert json.loads(capsys.readouterr().out)["domain"] == "travel"


@pytest.mark.skipif(sys.platform != "linux", reason="the libraries are found by their Linux names")
def test_the_cpp_loader_runs_it_without_our_python(version):
    signature = read_graph(version).signature_def["parse_in_domain"]
    inputs = {"text": ["play jazz", "call Mia", "open the door"], "domain": ["music", "travel", "家"]}
    feeds = {signature.inputs[key].name: texts for key, texts in inputs.items()}
    fetches = {key: signature.outputs[key].name for key in ("intent", "slot_values")}
    libraries = [
        Path(tf.__file__).with_name("libtensorflow_cc.so.2"),
        *Path(tensorflow_text.__file__).parent.glob("python/ops/*.so"),
    ]
    job = {
        "libraries": list(map(str, libraries)),
        "calls": [{"folder": str(version), "feeds": feeds, "fetches": fetches}],
    }
    command = [sys.executable, "-I", "-S", Path(__file__).with_name("c_loader.py")]
    [outputs] = json.loads(subprocess.check_output(command, input=json.dumps(job), text=True))
    assert outputs == {"intent": ["play", "call", "open"], "slot_values": ["Jazz", "Mia", "Door"]}


def test_sources_that_cannot_share_are_explained(fleet, version, tiny_encoder, tmp_path):
    encoder = shutil.copytree(tiny_encoder, tmp_path / "encoder")
    (encoder / "vocab.txt").write_text((encoder / "vocab.txt").read_text().replace("coffee", "tea"))
    for name, options in {"transformer_crf": {"encoder": encoder}, "crf_maxent": {"samples": 8}}.items():
        (folder := tmp_path / name / "1").mkdir(parents=True)
        write(zoo.build(name, small(name, "play jazz"), **options), folder)
    messages = {
        tmp_path / "transformer_crf": "encoders differ",
        tmp_path / "crf_maxent": "it is a crf_maxent model",
        version: "it is a bundle",
        fleet / "music/1": "Two sources",
    }
    for source, message in messages.items():
        with pytest.raises(ModelError, match=message):
            export_bundle([fleet / "music", source], tmp_path / "repo")
    assert not list(tmp_path.glob("repo/*/*"))


def test_a_domain_corrects_its_own_words_behind_the_shared_encoder(bundle):
    # The first word is split in two, so the encoder has read one word fewer than the domain's network.
    parse = bundle.parse("flyfrom Oslo to Roome", domain="travel")
    assert [(slot.text, slot.value) for slot in parse.slots] == [("Oslo", "Oslo"), ("Roome", "Rome")]
