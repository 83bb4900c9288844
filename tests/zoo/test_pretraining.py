import gzip
import json
import os
import socket
import subprocess
import sys
from tempfile import TemporaryFile

import numpy as np
import pytest

import zoo
from zoo.cli import main
from zoo.core.errors import DomainError, ModelError
from zoo.models.shared.registry import find_entry
from zoo.pretrained.trunk import Trunk
from zoo.pretrained.weight_files import read_arrays, write_arrays
from zoo.training.pretraining.corpus import Corpus
from zoo.training.pretraining.resuming import CHECKPOINT


def row(domain, intent, text, slot=None):
    slots = [{"slot": slot, "start": text.rindex(" ") + 1, "end": len(text)}] if slot else []
    return {"text": text, "intent": intent, "slots": slots, "domain": domain}


ROWS = [
    *(row("trips", "fly", f"book a flight to {city}", "city") for city in ("Oslo", "Rome", "Paris")),
    row("trips", None, "from Pune", "city"),
    *(row("cafe", "order", f"make me a {drink}", "drink") for drink in ("latte", "coffee", "espresso")),
    *(row("phone", "call", f"please call {name}", "name") for name in ("Mia", "Tom")),
]
LINES = "".join(f"{json.dumps(row)}\n" for row in ROWS)


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    folder = tmp_path_factory.mktemp("source")
    (folder / "rows.jsonl.gz").write_bytes(gzip.compress(LINES.encode()))
    return folder


@pytest.fixture(scope="module")
def small(tiny_encoder):
    return {"vectors": str(tiny_encoder), "units": 8, "embedding_width": 4, "batch_size": 8, "steps": 20}


@pytest.fixture(scope="module")
def trunk(source, small, tmp_path_factory):
    return zoo.pretrain(source, tmp_path_factory.mktemp("trunk"), learning_rate=0.05, **small)


def test_a_stopped_run_resumes_to_the_same_weights(source, small, trunk, tmp_path):
    losses = {}

    def stop_at_13(step, loss):
        losses[step] = loss
        if step == 13:
            raise KeyboardInterrupt

    options = {"checkpoint_every": 5, "learning_rate": 0.05, **small}
    with pytest.raises(KeyboardInterrupt):
        zoo.pretrain(source, tmp_path, after_step=stop_at_13, **options)
    assert losses[13] < losses[1] / 2
    with pytest.raises(ModelError, match="comes from other sources, settings"):
        zoo.pretrain(source, tmp_path, seed=1, **options)
    steps = []
    zoo.pretrain(source, tmp_path, after_step=lambda step, _: steps.append(step), **options)
    assert steps == list(range(11, 21))
    assert not (tmp_path / CHECKPOINT).exists()
    for name, array in Trunk.load(trunk).arrays.items():
        np.testing.assert_allclose(Trunk.load(tmp_path).arrays[name], array, atol=2e-3)


def test_a_finished_trunk_is_never_overwritten(source, small, trunk):
    before = (trunk / Trunk.FILE).stat().st_mtime_ns
    zoo.pretrain(source, trunk, learning_rate=0.05, **small)
    with pytest.raises(ModelError, match="another --out"):
        zoo.pretrain(source, trunk, **small)
    assert (trunk / Trunk.FILE).stat().st_mtime_ns == before


def test_two_workers_reach_the_weights_of_one(source, small, tmp_path):
    settings = small | {"dropout": 0.0, "word_dropout": 0.0, "learning_rate": 0.02}
    with socket.create_server(("127.0.0.1", 0)) as first, socket.create_server(("127.0.0.1", 0)) as second:
        cluster = {"worker": [f"127.0.0.1:{server.getsockname()[1]}" for server in (first, second)]}
    command = [
        sys.executable,
        "-m",
        "zoo",
        "pretrain",
        source,
        "--out",
        tmp_path / "two",
        "--checkpoint-every=5",
    ]
    command += [f"--set={name}={value}" for name, value in settings.items()]
    configs = [json.dumps({"cluster": cluster, "task": {"type": "worker", "index": n}}) for n in range(2)]
    direct = {"no_proxy": "127.0.0.1", "CUDA_VISIBLE_DEVICES": ""}
    workers = [
        subprocess.Popen(command, env=os.environ | direct | {"TF_CONFIG": config}) for config in configs
    ]
    try:
        alone = Trunk.load(zoo.pretrain(source, tmp_path / "one", **settings))
        assert [worker.wait(180) for worker in workers] == [0, 0]
    finally:
        for worker in workers:
            worker.kill()
    for name, array in Trunk.load(tmp_path / "two").arrays.items():
        # Not equal, because each worker clips its own gradient before they are summed.
        np.testing.assert_allclose(array, alone.arrays[name], atol=0.025)


