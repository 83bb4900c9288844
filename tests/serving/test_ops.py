import pytest
import tensorflow as tf
import tensorflow_text as text

from zoo.core.errors import ModelError
from zoo.serving.ops import check_servable, read_graph


def check(folder, compute):
    """A TF2 export, so that every op is in the function library."""
    function = tf.function(lambda words: {"out": compute(words)})
    tf.saved_model.save(tf.Module(), folder, function.get_concrete_function(tf.TensorSpec([None], tf.string)))
    check_servable(read_graph(folder), "model")


def cudnn(words):
    x = tf.zeros([1, tf.size(words), 1])
    return tf.raw_ops.CudnnRNN(input=x, input_h=x, input_c=x, params=tf.zeros([16])).output[0]


def test_ops_of_the_stock_server_pass(tmp_path):
    check(tmp_path, lambda words: text.regex_split(words, " ").to_tensor()[:, :3] + tf.expand_dims(words, 1))


@pytest.mark.parametrize(
    ("compute", "message"),
    [
        (text.case_fold_utf8, "CaseFoldUTF8 is missing"),
        (lambda words: text.utf8_binarize(words), "Utf8Binarize is missing"),
        (lambda words: tf.function(tf.square, jit_compile=True)(tf.strings.length(words)), "XLA"),
        (cudnn, "use_cudnn=False"),
        (lambda words: tf.py_function(lambda x: x, [words], tf.string), "calls Python"),
        (tf.strings.split, "ragged"),
        (tf.size, r"\[batch, \.\.\.\]"),
        (lambda words: tf.constant(["a", "list", "of", "labels"]), r"\[batch, \.\.\.\]"),
    ],
)
def test_what_the_stock_server_cannot_run_is_refused(tmp_path, compute, message):
    with pytest.raises(ModelError, match=message):
        check(tmp_path, compute)
