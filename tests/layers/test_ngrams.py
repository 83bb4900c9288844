import numpy as np
from gensim.models.fasttext import compute_ngrams
from hypothesis import given, settings
from hypothesis import strategies as st

from zoo.layers.lookup import fingerprint
from zoo.layers.ngrams import SparseFeatures, SparseLinear, character_ngrams, feature_keys
from zoo.layers.words import split_words, strings


def context(*texts):
    return feature_keys(split_words(strings(texts)))["context"].numpy()


@settings(max_examples=30)
@given(st.text("abé語𝒜", max_size=9))
def test_ngrams_are_fasttexts(word):
    found = character_ngrams(strings([word]), (2, 3, 4), 12).numpy()[0]
    assert sorted(found[found != 0]) == sorted(fingerprint(strings(compute_ngrams(word, 2, 4))).numpy())


def test_a_word_sees_two_words_on_each_side():
    same, near, far = context("a b c d e", "a b x d e", "a b c x e")[:, 0]
    assert (same == far).all()
    assert (same != near).sum() == 1


def test_shapes_and_affixes_are_shared_between_words():
    oslo, rome, lower, going, doing = context("Oslo", "Rome", "rome", "going", "doing")[:, 0]
    assert (rome != lower).sum() == 1  # the shape
    assert (oslo != rome).sum() == 5  # the word and its four affixes
    assert (going != doing).sum() == 3  # the word and its two prefixes


def test_features_do_not_depend_on_padding():
    padded = context("fly home", "a much longer sentence")[0]
    assert (padded[:2] == context("fly home")[0]).all()
    assert not padded[2:].any()


def test_unknown_features_are_zero():
    keys = feature_keys(split_words(strings(["fly home"])))
    layer = SparseFeatures({kind: part.numpy().ravel().tolist() for kind, part in keys.items()})
    assert layer(split_words(strings(["fly away"])))["terms"].numpy().tolist() == [[[1, 2], [0, 0]]]


def test_linear_sums_weights_and_penalises_them():
    layer = SparseLinear(2, 1, l1=0.1, l2=0.01)
    layer.set_weights([np.float32([[0], [1], [-10]])])
    assert layer(np.int32([[[1, 2], [1, 0]]])).numpy().ravel().tolist() == [-9, 1]
    np.testing.assert_allclose(sum(layer.losses), 0.1 * 11 + 0.01 * 101, 1e-6)


def test_idf_values_are_scaled_to_length_one():
    layer = SparseLinear(2, 1, idf=[3.0, 4.0])
    layer.set_weights([np.float32([[100], [1], [10]])])
    np.testing.assert_allclose(layer(np.int32([[[1, 0], [2, 0]], [[0, 0], [0, 0]]])), [[0.6 + 8], [0]], 1e-6)
