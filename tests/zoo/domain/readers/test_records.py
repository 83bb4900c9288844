import gzip
import json

import pytest

from zoo.domain import load_domain, load_phrases
from zoo.domain.types import Value


def row(text, intent, *slots):
    slots = [dict(zip(("slot", "start", "end", "text"), slot, strict=False)) for slot in slots]
    return json.dumps({"text": text, "intent": intent, "slots": slots}) + "\n"


def test_the_folder_form(write, marked):
    write("domain/lists/city.txt", "Oslo\n")
    rows = row(" 🚆 to Ulm now ", "go", ("when", 10, 14), ("city", 5, 9)) + "\n" + row("sing", None)
    path = write("domain/examples.jsonl", rows.encode())
    domain = load_domain(path.parent)
    assert (marked(domain), domain.name) == ({"go": ["🚆 to [Ulm](city) [now](when)"]}, "shop")
    assert domain.types["city"].values == (Value("Oslo"),)
    assert [phrase.text for phrase in domain.out_of_scope] == ["sing"]
    assert load_domain(path) == domain


def test_test_phrases_keep_order_repeats_and_out_of_scope_rows(write):
    labelled = [("b", "two"), ("a", "one"), ("c", None), ("b", "two")]
    path = write("test.jsonl.gz", gzip.compress("".join(row(*pair) for pair in labelled).encode()))
    assert [(phrase.text, phrase.intent) for phrase in load_phrases(path)] == labelled


def test_an_array_with_other_field_names(load, marked):
    rows = [
        {"utterance": "to Ulm", "label": 7, "entities": [{"entity": "city", "start": 3, "end": 6}], "id": 1}
    ]
    domain = load("a.json", rows)
    assert marked(domain) == {"7": ["to [Ulm](city)"]}
    assert [problem.message for problem in domain.problems] == ['the field "id" is not carried over.']


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ('{"text": "hi",', "this is not valid JSON"),
        ('{"text": "hi"}', 'this row has no "intent"'),
        ("[1]", 'expected "name: value" entries'),
        (row("to Ulm", "go", ("city", 3, 9)), 'the slot "city" runs from 3 to 9, in a text of 6'),
        (row("to Ulm", "go", ("city", -1, 6)), '"start" is "-1"'),
        (row("🚆 Ulm.", "go", ("city", 3, 6, "Ulm")), 'the slot "city" runs from 3 to 6, which is "lm."'),
        (row("to Ulm", "go", ("a", 0, 4), ("b", 3, 6)), 'the slots "a" and "b" overlap'),
    ],
)
def test_mistakes_get_their_line(refusal, line, expected):
    assert f"line 2: {expected}" in refusal("a.jsonl", row("hi", "greet") + line)
