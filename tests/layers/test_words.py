import pytest
import tensorflow as tf
from hypothesis import given
from hypothesis import strategies as st

from zoo.core.parse import MAX_CHARACTERS, MAX_WORDS
from zoo.layers.words import code_point_spans, in_batches, split_words, strings


def words(text, form="raw"):
    split = split_words(strings([text]))
    return [word.decode() for word in split[form].numpy()[split["present"].numpy()]]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Mia's list", ["Mia", "'", "s", "list"]),
        ("wait 12min.", ["wait", "12", "min", "."]),
        ("C++\tand\u00a0C#", ["C", "+", "+", "and", "C", "#"]),
        ("दिल्ली का मौसम", ["दिल्ली", "का", "मौसम"]),
        ("去北京ok", ["去", "北", "京", "ok"]),
        ("コーヒーを", ["コ", "ー", "ヒ", "ー", "を"]),
        ("cafe\u0301 \u200eau", ["cafe\u0301", "au"]),
        (" \r\n", []),
    ],
)
def test_words(text, expected):
    assert words(text) == expected


def test_folding_ignores_case_accents_and_curly_apostrophes():
    assert words("CAFÉ cafe\u0301 it’s", "folded") == ["cafe", "cafe", "it", "'", "s"]


@given(st.text(max_size=40))
def test_offsets_point_into_the_original(text):
    split = split_words(strings([text]))
    present = split["present"].numpy()
    starts, ends = (
        offsets.numpy()[present]
        for offsets in code_point_spans(split["text"][:, None], split["starts"], split["ends"])
    )
    assert [text[start:end] for start, end in zip(starts, ends, strict=True)] == words(text)


@given(st.binary(max_size=30))
def test_any_bytes_give_valid_utf8(data):
    assert split_words(tf.constant([data]))["text"].numpy()[0].decode() == data.decode(errors="replace")


@pytest.mark.parametrize(("unit", "limit"), [("é", MAX_CHARACTERS), ("北", MAX_WORDS)])
def test_text_past_a_limit_is_flagged_and_not_cut(unit, limit):
    split = split_words(strings([unit * limit, unit * (limit + 1), unit * 100_000]))
    assert split["too_long"].numpy().tolist() == [False, True, True]
    assert split["present"].numpy().any(1).tolist() == [True, False, False]


def test_long_texts_come_in_smaller_batches():
    texts = ["a " * 160] * 3 + ["a"] * 9
    batches = [rows.tolist() for rows, _ in in_batches(texts, 8)]
    assert batches == [list(range(3, 11)), [11, 0], [1, 2]]
