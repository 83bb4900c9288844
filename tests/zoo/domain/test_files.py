"""Nothing that may be data is dropped, doubled or misread in silence."""

import openpyxl
import pytest
import yaml

from zoo.cli import main
from zoo.domain import check, load_domain, load_phrases, markup
from zoo.domain.types import Value


def messages(domain):
    return " ".join(map(str, domain.problems))


@pytest.mark.parametrize("form", ["intents: {%s: [hi]}", "nlu:\n- intent: %s\n  examples: |\n    - hi"])
def test_a_files_content_decides_and_not_its_name(write, form):
    names = ["license-renewal", "notice-period", "package-tracking", "readme", "requirements"]
    for name in names:
        write(f"{name}.yml", form % name)
    write("requirements.txt", "rasa>=3,<4")
    write("LICENSE.txt", "© someone".encode("latin-1"))
    write("Dockerfile", "FROM scratch")
    domain = load_domain(write("package.json", {"name": "bot"}).parent)
    assert (list(domain.intents), domain.problems) == (names, ())


def test_possible_data_that_is_passed_over_is_reported(write):
    for name in ("more.xls", "more.zip"):
        write(name, b"\xd0\xcf")
    write("README.md", "## intent:a\n- hi")
    write("phrases", "text,intent\nhi,a")
    write("more.chatito", "%[greet]\n    hi")
    found = messages(load_domain(write("a.yaml", "intents: {a: [hi]}").parent))
    assert "README.md, more.xls, more.zip, phrases." in found
    assert "more.chatito: this is a Chatito file" in found


@pytest.mark.parametrize(
    ("name", "content", "words"),
    [
        ("a.yaml", "language: en\nintents:\n  On:\n    data:\n      - sentences: [on]", "hassil"),
        ("a.chatito", "%[greet]('training': '2')\n    ~[hi], there", "Chatito"),
        ("agent.json", {"displayName": "a", "defaultLanguageCode": "en"}, "Dialogflow CX"),
        ("a.lu", "# Greet\n- hi, there", "LUIS .lu"),
    ],
)
def test_a_format_that_is_not_read_is_named(refusal, name, content, words):
    assert words in refusal(name, content)


@pytest.mark.parametrize(
    ("name", "content", "values", "report"),
    [
        ("city.csv", "id,name\n1,Oslo", [Value("Oslo", (), "1")], ""),
        ("city.csv", "City\nOslo", [Value("Oslo")], ""),
        (
            "city.csv",
            "name,synonyms\nOslo,OSL|Tiger\nUlm",
            [Value("Oslo", ("OSL", "Tiger")), Value("Ulm")],
            "",
        ),
        ("city.txt", "Name\tAlias\nOslo\tOSL", [Value("Oslo", ("OSL",))], ""),
        ("city.csv", "Our places\n\nCities;Country\nOslo;Norway", [Value("Oslo")], '"country"'),
        ("city.csv", "value,short\nOslo,OSL", [Value("Oslo", ("OSL",))], ""),
        ("city.csv", "name\nOslo", [Value("Oslo")], "as a heading"),
        ("city.txt", "City\nOslo", [Value("City"), Value("Oslo")], "If it is a heading"),
        ("city.csv", "a\nb\nvalue", [Value("a"), Value("b"), Value("value")], ""),
    ],
)
def test_a_list_files_header_is_not_a_value(write, load, name, content, values, report):
    write(name, content)
    domain = load("a.yaml", f"intents: {{a: ['{{city}}']}}\nlists: {{city: {{file: {name}}}}}")
    assert list(domain.types["city"].values) == values
    assert report in messages(domain) if report else not domain.problems


def test_a_folder_is_not_converted_into_itself_and_a_copy_is_noticed(write, capsys):
    folder = write("a.yaml", "intents: {a: [hi, ho, hey]}").parent
    assert main(["convert", str(folder), "--out", str(folder / "all.yaml")]) == 1
    assert "every phrase twice" in capsys.readouterr().err
    assert main(["convert", str(folder / "a.yaml"), "--out", str(folder / "all.yaml")]) == 0
    assert "If it is a copy" in messages(load_domain(folder))


def test_a_phrase_of_too_many_words_is_reported(load, marked, lines_of):
    domain = load("a.yaml", f"intents:\n  a: |\n    {'好' * 256}\n    {'a, ' * 128}b")
    assert marked(domain) == {"a": ["好" * 256]}
    assert lines_of(domain.problems, "257 words") == [4]


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
def test_utf16_with_a_byte_order_mark(load, marked, encoding):
    assert marked(load("a.txt", "\ufefftext\tintent\r\ncafé\torder\r\n".encode(encoding))) == {
        "order": ["café"]
    }


def test_text_as_yaml_dumps_it(load, marked):
    dumped = yaml.safe_dump({"intents": {"a": "it's {x}\ncafé\n", "b": "one\n"}, "lists": {"x": "p\nq\n"}})
    domain = load("a.yaml", dumped)
    assert (marked(domain), len(domain.types["x"].values)) == ({"a": ["it's {x}", "café"], "b": ["one"]}, 2)


def test_workbooks_hold_phrases_tests_and_lists(write, refusal, marked):
    def save(name, **sheets):
        book = openpyxl.Workbook()
        for title, rows in sheets.items():
            sheet = book.create_sheet(title)
            for row in rows:
                sheet.append(row)
        book.save(path := write(name, ""))
        return path

    header = ["Intent", "Text"]
    save("lists/size.xlsx", a=[["Size"], [12], ["a;b"]])
    rows = [["Phrases"], [], header, ["order", 'a "big", {size}'], ["count", 7]]
    path = save("a.xlsx", Main=rows, Test=[header, ["order", "held out"]], Notes=[["to do"]])
    domain = load_domain(path)
    assert marked(domain) == {"order": ['a "big", {size}'], "count": ["7"]}
    assert domain.types["size"].values == (Value("12"), Value("a;b"))
    assert (next(domain.phrases()).place.line, "Notes" in messages(domain)) == (4, True)
    assert list(map(markup.render, load_phrases(path))) == ["held out"]
    assert load_domain(path.parent) == domain
    assert "cannot unzip" in refusal("b.xlsx", path.read_bytes()[:-99])


def test_korean_particles_may_follow_a_slot(load):
    assert check(load("a.yaml", "intents:\n  a: |\n    [서울](city)에 가자\n    가자\n    출발")) == []


def test_a_closed_list_knows_its_values_however_they_are_composed_or_spaced(load):
    lists = "lists: {x: {closed: true, values: [Z\u00fcrich, Mia's]}}"
    domain = load("a.yaml", f"intents:\n  a: |\n    [Zu\u0308rich](x) [mia 's](x)\n{lists}")
    assert (len(domain.types["x"].values), domain.problems) == (2, ())


def test_a_list_file_with_no_values_is_named(write, load, refusal):
    write("lists/city.csv", "")
    assert "list file is empty" in messages(load("a.csv", "text,intent\nto {city},go"))
    write("lists/city.csv", "id,synonyms\n1,OSL")
    assert "line 1: no column holds the values" in refusal("a.csv", "text,intent\nto {city},go")
