import re

import pytest

from zoo.domain import load_domain, patterns
from zoo.domain.types import Value


def block(kind, name, *examples):
    return f"- {kind}: {name}\n  examples: |\n" + "".join(f"    - {example}\n" for example in examples)


def nlu(*blocks):
    return "nlu:\n" + "".join(blocks)


def test_roles_become_slots_of_the_entitys_type(load, marked):
    example = (
        '[Oslo]{"entity": "city", "role": "from"} to [Rome][{"entity": "city", "role": "to"}] by [Ulm](city)'
    )
    domain = load("nlu.yml", nlu(block("intent", "fly", example)))
    assert marked(domain) == {"fly": ["[Oslo](from) to [Rome](to) by [Ulm](city)"]}
    assert domain.intents["fly"].slots == {"from": "city", "to": "city", "city": "city"}


def test_a_role_of_two_entities_gives_two_slots(load):
    example = '[Oslo]{"entity": "city", "role": "start"} on [Monday]{"entity": "day", "role": "start"}'
    domain = load("nlu.yml", nlu(block("intent", "fly", example)))
    assert domain.intents["fly"].slots == {"city_start": "city", "day_start": "day"}


def test_synonyms_go_to_their_own_types(load):
    text = nlu(
        block("intent", "go", "[Texas](state) [CA](country:Canada)", '[two]{"entity": "n", "value": 2}'),
        block("lookup", "state", "California", "Cali"),
        block("synonym", "California", "CA", "cali"),
        block("synonym", "stray", "lost"),
    )
    domain = load("nlu.yml", text)
    assert domain.types["state"].values == (Value("California", ("CA", "cali")),)
    assert domain.types["country"].values == (Value("Canada", ("CA",)),)
    assert domain.types["n"].values == (Value("2", ("two",)),)
    assert [problem.message[:29] for problem in domain.problems] == ['no slot uses the list "stray"']


def test_lookups_and_regexes_find_their_entities(load, lines_of):
    text = nlu(
        block("intent", "send", "[tea](drink) to [Ulm](city) [89073](zip)"),
        block("lookup", "Cities", "Oslo", "007"),
        block("lookup", "menu", "Tea", "no"),
        block("regex", "postcode", r"^\d{5}$", r"(?<=D-)\d+"),
    )
    domain = load("nlu.yml", text)
    assert domain.types["city"].values == (Value("Oslo"), Value("007"))
    assert domain.types["drink"].values == (Value("Tea"), Value("no"))
    assert domain.types["zip"].patterns == (r"[\d\p{Nd}]{5}",)
    assert lines_of(domain.problems, "same name") == [5, 9, 13]
    assert lines_of(domain.problems, "RE2") == [13]


def test_long_form_multi_intents_and_retrieval_intents(load, marked, lines_of):
    domain = load(
        "nlu.yml",
        """
        nlu:
        - intent: greet+ask
          metadata: {sentiment: neutral}
          examples:
          - text: |
              hi, where is [Oslo]{"entity": "city", "group": "1"}
            metadata: {by: me}
        - intent: faq/price
          examples:
          - how much
        - intent: deny
          examples: "- no\\n- off\\n"
        """,
    )
    assert marked(domain) == {
        "greet+ask": ["hi, where is [Oslo](city)"],
        "faq/price": ["how much"],
        "deny": ["no", "off"],
    }
    assert lines_of(domain.problems, "not carried over") == [3, 6]


@pytest.mark.parametrize(
    ("example", "expected"),
    [
        ('my [savings]("account")', "my [savings](account)"),
        ("to [Oslo] (city)", "to [Oslo](city)"),
        ("to [Oslo]( city )", "to [Oslo](city)"),
        ("to [Oslo]{'entity': 'city'}", "to [Oslo](city)"),
        ('to [Oslo]("entity": "city")', "to [Oslo](city)"),
        ('to [Oslo]{"entity": "city", "role": " end"}', "to [Oslo](end)"),
        ('to [Oslo][{"entity": "city"}, {"entity": "port"}]', "to [Oslo](city)"),
        ("to [Oslo](city)[Oslo](city)", "to [Oslo](city)"),
        ("to [Oslo]", r"to \[Oslo\]"),
        ("to [](city) now", "to  now"),
        ("to [Oslo](city", None),
        ("to [Oslo(city)", None),
        ("to Oslo](city)", None),
        ("to (Oslo)[city]", None),
        ("to [Oslo]()", None),
        ('to [Oslo]{"entity": "city"', None),
        ('to [Oslo]{"role": "end"}', None),
    ],
)
def test_broken_annotations_are_mended_or_left_out_and_always_reported(load, marked, example, expected):
    domain = load("nlu.yml", nlu(block("intent", "go", "hello", example)))
    assert marked(domain)["go"][1:] == ([expected] if expected else [])
    assert {problem.place.line for problem in domain.problems} == {5}


