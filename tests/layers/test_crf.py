from itertools import pairwise, product

import numpy as np
import pytest
import tensorflow as tf
from scipy.special import logsumexp

from zoo.layers.crf import CRF


def is_valid(path):
    return all(tag % 2 or not tag or before in (tag - 1, tag) for before, tag in pairwise((0, *path)))


@pytest.mark.parametrize("length", [1, 2, 4])
def test_decoding_and_likelihood_agree_with_trying_every_path(length):
    random = np.random.default_rng(length)
    scores, transitions = np.float32(random.normal(0, 2, (4, 5))), np.float32(random.normal(0, 1, (5, 5)))
    crf = CRF(2)
    crf.set_weights([transitions])
    totals = {
        path: scores[range(length), path].sum() + sum(transitions[pair] for pair in pairwise(path))
        for path in product(range(5), repeat=length)
        if is_valid(path)
    }
    best = max(totals, key=totals.get)
    present, padded = tf.sequence_mask([length], 4), [[*best, *[0] * (4 - length)]]

    assert crf(scores[None], present).numpy().tolist() == padded
    shares = {path: np.exp(total - logsumexp(list(totals.values()))) for path, total in totals.items()}
    marginals = sum(share * np.eye(5)[list(path)] for path, share in shares.items())
    np.testing.assert_allclose(
        crf.marginals(tf.constant(scores[None]), present)[0, :length], marginals, atol=1e-4
    )
    loss = crf.negative_log_likelihood(tf.constant(scores[None]), tf.constant(padded), present)
    assert loss.numpy()[0] == pytest.approx(logsumexp(list(totals.values())) - totals[best], abs=1e-4)
