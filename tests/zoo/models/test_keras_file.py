import subprocess
import sys

import keras
import pytest

import zoo


def test_keras_alone_opens_a_model_once_zoo_is_imported(trained):
    script = "import sys, keras, zoo; print(keras.saving.load_model(sys.argv[1]).name)"
    path = trained("crf_maxent").with_suffix(".keras")
    assert subprocess.check_output([sys.executable, "-c", script, path], text=True) == "crf_maxent\n"


def test_other_files_are_explained(tmp_path):
    path = tmp_path / "model.keras"
    keras.Sequential([keras.Input((1,)), keras.layers.Dense(1)]).save(path)
    with pytest.raises(zoo.ZooError, match=r"Make the model with zoo\.build"):
        zoo.load_keras(path)
    path.write_bytes(path.read_bytes()[:100])
    with pytest.raises(zoo.ZooError, match="not a readable"):
        zoo.load_keras(path)
