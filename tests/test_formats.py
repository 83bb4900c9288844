"""Files that earlier releases wrote still open, and give the answers that they gave then.

Each `formats/RELEASE.tar.xz` was written by that release: tests/domain.yaml; for each model a small
trained folder and a `.keras` file; a bundle; the encoder; and `parses.json`. See scripts/format_fixture.py.
"""

import json
import shutil
import tarfile
from pathlib import Path

import pytest

import zoo


@pytest.fixture(
    scope="module", params=sorted(Path(__file__).with_name("formats").iterdir()), ids=lambda path: path.name
)
def release(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp("release")
    with tarfile.open(request.param) as archive:
        archive.extractall(folder, filter="data")
    return folder


def assert_answers(parser, release, name, **options):
    recorded = json.loads((release / "parses.json").read_bytes())[name]
    assert any(row["slots"] for row in recorded)
    for row, parse in zip(
        recorded, parser.parse_batch([row["text"] for row in recorded], **options), strict=True
    ):
        assert (parse.intent, [[s.slot, s.start, s.end] for s in parse.slots]) == (
            row["intent"],
            row["slots"],
        )
        assert parse.confidence == pytest.approx(row["confidence"], abs=2e-3)


@pytest.mark.parametrize("name", zoo.list_models())
def test_a_trained_folder_answers_as_it_did(release, name):
    assert_answers(zoo.load(release / name), release, name)


@pytest.mark.parametrize("name", zoo.list_models())
def test_a_keras_file_answers_as_it_did_and_can_train_further(release, name):
    model = zoo.load_keras(release / f"{name}.keras")
    assert_answers(zoo.Parser.from_model(model), release, name)
    assert next(iter(zoo.dataset(model, release / "domain.yaml")))


def test_a_bundle_answers_as_it_did(release):
    assert_answers(zoo.load(release / "bundle"), release, "transformer_crf", domain="transformer_crf")


def test_old_models_make_a_new_bundle(release, tmp_path):
    shutil.copytree(release / "transformer_crf", tmp_path / "twin")
    bundle = zoo.serving.export_bundle(
        [tmp_path / "twin", release / "transformer_crf"], tmp_path / "repository"
    )
    assert_answers(zoo.load(bundle), release, "transformer_crf", domain="transformer_crf")


def test_an_old_model_is_kept_from_a_new_one_whose_encoder_reads_other_pieces(release, domain, tmp_path):
    if zoo.load(release / "transformer_crf").manifest["format"] > 1:
        pytest.skip("this release reads the same pieces")
    zoo.build(domain=domain, encoder=release / "encoder", units=4).export(tmp_path / "new/1")
    with pytest.raises(zoo.ZooError, match="same release"):
        zoo.serving.export_bundle([tmp_path / "new", release / "transformer_crf"], tmp_path / "repository")


def test_a_domain_file_is_read_whole(release):
    domain = zoo.load_domain(release / "domain.yaml")
    assert [len(intent.phrases) for intent in domain.intents.values()] == [6, 5, 4]
    assert domain.types["city"].values[-1] == ("New York", ("NYC", "the big apple"), "JFK")
    assert domain.types["size"].closed
