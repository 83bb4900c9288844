import subprocess
import sys

import keras
import pytest

import zoo


@pytest.mark.parametrize("imports", ["keras, zoo", "zoo, keras"])
def test_keras_alone_opens_a_model_once_zoo_is_imported(trained, imports):
    script = f"import sys, {imports}; print(keras.saving.load_model(sys.argv[1]).name)"
    path = trained("crf_maxent").with_suffix(".keras")
    assert subprocess.check_output([sys.executable, "-c", script, path], text=True) == "crf_maxent\n"


def test_dir_lists_the_public_names_and_each_loads():
    assert {"build", "layers", "register_model", "train"} <= set(dir(zoo))
    assert all(getattr(zoo, name) for name in dir(zoo))


def test_a_model_that_must_not_remember_its_phrases_writes_none(domain, tmp_path):
    zoo.train(domain, "crf_maxent", out=tmp_path, remember_phrases=False, steps=1, samples=1)
    written = b"".join(path.read_bytes() for path in tmp_path.rglob("*") if path.is_file())
    assert b"book_flight" in written
    for phrase in domain.phrases():
        wording = phrase.text.partition("{")[0]
        assert " " not in wording.strip() or wording.encode() not in written


def test_other_files_are_explained(tmp_path):
    path = tmp_path / "model.keras"
    keras.Sequential([keras.Input((1,)), keras.layers.Dense(1)]).save(path)
    with pytest.raises(zoo.ZooError, match=r"Make the model with zoo\.build"):
        zoo.load_keras(path)
    path.write_bytes(path.read_bytes()[:100])
    with pytest.raises(zoo.ZooError, match="not a readable"):
        zoo.load_keras(path)