def test_folded_examples_are_refused(refusal):
    assert "line 3: YAML joins" in refusal(
        "nlu.yml", "nlu:\n- intent: a\n  examples: >\n    - hi\n    - ho\n"
    )


def test_a_whole_project(write, marked):
    write(
        "data/nlu.yml", nlu(block("intent", "buchen", "für [zwei](number)"), block("intent", "faq/ort", "wo"))
    )
    write("data/stories.yml", "stories:\n- story: s\n  steps:\n  - intent: buchen")
    write(
        "domain.yml", "version: '3.1'\nintents:\n- buchen: {use_entities: []}\n- faq\n- danke\n- nlu_fallback"
    )
    write("endpoints.yml", "# nothing yet")
    write("credentials.yml", "rest:")
    write("tests/test_nlu.yml", nlu(block("intent", "buchen", "held out")))
    write("results/intent_errors.json", [{"text": "a report", "intent": "buchen"}])
    write("README.md", "## intent:example\n- not data")
    config = write(
        "config.yml", "language: de\npipeline:\n- name: DucklingEntityExtractor\n  dimensions: [number, url]"
    )
    domain = load_domain(config.parent)
    assert marked(domain) == {"buchen": ["für [zwei](number)"], "faq/ort": ["wo"]}
    assert (domain.language, domain.types["number"].builtin) == ("de", "number")
    messages = [problem.message for problem in domain.problems]
    for message, words in zip(
        messages, ("intent_errors.json", "pipeline", '"url"', "stories", '"danke"'), strict=True
    ):
        assert words in message


def test_older_markdown_and_json_equal_the_yaml(load, write):
    expected = load(
        "a.yml",
        nlu(
            block("intent", "go", "to [NYC](city:New York)"),
            block("lookup", "city", "Oslo"),
            block("regex", "city", "X."),
        ),
    )
    write("lookups/city.txt", "Oslo\n")
    markdown = "## intent:go\n* to [NYC](city:New York) <!-- note -->\n"
    markdown += "## lookup:city\ndata/lookups/city.txt\n## regex:city\n- X."
    entity = {"start": 3, "end": 6, "entity": "city", "value": "New York"}
    data = {
        "common_examples": [{"text": "to NYC", "intent": "go", "entities": [entity]}],
        "lookup_tables": [{"name": "city", "elements": ["Oslo"]}],
        "regex_features": [{"name": "city", "pattern": "X."}],
    }
    assert load("a.md", markdown) == expected
    assert load("a.json", {"rasa_nlu_data": data}) == expected


def test_pythons_code_point_escapes_are_respelled(load):
    text = nlu(block("intent", "a", "[上海](city)"), block("regex", "city", r"[\u4e00-\u9fa5]+\Z"))
    assert load("nlu.yml", text).types["city"].patterns == (r"[\x{4e00}-\x{9fa5}]+",)


def test_a_split_domain_and_unrelated_settings(write, marked):
    write("domain/slots.yml", "slots:\n  city: {type: text}")
    write("domain/intents.yml", "intents: [go]")
    write("domain/entities.yml", "entities: [city]")
    write("logging.yml", "format: plain")
    assert marked(load_domain(write("nlu.yml", nlu(block("intent", "go", "hi"))).parent)) == {"go": ["hi"]}


@pytest.mark.parametrize(
    ("regex", "right", "wrong"),
    [
        (r"\b\w+\b", "José", "a b"),
        (r"[\w-]{2,9}\s\d", "नमस्ते ३", "a 3"),
        (r"[^\W]\D", "aé", "a३"),
        (r"(?<c>[A-Z]{3})[(?<]", "ABC<", "ABCP"),
    ],
)
def test_a_regex_matches_what_it_does_in_python(load, regex, right, wrong):
    domain = load("nlu.yml", nlu(block("intent", "go", "[x](code)"), block("regex", "code", regex)))
    found = domain.types["code"].patterns
    assert (patterns.matches(found, right), patterns.matches(found, wrong)) == (True, False)
    re.compile(patterns.narrowed(found[0]))  # values are made up with Python's own engine


def test_duckling_with_no_dimensions_means_all_that_fit(write):
    write("nlu.yml", nlu(block("intent", "go", "[two](number) [tomorrow](time) [loud](volume)")))
    domain = load_domain(write("config.yml", "pipeline:\n- name: DucklingEntityExtractor").parent)
    assert [type_.builtin for type_ in domain.types.values()] == ["number", "datetime", None]
