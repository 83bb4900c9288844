import pytest

import zoo
from zoo.domain import check, load_domain, to_yaml
from zoo.domain.types import SlotType, Value


def test_options_and_fixed_values_are_read_and_written(load, write):
    text = """
        intents: {a: ['{level} {day}']}
        lists:
          level: {builtin: number, min: 0, max: 99.5, values: [{99: [maximum]}]}
          day: {builtin: date, prefer: Past}
    """
    domain = load("a.yaml", text)
    assert domain.types["level"] == SlotType((Value("99", ("maximum",)),), builtin="number", min=0, max=99.5)
    assert [type_.resolver for type_ in domain.types.values()] == [
        "number min=0 max=99.5",
        "date prefer=past",
    ]
    assert load_domain(write("b.yaml", to_yaml(domain))) == domain


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ("builtin: number, prefer: past", "prefer needs a builtin beside it, one of: date"),
        ("max: 3", "max needs a builtin"),
        ("builtin: date, prefer: soon", "past or future"),
        ("builtin: money, min: '1,5'", "expected a number"),
        ("builtin: number, max: .inf", "expected a number"),
        ("builtin: number, min: 5, max: 1", "more than max"),
    ],
)
def test_a_bad_option_is_refused(refusal, settings, words):
    message = refusal("a.yaml", f"intents: {{a: ['{{x}}']}}\nlists: {{x: {{{settings}}}}}")
    assert words in message
    assert "line 2" in message


@pytest.mark.parametrize(
    ("entry", "words"), [("{200: [maximum]}", "outside min"), ("{maximum: 9}", "9: [maximum]")]
)
def test_a_wrong_fixed_value_is_found(load, lines_of, entry, words):
    text = f"intents: {{a: ['{{x}}']}}\nlists: {{x: {{builtin: number, max: 10, values: [{entry}]}}}}"
    assert lines_of(check(load("a.yaml", text)), words) == [2]


@pytest.mark.parametrize(
    ("phrase", "rest", "builtin"),
    [
        ("{quantity}", "", "quantity"),
        ("{quantity}", "format: 1", None),
        ("{quantity}", "format: 2\nlists: {quantity: [a few]}", None),
        ("[two](quantity)", "", None),
        ("[two](quantity)", "slots: [quantity]", None),
        ("[a few](n)", "slots: {n: quantity}", None),
        ("[2 kg](quantity)", "format: 2", "quantity"),
    ],
)
def test_a_slot_that_happens_to_have_a_newer_types_name_keeps_its_meaning(load, write, phrase, rest, builtin):
    domain = load("a.yaml", f"intents: {{a: ['{phrase}']}}\n{rest}")
    assert (domain.types["quantity"].builtin, domain.problems) == (builtin, ())
    assert load_domain(write("b.yaml", to_yaml(domain))) == domain


def test_a_type_named_nearly_like_a_newer_one_is_no_typo_in_an_older_file(load, refusal):
    text = "intents: {a: ['[x](to)']}\nslots: {to: emails}"
    assert load("a.yaml", text).types == {"emails": SlotType()}
    assert 'Did you mean "email"' in refusal("a.yaml", f"{text}\nformat: 2")


def test_a_slot_that_looks_like_a_newer_type_is_told_how_to_become_one(load, lines_of):
    domain = load("a.yaml", "intents: {a: ['[20 euros](money) [$5](tip)']}")
    assert (domain.types["money"].builtin, lines_of(domain.problems, "write format: 2")) == (None, [1])
    declared = load("a.yaml", "intents: {a: ['[$5](tip)']}\nslots: {tip: money}")
    assert declared.types["money"].builtin == "money"


def test_a_trained_model_gives_a_fixed_value_and_matches_a_named_group(load):
    text = """
        intents:
          dim: ['(set|turn) the lights to {level}']
          track: ['(where is|track) {code}']
        lists:
          level: {builtin: number, min: 0, max: 100, values: [{100: [maximum]}]}
          code: {patterns: '(?<c>[A-Z]{3})'}
    """
    parser = zoo.train(load("a.yaml", text), model="crf_maxent", steps=100, samples=400)
    parses = parser.parse_batch(["set the lights to maximum", "set the lights to twenty", "track QRS"])
    assert [[slot.value for slot in parse.slots] for parse in parses] == [[100], [20], ["QRS"]]
