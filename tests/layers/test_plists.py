import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from zoo.layers.plists import AddPlistStates, PlistEmbedding, PlistTokens, SecondSequence


def test_the_embedding_is_each_lists_vector_side_by_side():
    layer = PlistEmbedding(4)
    result = layer(np.int32([[[1, 0, 2], [0, 0, 0]]])).numpy()
    table = layer.table.numpy()
    np.testing.assert_allclose(result[0, 0], [*table[0, 0], 0, 0, 0, 0, *table[2, 1]])
    assert not result[0, 1].any()


def test_tokens_follow_the_vocabulary_and_an_unseen_combination_gets_its_first_tag():
    tags = [[0, 0, 0], [1, 0, 0], [2, 0, 0], [0, 0, 2], [1, 1, 0], [0, 2, 1], [0, 1, 1]]
    tokens = PlistTokens(100, [[1, 1, 0], [0, 2, 1]])(np.int32([tags]))
    assert tokens.numpy().tolist() == [[100, 101, 102, 106, 107, 108, 103]]
    assert PlistTokens(5)(np.int32([[[0], [2]]])).numpy().tolist() == [[5, 7]]


@settings(max_examples=25)
@given(st.lists(st.tuples(st.integers(2, 6), st.integers(0, 4)), min_size=1, max_size=3))
def test_the_second_sequence_follows_each_rows_own_pieces(sizes):
    piece_present, present = (np.arange(6) < np.array(counts)[:, None] for counts in zip(*sizes, strict=True))
    numbers = np.tile(np.arange(6, dtype="int32"), (len(sizes), 1))
    joined = SecondSequence(99)(numbers + 10, piece_present, numbers + 50, present)
    for row, (pieces, words) in enumerate(sizes):
        ids, segments = (
            joined[name][row][joined["present"][row]].numpy().tolist() for name in ("ids", "segments")
        )
        assert ids == [*range(10, 10 + pieces), *range(50, 50 + words), 99]
        assert segments == [0] * pieces + [1] * (words + 1)


def test_a_word_is_its_first_piece_plus_its_token():
    states = np.float32(2.0 ** np.arange(8))[None, :, None]  # [CLS] a ##a b [SEP] tag tag [SEP]
    added = AddPlistStates()(states, np.int32([[1, 3, 0]]), np.arange(6)[None] < 5, np.arange(3)[None] < 2)
    assert added.numpy().ravel().tolist() == [2 + 32, 8 + 64, 0]
