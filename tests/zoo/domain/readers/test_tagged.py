import pytest

from zoo.core.errors import DomainError
from zoo.domain import load_domain, load_phrases
from zoo.domain.types import Value

EXPECTED = ["to [New York](city) [Rome](city)", "hi"]


def test_natarajans_folder(write, marked):
    write("plist/city.txt", b"Oslo\r\n")
    test = write("Test/TestData.txt", "to Ulm\to b-city\n")
    train = write("Train/TrainData.txt", b"to New York Rome\to b-city i-city b-city\r\nhi\to\r\n")
    domain = load_domain(train.parents[1])
    assert marked(domain) == {"shop": EXPECTED}
    assert domain.types["city"].values == (Value("Oslo"),)
    assert load_domain(train) == domain
    assert [(phrase.text, phrase.intent) for phrase in load_phrases(test)] == [("to Ulm", "shop")]
    assert load_phrases(train.parents[1]) == load_phrases(test)
    assert load_phrases(test, default_intent="find")[0].intent == "find"


def test_sequence_folders(write, marked):
    write("train/seq.out", "O B-city I-city B-city\nO\n")
    write("valid/seq.in", "held out\n")
    label = write("train/label", "go\ngo\n\n")
    write("train/seq.in", "to New York Rome \nhi\n")
    assert marked(load_domain(label.parents[1])) == marked(load_domain(label.parent)) == {"go": EXPECTED}
    write("train/label", "go\n")
    with pytest.raises(DomainError, match=r"label: this file has 1 lines, but seq\.in has 2"):
        load_domain(label.parent)


@pytest.mark.parametrize(
    ("text", "intent"),
    [
        ("to O\nNew B-city\nYork I-city\nRome B-city\n\n\nhi O", "shop"),
        (
            "-DOCSTART- -X- O\n\nto TO O\nNew NNP I-city\nYork NNP I-city\nRome NNP B-city\n\nhi UH O\n",
            "shop",
        ),
        ("O\tto\nB-city\tNew\nE-city\tYork\nS-city\tRome\n\nO\thi\n", "shop"),
        ("to O\nNew B-city\nYork L-city\nRome U-city\ngo\n\nhi O\ngo\n", "go"),
        (
            "# intent = go\n1\tto\tO\n2\tNew\tB-city\n3\tYork\tI-city\n4\tRome\tB-city\n\n"
            "# intent: go\n1\thi\tO",
            "go",
        ),
    ],
)
def test_conll_dialects(load, marked, text, intent):
    assert marked(load("train.txt", text)) == {intent: EXPECTED}


def test_conll_keeps_the_spacing_that_people_type(load, marked):
    text = "# text = Oslo, #1!\nOslo B-city\n, O\n# O\n1 O\n! O\n\n去 O\n上 B-city\n海 I-city\n"
    assert marked(load("train.conll", text)) == {"shop": ["[Oslo](city), #1!", "去[上海](city)"]}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("to Ulm\to b-city\ngo to Ulm\to b-city\n", "line 2: there are 3 words but 2 tags"),
        ("go O\nto O\nthe O\nUlm city\n", 'line 4: "city" is not a tag'),
        ("go O\nto\nthe O\nUlm B-city\n", "line 2: this line has a word or a tag, but not both"),
    ],
)
def test_mistakes_get_their_line(refusal, text, expected):
    assert expected in refusal("train.txt", text)
