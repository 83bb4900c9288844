from pathlib import Path

import pytest

from zoo.core.errors import DomainError
from zoo.domain import check, load_domain, load_phrases
from zoo.domain.types import Phrase, SlotType, Span, Value

EXAMPLES = Path(__file__).parents[4] / "examples"


def test_phrases_slots_and_lists(load):
    domain = load(
        "domain.yaml",
        """
        intents:
          fly:
            phrases:
              - from [Oslo](origin) to {destination} on {when}
            replies: ["{origin}"]
          note:
            slots: {when: time, body: free_text}
            phrases: |
              # a comment
              {body} at {when}
        slots: {origin: city, destination: city, when: date}
        lists:
          city:
            - Oslo
            - New York: [NYC]
            - [Rome, Roma]
            - {value: Pune, synonyms: Poona, id: PNQ}
        out_of_scope: [hello]
        """,
    )
    fly, note = domain.intents.values()
    spans = (Span("origin", 5, 9), Span("destination", 13, 26, True), Span("when", 30, 36, True))
    assert fly.phrases == (Phrase("from Oslo to {destination} on {when}", "fly", spans),)
    assert [reply.text for reply in fly.replies] == ["{origin}"]
    assert fly.slots == {"origin": "city", "destination": "city", "when": "date"}
    assert note.slots == {"when": "time", "body": "free_text"}
    assert [phrase.place.line for phrase in note.phrases] == [10]
    assert domain.types == {
        "city": SlotType(
            (
                Value("Oslo"),
                Value("New York", ("NYC",)),
                Value("Rome", ("Roma",)),
                Value("Pune", ("Poona",), "PNQ"),
            )
        ),
        "date": SlotType(builtin="date"),
        "time": SlotType(builtin="time"),
        "free_text": SlotType(free_text=True),
    }
    assert domain.out_of_scope == (Phrase("hello", None),)
    assert (domain.name, domain.language, domain.problems) == ("shop", "en", ())


def test_scalars_stay_the_text_typed(load):
    typed = ["no", "on", "007", "1.10", "1e3", "12:30", "2024-01-02", "null", "~", "0x1F"]
    domain = load(
        "a.yaml", f"language: no\nintents:\n  yes: [no, 007, '{{x}}']\nlists:\n  x: [{', '.join(typed)}]"
    )
    assert [value.text for value in domain.types["x"].values] == typed
    assert [phrase.text for phrase in domain.intents["yes"].phrases] == ["no", "007", "{x}"]
    assert domain.language == "no"


def test_phrases_that_yaml_takes_for_mappings_are_kept(load, marked):
    domain = load(
        "a.yaml", "intents:\n  note:\n    - {body}  # bare\n    - note: buy [milk](body)\n    - remember:"
    )
    assert marked(domain) == {"note": ["{body}", "note: buy [milk](body)", "remember:"]}


def test_text_lost_to_a_comment_is_reported(load, lines_of):
    domain = load("a.yaml", "intents:\n  play:\n    - play track #1\n    - play it  # fine\n    - 'play #2'")
    assert lines_of(domain.problems, "comment") == [3]


def test_backslash_escapes_brackets(load):
    [phrase] = load("a.yaml", "intents:\n  a: |\n    type \\[x\\] in [\\{b\\}](box) at C:\\dir").phrases()
    assert (phrase.text, phrase.spans) == ("type [x] in {b} at C:\\dir", (Span("box", 12, 15),))


