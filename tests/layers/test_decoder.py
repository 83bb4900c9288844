import keras
import numpy as np
import pytest
from scipy.special import expit, softmax

from zoo.layers.decoder import AttentionDecoder, AttentionLSTMCell, EncoderAttention

random = np.random.default_rng(0)
X, A = np.float32(random.normal(size=(2, 2, 5, 6)))
PRESENT = np.arange(5) < np.array([[5], [3]])


def equations(cell, x, a, candidate):
    """Equations 1 to 6 of the paper, for one utterance."""
    W, U, V, b = (np.split(weight.numpy(), 4, -1) for weight in (cell.W, cell.U, cell.V, cell.b))
    h = c = np.zeros(cell.units)
    for x_t, a_t in zip(x, a, strict=True):
        f, i, o, e = (x_t @ W[gate] + h @ U[gate] + a_t @ V[gate] + b[gate] for gate in range(4))
        c = expit(f) * c + expit(i) * candidate(e)
        h = expit(o) * np.tanh(c)
        yield h


@pytest.mark.parametrize(("name", "candidate"), [("tanh", np.tanh), ("sigmoid", expit)])
def test_the_decoder_follows_the_equations(name, candidate):
    decoder = AttentionDecoder(4, name)
    decoder(X, A, PRESENT)
    decoder.set_weights([random.normal(size=weight.shape) for weight in decoder.weights])
    expected = np.array([list(equations(decoder.cell, x, a, candidate)) for x, a in zip(X, A, strict=True)])
    np.testing.assert_allclose(decoder(X, A, PRESENT), expected * PRESENT[..., None], atol=1e-5)


def test_the_cell_works_in_a_keras_rnn():
    cell = AttentionLSTMCell(4)
    outputs = keras.layers.RNN(cell, return_sequences=True)(np.concatenate([X, A], -1))
    np.testing.assert_allclose(outputs[0], list(equations(cell, X[0], A[0], np.tanh)), atol=1e-5)


def test_attention_is_a_weighted_mean_of_the_words_present():
    layer = EncoderAttention(4)
    result, states = layer(X, PRESENT)[1, :3], X[1, :3]
    weights = softmax((states @ layer.query.numpy()) @ (states @ layer.key.numpy()).T / 2, axis=1)
    np.testing.assert_allclose(result, weights @ states, atol=1e-5)


def test_causal_attention_reads_only_earlier_words():
    states, present = np.float32(np.random.default_rng(0).normal(size=(1, 4, 3))), np.ones((1, 4), bool)
    layer = EncoderAttention(2, causal=True)
    attended = layer(states, present)[0]
    np.testing.assert_allclose(attended[:2], [np.zeros(3), states[0, 0]], atol=1e-6)
    np.testing.assert_allclose(layer(states[:, :3], present[:, :3])[0], attended[:3], atol=1e-6)
