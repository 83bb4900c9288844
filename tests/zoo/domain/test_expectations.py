from datetime import datetime

import pytest

from zoo.core.errors import DomainError
from zoo.domain import load_phrases, markup
from zoo.domain.types import Span, Value

YAML = """
    now: 2024-02-14T09:30
    timezone: Europe/Oslo
    intents:
      fly: |
        to [NYC](city=New York) [tomorrow](date=2024-02-15) in [coach](cabin)
"""


def test_a_test_states_values_and_its_clock(write):
    [phrase] = load_phrases(write("test.yaml", YAML))
    assert [span.value for span in phrase.spans] == ["New York", "2024-02-15", None]
    assert (phrase.now, phrase.timezone) == (datetime(2024, 2, 14, 9, 30), "Europe/Oslo")
    assert markup.render(phrase) == YAML.splitlines()[-1].strip()


def test_in_training_a_stated_value_is_a_synonym_unless_it_is_built_in(load, lines_of):
    domain = load("domain.yaml", YAML)
    assert domain.types["city"].values == (Value("New York", ("NYC",)),)
    assert domain.types["date"].values == ()
    assert lines_of(domain.problems, "used only in tests") == [5]


def test_records_have_values_roles_and_clocks(write, load):
    rows = """
        {"now": "2024-02-14T09:30"}
        {"text": "to NYC", "entities": [{"entity": "city", "role": "to", "start": 3, "end": 6, "value": "New York"}]}
        {"text": "two", "now": "2020-01-01", "entities": [{"entity": "n", "start": 0, "end": 3, "value": 2}]}
    """  # noqa: E501
    first, second = load_phrases(write("a.jsonl", rows))
    assert (first.spans, first.now.year) == ((Span("to", 3, 6, value="New York"),), 2024)
    assert (second.spans[0].value, second.now.year) == ("2", 2020)
    domain = load("a.jsonl", rows)
    assert domain.intents["a"].slots == {"to": "city", "n": "n"}
    assert domain.types["city"].values == (Value("New York", ("NYC",)),)


def test_a_rasa_test_states_values(write):
    path = write("t.yml", "nlu:\n- intent: fly\n  examples: |\n    - [NYC](city:New York) or [Rome](city)")
    assert [span.value for span in load_phrases(path)[0].spans] == ["New York", None]


@pytest.mark.parametrize(("line", "words"), [("now: 14/02/2024", "ISO 8601"), ("timezone: Olso", "IANA")])
def test_a_bad_clock_is_refused_with_its_line(write, line, words):
    with pytest.raises(DomainError, match=f"line 2: .*{words}"):
        load_phrases(write("t.yaml", f"intents: {{a: [hi]}}\n{line}"))