def test_a_trunk_is_fine_tuned_with_its_own_sizes_and_vectors(trunk, domain):
    model, stored = zoo.build("multitask_bilstm", domain, pretrained=trunk), Trunk.load(trunk)
    assert model.get_layer("shared").units == 8
    assert (model.featurizer.vectors.table.numpy() == stored.arrays["vectors"]).all()
    assert stored.domains == {"trips": 4, "cafe": 3, "phone": 2}


def test_a_domain_is_nearest_to_the_source_like_it(trunk, tmp_path, capsys):
    (tmp_path / "domain.yaml").write_text(
        "intents:\n  brew: |\n    make me a cappuccino\n    make a coffee\n"
    )
    main(["similarity", str(tmp_path / "domain.yaml"), "--trunk", str(trunk), "--json"])
    similarities = json.loads(capsys.readouterr().out)
    assert next(iter(similarities)) == "cafe"
    assert similarities["cafe"] > 0.5 > similarities["trips"]


def test_a_newer_or_damaged_trunk_is_refused(trunk, tmp_path):
    with pytest.raises(ModelError, match=r"has no trunk\.safetensors"):
        Trunk.load(tmp_path)
    arrays, facts = read_arrays(trunk / Trunk.FILE)
    write_arrays(tmp_path / Trunk.FILE, arrays, facts | {"format": 2})
    with pytest.raises(ModelError, match="Upgrade"):
        Trunk.load(tmp_path)
    (tmp_path / Trunk.FILE).write_bytes((trunk / Trunk.FILE).read_bytes()[:-10])
    with pytest.raises(ModelError, match="damaged"):
        Trunk.load(tmp_path)


def read(*sources):
    with TemporaryFile() as spool:
        corpus = Corpus(sources, spool)
        return corpus, [sample for sample, _ in corpus.samples(range(len(corpus)))]


def test_an_unlabelled_utterance_teaches_only_its_slots(source):
    _, samples = read(source)
    assert [sample.phrase.text for sample in samples if sample.is_reply] == ["from Pune"]


def test_a_file_from_windows_gives_the_same_corpus(source, tmp_path):
    (tmp_path / "ROWS.JSONL").write_text(f"{LINES}\n", "utf-8-sig", newline="\r\n")
    assert read(tmp_path / "ROWS.JSONL")[0].digest == read(source)[0].digest


def test_any_domain_can_be_a_source(source, domain):
    corpus, samples = read(source, domain)
    assert list(corpus.rows) == ["trips", "cafe", "phone", domain.name]
    assert not any("{" in sample.phrase.text for sample in samples)


def test_a_folder_gives_every_source_in_it_but_no_test_set(tmp_path):
    (tmp_path / "rows.jsonl").write_text(LINES)
    (tmp_path / "lamp.yaml").write_text("intents:\n  brighten: |\n    lights on\n")
    (tmp_path / "test.jsonl").write_text(json.dumps(row("held out", "a", "b")))
    (tmp_path / "README.md").write_text("Our sources.")
    assert list(read(tmp_path)[0].rows) == ["lamp", "trips", "cafe", "phone"]


def test_small_domains_are_drawn_by_the_square_root_of_their_size(tmp_path):
    (tmp_path / "rows.jsonl").write_text(f"{json.dumps(ROWS[0])}\n" * 81 + json.dumps(ROWS[-1]))
    corpus, _ = read(tmp_path / "rows.jsonl")
    drawn = corpus.draw(
        10_000, find_entry("multitask_bilstm").pretraining.shares(corpus), np.random.default_rng(0)
    )
    assert np.mean(drawn == 81) == pytest.approx(0.1, abs=0.01)


@pytest.mark.parametrize(
    "line",
    [
        b"{",
        b"[]",
        b"\xff",
        b'{"text": 1, "intent": "a"}',
        b'{"text": "hi"}',
        b'{"text": "hi", "intent": "a", "slots": [{"slot": "s", "start": 0, "end": 3}]}',
    ],
)
def test_a_bad_row_is_named_with_its_line(tmp_path, line):
    (tmp_path / "rows.jsonl").write_bytes(LINES.encode() + line)
    with pytest.raises(DomainError, match=r"rows\.jsonl, line 10: .*A row looks like"):
        read(tmp_path)


def test_a_run_has_the_identity_that_release_0_1_0_gave_it_and_so_resumes(tmp_path):
    trip = {"text": "to Oslo", "intent": "go", "slots": [{"slot": "to", "start": 3, "end": 7}]}
    (tmp_path / "trips.jsonl").write_text(json.dumps(trip))
    out = zoo.pretrain(tmp_path / "trips.jsonl", tmp_path / "out", steps=1, batch_size=2, units=4)
    assert Trunk.load(out).identity == "ee457ec63d04dceb182684c61ba0b7705f0fae58bed66000cc5e6231acb72a1c"
