import shutil

import pytest

from zoo.core.errors import DomainError
from zoo.domain import load_domain, sources, to_yaml
from zoo.domain.types import SlotType, Value


def says(*chunks, **rest):
    data = [
        {"text": c} if isinstance(c, str) else dict(zip(("text", "meta", "alias"), c, strict=False))
        for c in chunks
    ]
    return {"data": data, **rest}


def intent(name, *parameters, **rest):
    return {"name": name, "auto": True, "responses": [{"parameters": list(parameters)}], **rest}


@pytest.fixture
def agent(write):
    files = {
        "agent": {"language": "en", "supportedLanguages": ["de"]},
        "package": {"version": "1.0.0"},
        "intents/test": intent(
            "order/pizza",
            {"name": "topping", "dataType": "@topping", "isList": True},
            {"name": "mail", "dataType": "@sys.email", "required": True},
            {"name": "source", "value": "web"},
        ),
        "intents/test_usersays_en": [
            says("with ", ("Ham", "@topping", "topping"), " for ", ("two", "@sys.ignore")),
            says("code @code:c on @sys.date:day", isTemplate=True),
        ],
        "intents/test_usersays_de": [says("mit ", ("Schinken", "@topping", "topping"))],
        "intents/Fallback": intent("Fallback", fallbackIntent=True),
        "intents/Fallback_usersays_en": [says("sing")],
        "intents/old": intent("old", userSays=[says("in ", ("red", "@look", "look"))], contexts=["x"]),
        "intents/off": intent("off", priority=-1, userSays=[says("never")]),
        "entities/topping": {"name": "topping", "isEnum": False, "automatedExpansion": False},
        "entities/topping_entries_en": [{"value": "ham", "synonyms": ["ham", "gammon"]}],
        "entities/topping_entries_de": [{"value": "ham", "synonyms": ["Schinken"]}],
        "entities/code": {"name": "code", "isRegexp": True, "automatedExpansion": True},
        "entities/code_entries_en": [{"value": "^[A-Z]{3}$", "synonyms": ["^[A-Z]{3}$"]}],
        "entities/look": {
            "name": "look",
            "isEnum": True,
            "entries": [{"value": "@topping:t"}, {"value": "@a @b"}],
        },
    }
    paths = [write(f"{name}.json", content) for name, content in files.items()]
    return paths[0].parent


def test_an_agent_reads_the_same_as_a_folder_a_zip_and_our_yaml(agent, marked, tmp_path):
    domain = load_domain(agent)
    assert marked(domain) == {
        "old": ["in [red](look)"],
        "order/pizza": [
            "with [Ham](topping) for two",
            "code {c} on {day}",
            "with [Ham](topping) and {topping} for two",
            "with [Ham](topping), {topping} and {topping} for two",
        ],
    }
    ham = (Value("ham", ("gammon",)),)
    assert domain.types == {
        "topping": SlotType(ham, closed=True),
        "code": SlotType(patterns=("[A-Z]{3}",)),
        "look": SlotType(ham),
        "@sys.date": SlotType(builtin="date"),
        "@sys.email": SlotType(builtin="email"),
    }
    assert [phrase.text for phrase in domain.out_of_scope] == ["sing"]
    for words in ("left out de", "input contexts", '"off"', 'composite entity "look"'):
        assert any(words in problem.message for problem in domain.problems)
    assert load_domain(shutil.make_archive(tmp_path / "agent", "zip", agent.parent, agent.name)) == domain
    (tmp_path / "ours.yaml").write_text(to_yaml(domain))
    assert load_domain(tmp_path / "ours.yaml") == domain


def test_another_language_can_be_asked_for(agent, marked):
    domain = load_domain(agent, language="de")
    assert (domain.language, marked(domain)["order/pizza"][0]) == ("de", "mit [Schinken](topping)")
    with pytest.raises(DomainError, match=r"nothing in fr\. Choose from: de, en"):
        load_domain(agent, language="fr")


def test_a_broken_file_stops_an_agent(agent, write):
    write("intents/test_usersays_en.json", '[{"data": [')
    with pytest.raises(DomainError, match=r"test_usersays_en\.json, line 1"):
        load_domain(agent)


@pytest.mark.parametrize(
    ("limit", "words"), [("MAX_FILES", "more than 9 files"), ("MAX_FILE_BYTES", "of 9 bytes")]
)
def test_a_zip_is_held_to_the_limits(agent, tmp_path, monkeypatch, limit, words):
    monkeypatch.setattr(sources, limit, 9)
    with pytest.raises(DomainError, match=words):
        load_domain(shutil.make_archive(tmp_path / "agent", "zip", agent))


def test_a_cut_or_foreign_zip_is_named(agent, tmp_path, write, refusal):
    shutil.make_archive(tmp_path / "agent", "zip", agent)
    assert "cannot unzip" in refusal("cut.zip", (tmp_path / "agent.zip").read_bytes()[:-40])
    other = shutil.make_archive(tmp_path / "other", "zip", write("x/a.yaml", "intents: {a: [b]}").parent)
    with pytest.raises(DomainError, match="Unzip it"):
        load_domain(other)
