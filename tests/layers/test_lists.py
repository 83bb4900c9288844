from hypothesis import given
from hypothesis import strategies as st

from zoo.layers.lists import ListMatcher, readable_tags
from zoo.layers.lookup import phrase_key
from zoo.layers.words import phrase_keys, split_words, strings


def tags(text, patterns=(), **lists):
    matcher = ListMatcher(list(lists.values()), patterns)
    return " ".join(readable_tags(matcher(split_words(strings([text]))).numpy()[0], list(lists)))


def test_the_longest_match_of_a_list_wins():
    assert tags("near Barbeque Nation", name=["barbeque", "barbeque nation"]) == "o b-name i-name"


def test_lists_do_not_affect_one_another():
    assert tags("punjabi thali", name=["Punjabi Thali"], style=["punjabi"]) == "b-name__b-style i-name"


def test_patterns_match_whole_runs_of_words():
    assert tags("ab123 or AB 1234", [[r"[A-Z]{2} ?\d{3}"]], code=[]) == "b-code i-code o o o"


phrases = st.lists(st.sampled_from("abc"), min_size=1, max_size=4).map(tuple)


@given(st.lists(st.sampled_from("abc"), min_size=1, max_size=12), st.lists(phrases, max_size=6))
def test_matches_are_taken_longest_first_and_then_leftmost(words, values):
    expected = ["o"] * len(words)
    for length in range(4, 0, -1):
        for start in range(len(words) - length + 1):
            run = slice(start, start + length)
            if tuple(words[run]) in values and set(expected[run]) == {"o"}:
                expected[run] = ["b-x"] + ["i-x"] * (length - 1)
    assert tags(" ".join(words), x=[" ".join(value) for value in values]) == " ".join(expected)


def test_a_long_list_of_similar_values_matches_only_what_it_holds():
    titles = [f"the {n} songs" for n in range(0, 400_000, 2)]
    assert tags("the 399998 songs the 7 songs", title=titles) == "b-title i-title i-title o o o"


@given(st.lists(st.text("ab É1-中 ", max_size=8), min_size=1, max_size=5))
def test_a_phrase_has_the_same_key_in_a_list_as_in_a_text(texts):
    assert phrase_keys(texts)[0].tolist() == phrase_key(split_words(strings(texts))["keys"]).numpy().tolist()


def test_a_value_past_the_length_limit_has_no_key():
    assert phrase_keys(["a " * 257, "a" * 1001, "a b"])[0].astype(bool).tolist() == [False, False, True]
