import gzip
import json
import tempfile
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from zoo.core.errors import DomainError
from zoo.domain import check, load_domain, load_phrases, sources, to_yaml

_CHUNKS = [{"text": "to "}, {"text": "Zürich", "entity": "city", "slot_name": "city"}]
_INTENT = {"name": "go", "samples": ["to {Zürich|city}"], "slots": [{"name": "city", "type": "city"}]}
_SNIPS = {"intents": {"go": {"utterances": [{"data": _CHUNKS}]}}, "entities": {"city": {"data": []}}}
FILES = {
    "ours.yaml": "intents:\n  go: |\n    to [Zürich](city)\nslots: {city: city}\nlists:\n  city:\n",
    "rasa.yml": 'version: "3.1"\nnlu:\n- intent: go\n  examples: |\n    - to [Zürich]{"entity": "city"}\n',
    "rasa.md": "## intent:go\n- to [Zürich](city)\n",
    "snips.yaml": "---\ntype: intent\nname: go\nutterances:\n  - to [city:city](Zürich)\n",
    "snips.json": json.dumps(_SNIPS, indent="\t"),
    "alexa.json": json.dumps(
        {"languageModel": {"intents": [_INTENT], "types": [{"name": "city"}]}}, indent=1
    ),
    "rows.jsonl": '{"text":"to Zürich","intent":"go","slots":[{"slot":"city","start":3,"end":9}]}\n',
    "rows.csv": "text,intent\nto [Zürich](city),go\n",
    "tagged.txt": "to Zürich\tO B-city\tgo\n",
    "words.conll": "# intent = go\nto O\nZürich B-city\n",
}
SAVINGS = {
    "as written": lambda name, text: (name, text),
    "crlf and bom": lambda name, text: (name, "\ufeff" + text.replace("\n", "\r\n")),
    "cr": lambda name, text: (name, text.replace("\n", "\r")),
    "blank rows": lambda name, text: (name, f"\n\n{text}\n\n"),
    "trailing spaces": lambda name, text: (name, text.replace("\n", "  \n")),
    "no final newline": lambda name, text: (name.upper(), text.rstrip()),
    "no extension": lambda name, text: ("data", text),
}


@pytest.mark.parametrize("name", FILES)
def test_every_format_gives_the_same_domain_however_it_was_saved(load, marked, name):
    for how, save in SAVINGS.items():
        saved_as, text = save(name, FILES[name])
        domain = load(saved_as, text.encode())
        assert (marked(domain), domain.problems) == ({"go": ["to [Zürich](city)"]}, ()), how


@st.composite
def damaged_files(draw):
    name = draw(st.sampled_from(sorted(FILES)))
    text = FILES[name]
    debris = st.sampled_from(
        [*"[]{}()\"',:|#-*&\\\t\n 1\x07\u2028", "", "[]", "{}", "null", '""', ": ", "\n- "]
    )
    for _ in range(draw(st.integers(1, 3))):
        start = draw(st.integers(0, len(text)))
        text = text[:start] + draw(debris) + text[start + draw(st.integers(0, 8)) :]
    return name, text


@settings(derandomize=True, deadline=None, max_examples=400)
@given(damaged_files())
def test_a_damaged_file_gives_a_valid_domain_or_a_message(damaged):
    name, text = damaged
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, name)
        path.write_text(text, encoding="utf-8")
        try:
            domain = load_domain(path)
        except DomainError as error:
            assert name in str(error)
            return
        check(domain)
        for intent in domain.intents.values():
            assert intent.phrases
            assert set(intent.slots.values()) <= set(domain.types)
            assert all(span.slot in intent.slots for phrase in intent.phrases for span in phrase.spans)
        path.with_name("again.yaml").write_text(to_yaml(domain), encoding="utf-8")
        assert load_domain(path.with_name("again.yaml")) == domain


_BOMB = "a0: &a0 [x, x]\n" + "".join(f"a{n}: &a{n} [*a{n - 1}, *a{n - 1}]\n" for n in range(1, 60))


