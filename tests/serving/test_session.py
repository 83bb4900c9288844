import shutil

import pytest
import tensorflow as tf

from zoo.core.errors import ModelError
from zoo.serving.session import Session

v1 = tf.compat.v1


def test_a_tf2_model_gets_its_variables_and_vocabulary(tmp_path):
    (tmp_path / "words.txt").write_text("a\nb\n")
    module = tf.Module()
    module.scale = tf.Variable(10, dtype=tf.int64)
    words = tf.lookup.TextFileInitializer(str(tmp_path / "words.txt"), tf.string, -2, tf.int64, -1)
    module.table = tf.lookup.StaticHashTable(words, -1)
    lookup = tf.function(lambda word: {"id": module.table.lookup(word) * module.scale, "word": word})
    tf.saved_model.save(
        module, tmp_path / "1", lookup.get_concrete_function(tf.TensorSpec([None], tf.string))
    )
    (tmp_path / "words.txt").unlink()
    with Session(tmp_path / "1") as session:
        assert session.run("serving_default", {"word": [b"b", b"z"]})["id"].tolist() == [10, -10]
        [(name, echoed)] = session.run("serving_default", {"word": [b"nul\0"]}, ["word"]).items()
        assert (name, echoed.tolist()) == ("word", [b"nul\0"])


def test_a_graph_in_memory():
    with tf.Graph().as_default() as graph:
        x = v1.placeholder(tf.int32, [None])
        y = x + 1
        signature = v1.saved_model.predict_signature_def({"x": x}, {"y": y, "same": y})
    outputs = Session.from_graph(graph, {"add": signature}).run("add", {"x": [1]})
    assert {name: array.tolist() for name, array in outputs.items()} == {"y": [2], "same": [2]}


@pytest.mark.parametrize(
    "damage",
    [
        lambda folder: (folder / "saved_model.pb").write_bytes(b"not a graph"),
        lambda folder: (folder / "saved_model.pb").write_bytes(b""),
        lambda folder: (folder / "saved_model.pb").unlink(),
        lambda folder: next(folder.glob("variables/*.data*")).write_bytes(b"xxxx"),
        lambda folder: shutil.rmtree(folder / "variables"),
    ],
)
def test_a_damaged_model_is_explained(tmp_path, line, damage):
    damage(line(tmp_path / "1"))
    with pytest.raises(ModelError, match=r"(?s)/1.*again"):
        Session(tmp_path / "1")


@pytest.mark.parametrize("at_load", [False, True])
@pytest.mark.parametrize(
    ("op", "effect"),
    [
        ("WriteFile", lambda path: tf.io.write_file(path, "x")),
        ("WriteFile", lambda path: tf.function(lambda: (tf.io.write_file(path, "x"), 1)[1])()),
        ("ReadFile", tf.io.read_file),
        ("PrintV2", lambda path: tf.print("x", output_stream=f"file://{path}")),
        ("PyFunc", lambda path: tf.numpy_function(lambda: True, [], tf.bool)),
    ],
)
def test_a_model_that_reaches_outside_is_not_loaded(tmp_path, save, op, effect, at_load):
    def build():
        x = v1.placeholder(tf.float32, [None])
        outside = tf.group(effect(str(tmp_path / "mark")))
        if at_load:
            v1.add_to_collection(v1.GraphKeys.TABLE_INITIALIZERS, outside)
        with tf.control_dependencies([] if at_load else [outside]):
            return {"x": x}, {"y": tf.identity(x)}

    with pytest.raises(ModelError, match=op):
        Session(save(tmp_path / "1", serving_default=build))
    assert not (tmp_path / "mark").exists()
