import pytest

from zoo.domain import check

FAULTY = """
    intents:
      greet: |
        hello
        good morning
        Good afternoon!
      leave: |
        good afternoon
      go: |
        to [Oslo](city) by {vehicle}
        to [Rom](city)e
        to [Ulm](citty)
        see [Oslo](city)
        see Oslo
      Greet:
        slots: {who: person}
        phrases: [hey, yo, howdy]
    lists:
      city:
        - Portland, Maine: [portland]
        - Portland, Oregon: [Portland]
        - New York: [NYC, nyc]
      vehicles: [bus]
    """


@pytest.mark.parametrize(
    ("words", "line"),
    [
        ("is under leave here, and under greet on line 5", 7),
        ('"leave" has only 1 phrase', 6),
        ('"vehicle" has no values, so it is learned from its wording alone. Did you mean "vehicles"?', 9),
        ('"Rom" starts or ends inside a word', 10),
        ('"citty" is used only here. Did you mean "city"?', 11),
        ("has other slots on line 12", 13),
        ("look alike", 14),
        ('no phrase of Greet uses its slot "who"', 14),
        ('"portland" stands for "Portland, Maine" and "Portland, Oregon"', 18),
        ('no slot uses the list "vehicles". Did you mean "vehicle"?', 22),
    ],
)
def test_each_fault_is_found_once(load, lines_of, words, line):
    domain = load("a.yaml", FAULTY)
    problems = [*domain.problems, *check(domain)]
    assert (lines_of(problems, words), len(problems)) == ([line], 10)


def test_spans_may_end_at_punctuation_digits_and_cjk_characters(load):
    phrases = (
        "open [Mia](who)'s list",
        "wait [5](n)min",
        "[中餐](food)馆",
        "learn [C++](tool).",
        "[दिल्ली](who) का",
    )
    assert check(load("a.yaml", "intents:\n  a: |\n" + "".join(f"    {text}\n" for text in phrases))) == []


def test_a_span_may_not_end_before_a_vowel_sign(load, lines_of):
    assert lines_of(load("a.yaml", "intents:\n  a: |\n    [दिल्ल](city)ी").problems, "inside a word") == [3]


def test_carrier_phrases_conflict_by_type(load, lines_of):
    text = "intents:\n  a: ['to {x}']\n  b: ['to {y}']\n  c: ['to {z}']\nslots: {x: date, y: time, z: date}"
    assert lines_of(check(load("a.yaml", text)), "is under") == [4]


def test_types_that_look_alike_are_reported_on_loading(load, lines_of):
    text = "intents:\n  go: ['from {a} to {b}']\nslots: {a: city, b: City}\n"
    text += "lists:\n  city: [Ulm]\n  City: [Rom]\n"
    assert lines_of(load("a.yaml", text).problems, '"City" and "city" look alike') == [6]