@pytest.mark.parametrize(
    ("name", "content", "expected"),
    [
        ("a.yaml", "intents: " + "[" * 60, "nested more than 50 deep"),
        ("a.yaml", "intents: " + "[" * 100_000, "nested more than 50 deep"),
        ("a.json", '{"intents": ' + "[" * 100_000, "nested more than 50 deep"),
        ("a.jsonl", '{"text": ' + "[" * 100_000, "nested more than 50 deep"),
        ("a.yaml", _BOMB, "aliases repeat more than 1,000,000"),
        ("a.yaml", f"a: &a {'x' * 100_000}\nb: [{'*a, ' * 1000}]", "aliases repeat more than 1,000,000"),
        ("a.yaml", "intents: &a {b: *a}", "no anchor &a ends before this"),
        ("a.csv", "text,intent\ncafé,order".encode("latin-1"), "line 2: this is not UTF-8"),
        ("a.csv", "text,intent".encode("utf-16-le"), "this is not UTF-8"),
        ("a.jsonl.gz", b"not zipped", "cannot read the file"),
        ("a.yaml", " \n", "the file is empty"),
        ("a.yaml", "colour: red", "cannot tell this file's format"),
    ],
    ids=range(12),
)
def test_limits_and_unreadable_files(refusal, name, content, expected):
    assert expected in refusal(name, content)


def test_size_limits_hold_for_plain_and_zipped_files_and_folders(refusal, write, monkeypatch):
    monkeypatch.setattr(sources, "MAX_FILE_BYTES", 1000)
    monkeypatch.setattr(sources, "MAX_FILES", 2)
    assert "limit of 1,000 bytes" in refusal("a.yaml", "x" * 1001)
    assert "limit of 1,000 bytes" in refusal("a.jsonl.gz", gzip.compress(b"x" * 1001))
    with pytest.raises(DomainError, match="more than 2 files"):
        load_domain(write("b.yaml", "x").parent)


def test_aliases_and_merges_work_and_tags_construct_nothing(load, marked):
    text = "intents:\n  a: &a {phrases: [!!python/name:os.getcwd hi]}\n  b: {<<: *a, replies: [ho]}"
    assert marked(load("a.yaml", text)) == {"a": ["hi"], "b": ["hi"]}


def test_a_folder_joins_its_files_and_says_what_it_left_out(write, marked, tmp_path):
    write("lists/cities.txt", "Oslo")
    write("lists/day.txt", "Monday")
    write("more_train.csv", "text,intent\nhi,greet")
    write("more_test.csv", "text,intent\nho,greet")
    write("blood_test.yaml", "intents: {blood: ['book a test on {day}']}")
    write("notes.txt", "first, some notes")
    write("template.json", "{{ not json }}")
    write(".hidden/a.yaml", "intents: {hidden: [x]}")
    folder = write("a.yaml", "intents: {go: ['to {city}']}\nlists: {city: {file: lists/cities.txt}}").parent
    (tmp_path / "private.csv").write_text("text,intent\nsecret,x")
    (folder / "link.csv").symlink_to(tmp_path / "private.csv")
    domain = load_domain(folder)
    assert marked(domain) == {"greet": ["hi"], "go": ["to {city}"], "blood": ["book a test on {day}"]}
    assert {name: len(type_.values) for name, type_ in domain.types.items()} == {"day": 1, "city": 1}
    assert [problem.message for problem in domain.problems] == [
        "left out as test data: more_test.csv.",
        "not read as training data: notes.txt, template.json.",
        "left out a link to a folder or an outside file. Copy that in.",
    ]
    assert [phrase.text for phrase in load_phrases(folder)] == ["ho"]


def test_a_broken_data_file_stops_a_folder(write):
    write("a.yaml", FILES["rasa.yml"])
    with pytest.raises(DomainError, match=r"b\.yaml, line 2"):
        load_domain(write("b.yaml", "nlu:\n\t- intent: x").parent)


def test_problems_in_test_phrases_are_logged(write, caplog):
    assert len(load_phrases(write("test.yml", FILES["rasa.yml"] + "    - to [Ulm](city\n"))) == 1
    assert "line 6: left out a phrase" in caplog.text


def test_additions_are_read_with_their_file_and_keep_its_slot_types(write, marked):
    path = write("skill.json", FILES["alexa.json"].replace('"type": "city"', '"type": "town"'))
    write("skill.json.zoo-review.yaml", "intents: {stay: ['in [Ulm](city) [today](date)']}")
    write("test.yaml", "intents: {go: [there]}")
    write("test.yaml.zoo-review.yaml", "intents: {go: [thither]}")
    write("zoo-review.yaml", "intents: {go: [away]}")
    domain = load_domain(path)
    assert (domain.intents["stay"].slots["city"], domain.types["date"].builtin) == ("town", None)
    assert marked(load_domain(path.parent)) == {**marked(domain), "go": ["to [Zürich](city)", "away"]}
    assert [phrase.text for phrase in load_phrases(path.parent)] == ["there", "thither"]
