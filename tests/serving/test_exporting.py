import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import tensorflow as tf
import tensorflow_text

import zoo
from zoo.cli import main
from zoo.core.errors import ModelError
from zoo.core.warmup import read_warmup
from zoo.serving import Repository, Server, export, exporting, signatures
from zoo.serving.ops import read_graph
from zoo.serving.versions import MANIFEST, read_manifest

MODELS = zoo.list_models()


@pytest.fixture(scope="module")
def repository(trained, tmp_path_factory):
    """Every model, exported from its .keras file under its own name."""
    root = tmp_path_factory.mktemp("repo")
    for name in MODELS:
        export(trained(name).with_suffix(".keras"), root, name=name)
    return root


@pytest.fixture(scope="module")
def expected(trained):
    """What `zoo parse` says of each model's phrases."""
    parses = {}
    for name in MODELS:
        texts = [*read_manifest(trained(name) / "1")["phrases"], "", "naïve 🙂 日本語"]
        parses[name] = zoo.load(trained(name)).parse_batch(texts)
    return parses


@pytest.fixture(scope="module")
def stubs(repository, connect):
    with Server(model_config_file=repository / "models.config", port=0, rest_api_port=0) as server:
        yield connect(server)


@pytest.fixture(scope="module")
def toy(tmp_path_factory, save):
    """A folder with the signatures of a trained one, which finds nothing and is quick to load."""

    def signature(*names):
        inputs = {name: tf.compat.v1.placeholder(tf.string, [None]) for name in names}
        text = tf.identity(inputs["text"])
        zeros, column = tf.zeros_like(text, tf.int32), tf.expand_dims(text, 1)
        outputs = dict.fromkeys(["intent", "error"], text) | dict.fromkeys(
            ["slot_count", "confidence"], zeros
        )
        return inputs, outputs | {"ranked_intents": column, "ranked_confidences": tf.expand_dims(zeros, 1)}

    version = save(
        tmp_path_factory.mktemp("trained") / "my taxi" / "1",
        serving_default=lambda: signature("text"),
        parse_with_context=lambda: signature("text", *signatures.CONTEXT_INPUTS),
    )
    (version / MANIFEST).parent.mkdir()
    (version / MANIFEST).write_text(json.dumps({"format": 1, "phrases": ["a cab"]}))
    return version.parent


def assert_same(outputs, parses):
    """`outputs` holds each tensor as one flat list, with strings decoded."""
    width = len(outputs["slot_names"]) // len(parses)
    slots = list(
        zip(*(outputs[f"slot_{field}"] for field in ("names", "starts", "ends", "texts")), strict=True)
    )
    assert any(parse.slots for parse in parses)
    for row, parse in enumerate(parses):
        assert outputs["intent"][row] == (parse.intent or "")
        assert outputs["confidence"][row] == pytest.approx(parse.confidence, abs=1e-3)
        found = slots[row * width :][: outputs["slot_count"][row]]
        assert found == [(slot.slot, slot.start, slot.end, slot.text) for slot in parse.slots]


@pytest.mark.parametrize("name", MODELS)
def test_raw_stubs_get_the_slots_of_zoo_parse(stubs, expected, name):
    reply = stubs.predict({"text": [parse.text for parse in expected[name]]}, name=name)
    flat = {key: tf.make_ndarray(tensor).ravel().tolist() for key, tensor in reply.outputs.items()}
    text = {key: [v.decode() if isinstance(v, bytes) else v for v in values] for key, values in flat.items()}
    assert_same(text, expected[name])


@pytest.mark.skipif(not shutil.which("curl"), reason="needs curl")
@pytest.mark.parametrize("name", MODELS)
def test_curl_gets_the_slots_of_zoo_parse(stubs, expected, name):
    body = json.dumps({"instances": [parse.text for parse in expected[name]]})
    url = f"{stubs.server.rest_address}/v1/models/{name}:predict"
    rows = json.loads(subprocess.check_output(["curl", "-s", "--noproxy", "*", "-d", body, url]))[
        "predictions"
    ]
    columns = {
        key: [row[key] if isinstance(row[key], list) else [row[key]] for row in rows] for key in rows[0]
    }
    assert_same({key: [v for row in column for v in row] for key, column in columns.items()}, expected[name])


@pytest.mark.skipif(sys.platform != "linux", reason="the libraries are found by their Linux names")
def test_the_cpp_loader_runs_every_model_without_our_python(repository, expected):
    calls = []
    for name in MODELS:
        graph = read_graph(repository / name / "1")
        for options in ({}, {"top": 1}):
            key, inputs = signatures.encode([parse.text for parse in expected[name]], options)
            signature = graph.signature_def[key]
            feeds = {signature.inputs[key].name: [text.decode() for text in inputs[key]] for key in inputs}
            fetches = {key: output.name for key, output in signature.outputs.items()}
            calls.append({"folder": str(repository / name / "1"), "feeds": feeds, "fetches": fetches})
    libraries = [
        Path(tf.__file__).with_name("libtensorflow_cc.so.2"),
        *Path(tensorflow_text.__file__).parent.glob("python/ops/*.so"),
    ]
    job = json.dumps({"libraries": list(map(str, libraries)), "calls": calls})
    command = [sys.executable, "-I", "-S", Path(__file__).with_name("c_loader.py")]  # no site-packages
    answers = json.loads(subprocess.check_output(command, input=job, text=True))
    for call, outputs in zip(calls, answers, strict=True):
        assert_same(outputs, expected[Path(call["folder"]).parent.name])