def test_closed_list_gains_annotated_values(load, lines_of):
    domain = load(
        "a.yaml",
        """
        intents:
          order:
            - a [JUMBO](size) or [12oz](size) one
            - a [tiny](size) one
        lists:
          size: {closed: true, patterns: '\\d+oz', values: [large: jumbo]}
        """,
    )
    assert [value.text for value in domain.types["size"].values] == ["large", "tiny"]
    assert lines_of(domain.problems, "closed list") == [4]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("format: 3\nnew_key: x", 'line 1: this release reads formats up to 2, not "3". Upgrade'),
        ("intents: {a: [hi]}\nlsts: {}", 'line 2: the key "lsts" is not known here. Did you mean "lists"?'),
        (
            "intents:\n  a:\n    - to {detination}\nslots: [destination]",
            'line 3: slot "detination" is not declared',
        ),
        ("intents: {a: [hi]}\nslots: {to: citty}\nlists: {city: [Oslo]}", 'Did you mean "city"?'),
        ("intents:\n  a:\n    - [Oslo](city) please", "line 3: YAML needs quotes"),
        ("intents:\n  a:\n    - hi\n    - {city} please\n    - bye", "line 4: YAML needs quotes"),
        ("intents:\n  a:\n    - to [Oslo] (city)", "line 3: cannot read the slot"),
        ("intents:\n  a:\n    - to {}", "line 3: cannot read the slot"),
        ("intents:\n  a: [hi]\n  a: [ho]", 'line 3: "a" is already given on line 2'),
        ("intents:\n\ta: [hi]", "line 2: this is not valid YAML"),
        ("intents:\n  a:\n    - 'open\n    - next", "line 3: this is not valid YAML"),
        ("intents:\n  a: [" + "x" * 1001 + "]", "line 2: this phrase has 1,001 characters"),
        ("intents: {a: [hi]}\nlists:\n  x: {patterns: '(?=a)b'}", "line 3: cannot use the pattern"),
        ("intents: {a: [hi]}\nlists:\n  x: {closed: maybe}", "line 3: expected true or false"),
        ("intents: {a: [hi]}\nlists:\n  x: {file: gone.txt}", "line 3: there is no list file"),
        ("intents: {a: [hi]}\nlanguage: English!", 'line 2: "English!" is not a language code'),
        ("intents: {a: [hi]}\nname: ../up", "line 2: the name is used for folders"),
        ("intents: {a: []}", "found no intent with a phrase"),
    ],
)
def test_mistakes_get_their_line_and_remedy(refusal, text, expected):
    assert expected in refusal("a.yaml", text)


def test_all_bad_phrases_are_listed_at_once(refusal):
    message = refusal("a.yaml", "intents:\n  a: |\n    to [Oslo\n    to {cty}\n    hi\nslots: [city]")
    assert [line.split(": ")[0].split(", ")[-1] for line in message.split("\n")] == ["line 3", "line 4"]


def test_list_files(load, write):
    write("lists/a.txt", "\ufeffOslo\r\n\r\n New York \tNYC\r\nOslo\r\n".encode())
    write("b.csv", "Cities\nID;Value;Synonym\nPNQ;Pune;Poona\n;;\n")
    write("c.csv", 'Rome,Roma\n"Washington, D.C."\n')
    domain = load("a.yaml", "intents: {a: ['{city}']}\nlists:\n  city: {file: [lists/a.txt, b.csv, c.csv]}")
    assert domain.types["city"].values == (
        Value("Oslo"),
        Value("New York", ("NYC",)),
        Value("Pune", ("Poona",), "PNQ"),
        Value("Rome", ("Roma",)),
        Value("Washington, D.C."),
    )


@pytest.mark.parametrize("name", ["../private.txt", "{absolute}", "link.txt", ".env"])
def test_list_files_stay_within_the_domains_folder(write, tmp_path, name):
    private = tmp_path / "private.txt"
    private.write_text("secret")
    write(".env", "secret").with_name("link.txt").symlink_to(private)
    path = write("a.yaml", f"intents: {{a: [hi]}}\nlists:\n  x:\n    file: {name.format(absolute=private)}")
    with pytest.raises(DomainError, match=r"line 4: .* hidden or outside"):
        load_domain(path)


@pytest.mark.parametrize("name", ["restaurants", "travel"])
def test_examples_are_clean_and_their_tests_fit_them(name):
    domain, tests = load_domain(EXAMPLES / name), load_phrases(EXAMPLES / name / "test.yaml")
    assert domain == load_domain(EXAMPLES / name / "domain.yaml")
    assert (domain.name, domain.problems, check(domain)) == (name, (), [])
    assert {phrase.intent for phrase in tests} == {*domain.intents, None}
    assert all(span.slot in domain.intents[phrase.intent].slots for phrase in tests for span in phrase.spans)
    assert {phrase.text for phrase in tests}.isdisjoint(phrase.text for phrase in domain.phrases())
