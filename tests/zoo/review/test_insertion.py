import pytest
from hypothesis import given
from hypothesis import settings as hypothesis_settings
from hypothesis import strategies as st

from zoo.domain import load_phrases, markup
from zoo.domain.types import Phrase, Span
from zoo.review.insertion import UnusualLayout, with_phrase
from zoo.review.logs import one_line

# Each file as it should be afterwards, with the addition between « and ».
LAYOUTS = [
    ("go", "intents:\n  go: |  # c\n      walk\n      # c\n«      run\n»\n  # next\n  stop: [halt]\n"),
    ("go", "intents:\n    go:\n    - walk  # c\n«    - run\n»    # next\n    stop:\n    - halt\n"),
    ("go", "intents:\n  go: [walk«, \"run\"»]  # c\n"),
    ("go", "intents:\n  go: [\n    walk«, \"run\"»,\n  ]\n"),
    ("go", "intents:\n  go:  # later\n«    - run\n»  stop: [halt]\n"),
    ("go", "intents:\n  go: |\n«    run\n»  stop: [halt]\n"),
    ("go", "intents:\n  go:\n    phrases: |\n      walk\n«      run\n»    replies: [ok]\n"),
    ("go", "intents:\n  go:\n    slots: {a: b}\n«    phrases:\n      - run\n»"),
    ("go", "intents:\n  stop: |\n    halt\n«  go:\n    - run\n»\n# lists\nlists: {}\n"),
    ("go", "intents:\n  a: [b]\n\n  c: [d]\n«\n  go:\n    - run\n»"),
    ("no", "intents: {stop: [halt]«, \"no\": [\"run\"]»}\n"),
    ("go", "lists: {a: [b]}\n---\nintents:\n  go:\n    - 😀 走\n«    - run\n»...\n"),
    ("go", "# Nothing yet.\n«intents:\n  go:\n    - run\n»"),
    (None, "intents:\n  go: [walk]\n«out_of_scope:\n  - run\n»# the end\n"),
    (None, "out_of_scope: [«\"run\"»]\nintents:\n  go: [walk]\n"),
]  # fmt: skip


def before(layout):
    return layout.partition("«")[0] + layout.partition("»")[2]


@pytest.mark.parametrize(("intent", "layout"), LAYOUTS)
def test_only_the_phrase_is_added(intent, layout):
    assert with_phrase(before(layout), intent, "run") == layout.replace("«", "").replace("»", "")


def test_a_last_line_with_no_end_gets_one():
    assert with_phrase("intents:\n  go: |\n    walk", "go", "run") == "intents:\n  go: |\n    walk\n    run\n"


@pytest.mark.parametrize("name", ["a", "b"])
def test_a_list_that_an_alias_shares_is_left_alone(name):
    with pytest.raises(UnusualLayout):
        with_phrase("intents:\n  a: &both\n    - walk\n  b: *both\n", name, "run")


texts = (
    st.text(st.sampled_from("ab 1-#:[]{}()|\\\"'*&!%=~,>走😀\u202e"), max_size=8).map(one_line).filter(bool)
)


@hypothesis_settings(max_examples=300)
@given(st.sampled_from(LAYOUTS), texts, st.booleans())
def test_any_text_is_read_back_as_it_was_labelled(tmp_path_factory, layout, text, is_slot):
    intent, layout = layout
    phrase = Phrase(text, intent, (Span("number", 0, len(text)),) * (is_slot and intent is not None))
    path = tmp_path_factory.getbasetemp() / "insertion.yaml"
    path.write_text(with_phrase(before(layout), intent, markup.render(phrase)), "utf-8")
    assert phrase in load_phrases(path)