def test_a_large_request_is_answered_in_pieces(stubs, expected):
    parses = [expected[MODELS[0]][-2]] * 70 + expected[MODELS[0]]
    reply = stubs.http(f"/v1/models/{MODELS[0]}:predict", {"inputs": [parse.text for parse in parses]}).json()
    assert reply["outputs"]["slot_count"] == [len(parse.slots) for parse in parses]
    assert stubs.http(f"/v1/models/{MODELS[0]}:predict", {"inputs": [""] * 10_001}).status == 400


def test_the_command_adds_versions_and_keeps_other_models(toy, tmp_path, line, capsys):
    repository = Repository(tmp_path / "repo")
    repository.register(line(repository.root / "other" / "7").parent.name)
    assert main(["export", str(toy), "--to", str(repository.root), "--label", "stable"]) == 0
    assert main(["export", str(toy / "1"), "--to", str(repository.root)]) == 0
    assert f"Published {repository.root / 'my taxi' / '2'}" in capsys.readouterr().out
    entries = repository.read_config().model_config_list.config
    assert [(entry.name, dict(entry.version_labels)) for entry in entries] == [
        ("other", {}),
        ("my taxi", {"stable": 1}),
    ]
    warmed = {request.model_spec.signature_name for request in read_warmup(repository.root / "my taxi" / "2")}
    assert warmed == {signatures.DEFAULT, signatures.WITH_CONTEXT}


def test_one_unservable_source_stops_them_all(toy, tmp_path, save):
    def folding():
        text = tf.compat.v1.placeholder(tf.string, [None])
        return {"text": text}, {"intent": tensorflow_text.case_fold_utf8(text)}

    bad = save(tmp_path / "bad" / "1", serving_default=folding)
    shutil.copytree((toy / "1" / MANIFEST).parent, (bad / MANIFEST).parent)
    with pytest.raises(ModelError, match="CaseFoldUTF8"):
        export([toy, bad], tmp_path / "repo")
    assert not list((tmp_path / "repo").iterdir())


def test_an_export_that_disagrees_with_its_source_is_not_published(toy, tmp_path):
    def write(folder):
        shutil.copytree(toy / "1", folder, dirs_exist_ok=True)
        return lambda texts, _: [zoo.Parse(text, "another intent", 1.0) for text in texts]

    with pytest.raises(ModelError, match="disagree"):
        exporting.publish_checked({"taxi": write}, Repository(tmp_path))
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("target", ["private", "private/key"])
def test_a_link_in_a_model_is_not_followed(toy, tmp_path, target):
    (tmp_path / "private").mkdir()
    (tmp_path / "private/key").write_text("secret")
    source = shutil.copytree(toy, tmp_path / "taxi")
    (source / "1/assets.extra/link").symlink_to(tmp_path / target)
    with pytest.raises(ModelError, match="link"):
        export(source, tmp_path / "repo")
    assert not (tmp_path / "repo").exists()


@pytest.mark.parametrize("phrases", [[], ["a private phrase"]])
def test_a_model_that_forgets_its_phrases_is_exported_without_any(toy, tmp_path, phrases):
    source = shutil.copytree(toy, tmp_path / "taxi")
    manifest = {"format": 1, "phrases": phrases, "settings": {"remember_phrases": False}}
    (source / "1" / MANIFEST).write_text(json.dumps(manifest))
    [version] = export(source, tmp_path / "repo")
    assert not any(b"private" in path.read_bytes() for path in version.rglob("*") if path.is_file())
    assert {len(request.inputs["text"].string_val) for request in read_warmup(version)} == {1, 4}


def test_a_bad_label_stops_the_export_before_it_publishes(toy, tmp_path):
    assert main(["export", str(toy), "--to", str(tmp_path), "--label", "a/b"]) == 1
    assert not list(tmp_path.iterdir())


def test_an_export_clears_the_abandoned_drafts_of_other_models(toy, tmp_path):
    (abandoned := tmp_path / "other" / ".draft-1.locked").mkdir(parents=True)
    export(toy, tmp_path)
    assert not abandoned.exists()


def test_wrong_sources_are_explained(toy, tmp_path, line):
    (tmp_path / "domain.yaml").write_text("intents: {}")
    (tmp_path / "cut.keras").write_bytes(b"PK\x03\x04 and no more")
    for sources, name, message in [
        (tmp_path / "missing", None, "does not exist"),
        (tmp_path / "domain.yaml", None, "not a model"),
        (tmp_path / "cut.keras", None, "cut.keras"),
        (line(tmp_path / "line" / "1"), None, "not a zoo model"),
        ([toy, toy], None, "Two sources"),
        (toy, "../up", "cannot be a name"),
    ]:
        with pytest.raises(ModelError, match=message):
            export(sources, tmp_path / "repo", name=name)
    assert not list((tmp_path / "repo").glob("*"))
