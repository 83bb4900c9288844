import re
import sys
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from zoo.layers import context as limits
from zoo.layers.context import RequestContext
from zoo.layers.lists import ListMatcher
from zoo.layers.words import split_words, strings

LONG = " ".join("a" * 250)


def context(values, lists=2, intents=None):
    layer = RequestContext(["go", "stop"], ["to"], [f"t{n}" for n in range(lists)], [1])
    blank = [""] * len(values)
    return layer(
        {"values": strings(values), "intents": strings(intents or blank), "expected_slot": strings(blank)}
    )


def tags(texts, values, lists=2):
    return ListMatcher([[]] * lists)(split_words(strings(texts)), extra=context(values, lists)).numpy()


def test_values_reach_only_their_own_rows_and_lists():
    found = tags(["new york"] * 4, ["t0\tNew York", "", "to\tyork", "t0\tNew York"])
    assert found[..., 0].tolist() == [[1, 2], [0, 0], [0, 0], [1, 2]]
    assert found[..., 1].tolist() == [[0, 0], [0, 0], [0, 1], [0, 0]]


phrases = st.lists(st.sampled_from("abc"), min_size=1, max_size=4).map(" ".join)


@settings(max_examples=20)
@given(st.lists(phrases, min_size=1, max_size=3).map(" ".join), st.lists(phrases, max_size=6))
def test_requested_values_match_as_listed_ones_do(text, values):
    listed = ListMatcher([values, []])(split_words(strings([text]))).numpy()
    assert tags([text], ["\n".join(f"t0\t{value}" for value in values)]).tolist() == listed.tolist()


def test_too_many_values_are_refused_only_on_the_rows_that_have_many(monkeypatch):
    monkeypatch.setattr(limits, "MAX_LINES", 5)
    monkeypatch.setattr(limits, "SAFE_LINES", 2)
    many, few = "t0\ta\r\n" * 4, "t0\ta\nt0\tb"
    assert context([many, many])["error"].numpy().tolist() == [b"", b""]
    errors = context([many, few])["error"].numpy().tolist()
    assert errors == [b"The batch has more than 5 values. Send at most 2 with each text.", b""]


def test_each_row_has_its_own_intents_and_its_own_error():
    answer = context(["", "", "town\tPune"], intents=["stop", "", "go\nstop"])
    assert answer["allowed"].numpy().tolist() == [[False, True], [True, True], [True, True]]
    assert [b'no slot or type "town"' in error for error in answer["error"].numpy()] == [False, False, True]


def megabytes(field):
    return int(re.findall(rf"{field}:\s*(\d+)", Path("/proc/self/status").read_text())[0]) // 1024


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
@pytest.mark.parametrize("short_values", [0, 200_000])
def test_one_long_value_does_not_multiply_a_requests_memory(short_values):
    values = "".join(f"t0\tv {n}\n" for n in range(short_values)) + f"t7\t{LONG}"
    Path("/proc/self/clear_refs").write_text("5")  # resets the peak
    before = megabytes("VmRSS")
    found = tags([LONG, *["hi"] * 63], [values, *[""] * 63], lists=250)
    assert megabytes("VmHWM") - before < 500
    assert found[0, :, 7].tolist() == [1] + [2] * 249
    assert found.sum() == 499
