import keras
import numpy as np
import pytest
import tensorflow as tf

from zoo.layers.lstm import BiLSTM


@pytest.mark.filterwarnings("ignore:.*does not support masking")
@pytest.mark.parametrize("width", [4, 5])
def test_states_and_gradients_are_those_of_keras(width):
    x = tf.constant(np.random.default_rng(0).normal(size=(3, 6, width)), tf.float32)
    present = tf.sequence_mask([6, 1, 3])
    ours, theirs = BiLSTM(4), keras.layers.Bidirectional(keras.layers.LSTM(4, return_sequences=True))
    ours(x, present)
    theirs.build(x.shape)
    for lstm, kernel, bias in zip(
        (theirs.forward_layer, theirs.backward_layer), ours.kernels, ours.biases, strict=True
    ):
        lstm.set_weights([kernel[:width], kernel[width:], bias])

    with tf.GradientTape(persistent=True) as tape:
        tape.watch(x)
        got, wanted = ours(x, present, training=True), theirs(x, mask=present)
        losses = tf.reduce_sum(tf.sin(3 * got)), tf.reduce_sum(tf.sin(3 * wanted))
    np.testing.assert_allclose(got, wanted, atol=1e-5)
    d_x, d_kernel, d_bias = tape.gradient(losses[0], [x, ours.kernels[1], ours.biases[1]])
    expected = tape.gradient(losses[1], [x, *theirs.backward_layer.weights])
    np.testing.assert_allclose(d_x, expected[0], atol=1e-4)
    np.testing.assert_allclose(d_kernel, np.concatenate(expected[1:3]), atol=1e-4)
    np.testing.assert_allclose(d_bias, expected[3], atol=1e-4)
