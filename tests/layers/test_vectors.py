import numpy as np

from zoo.layers.pieces import WordPieces
from zoo.layers.vectors import NumberedWords, PieceVectors, UnknownWord, WordDropout, WordVectors
from zoo.layers.words import split_words, strings


def look_up(layer, *texts):
    layer.table.assign(np.arange(layer.rows, dtype="float16")[:, None])
    return layer(split_words(strings(texts)))["vectors"].numpy()[..., 0]


def test_a_word_joins_its_own_pieces():
    layer = PieceVectors(WordPieces(["[UNK]", "[CLS]", "[SEP]", "fly", "##ing", "home"]), 6, 1)
    expected = [[7 / 2**0.5, 5, 7 / 2**0.5], [0, 3, 0], [0, 0, 0]]
    np.testing.assert_allclose(look_up(layer, "Flying home flying", "xyz fly", ""), expected, 1e-6)


def test_a_word_is_found_as_written_before_it_is_folded():
    layer = WordVectors(["schon", "schön", "Oslo"], 1)
    assert look_up(layer, "schön SCHÖN oslo Rome", "Oslo").tolist() == [[2, 1, 3, 0], [3, 0, 0, 0]]


def test_an_unknown_word_is_the_mean_of_its_known_subwords():
    layer = WordVectors(["fly"], 1, ["<fl", "ing>", "zzz"])
    assert look_up(layer, "fly flying going car", "fly").tolist() == [[1, 2.5, 3, 0], [1, 0, 0, 0]]


def test_words_are_numbered_from_one():
    layer = NumberedWords(WordVectors(["fly"], 1), ["to", "zurich"])
    assert layer(split_words(strings(["fly to Zürich"])))["ids"].numpy().tolist() == [[0, 1, 2]]


def test_word_dropout_hides_whole_words_and_only_in_training():
    layer, ones = WordDropout(0.25), np.ones((40, 50, 3), "float32")
    dropped = layer(ones, training=True).numpy()
    assert set(dropped.sum(-1).ravel()) == {0, 3}
    assert abs(dropped.mean() - 0.75) < 0.05
    assert layer(ones).numpy().all()


def test_the_unknown_row_replaces_only_zero_vectors():
    layer = UnknownWord()
    result = layer(np.float32([[[0, 0], [0, 1]]])).numpy()
    assert result.tolist() == [[layer.row.numpy().tolist(), [0, 1]]]
    assert layer.row.numpy().all()
