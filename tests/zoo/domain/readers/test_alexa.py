import pytest

from zoo.core.errors import DomainError
from zoo.domain import load_domain, load_phrases
from zoo.domain.readers import extras
from zoo.domain.types import SlotType, Value


def model(*intents, types=(), **rest):
    return {"interactionModel": {"languageModel": {"intents": list(intents), "types": list(types)}, **rest}}


def intent(name, *samples, **slots):
    slots = [
        {"name": slot, **(rest if isinstance(rest, dict) else {"type": rest})} for slot, rest in slots.items()
    ]
    return {"name": name, "samples": list(samples), "slots": slots}


def test_types_keep_synonyms_ids_and_built_ins(load):
    size = {
        "name": "Size",
        "values": [{"id": "007", "name": {"value": "large", "synonyms": ["big 🍕", "large"]}}],
    }
    slots = {"size": "Size", "n": "AMAZON.NUMBER", "note": "AMAZON.SearchQuery", "who": "AMAZON.Artist"}
    domain = load("en-GB.json", model(intent("Order", "{n} {size} for {who} {note}", **slots), types=[size]))
    assert domain.intents["Order"].slots == slots
    assert domain.types == {
        "Size": SlotType((Value("large", ("big 🍕",), "007"),)),
        "AMAZON.NUMBER": SlotType(builtin="number"),
        "AMAZON.SearchQuery": SlotType(free_text=True),
        "AMAZON.Artist": SlotType(),
    }
    assert (domain.name, domain.language) == ("shop", "en-GB")
    assert ["AMAZON.Artist" in problem.message for problem in domain.problems] == [True]


def test_older_layouts_and_literals(load, marked):
    content = {"intents": [intent("Say", "say {hello|word} in {c}", word="AMAZON.LITERAL", c="C")]}
    content["types"] = [{"name": "C", "values": ["red"]}]
    domain = load("a.json", {"languageModel": content})
    assert domain == load("b.json", content)
    assert marked(domain) == {"Say": ["say [hello](word) in {c}"]}
    assert domain.types["C"].values == (Value("red"),)


def test_slot_samples_are_replies_and_fallback_samples_out_of_scope(load):
    city = {"type": "AMAZON.City", "samples": ["to {city}"]}
    dialog = {
        "intents": [{"name": "Fly", "slots": [{"name": "day", "type": "AMAZON.DATE", "samples": ["{day}"]}]}]
    }
    fallback = intent("AMAZON.FallbackIntent", "sing a song")
    domain = load("a.json", model(intent("Fly", "book a flight", city=city), fallback, dialog=dialog))
    assert list(domain.intents) == ["Fly"]
    assert [reply.text for reply in domain.intents["Fly"].replies] == ["to {city}", "{day}"]
    assert domain.intents["Fly"].slots == {"city": "AMAZON.City", "day": "AMAZON.DATE"}
    assert [phrase.text for phrase in domain.out_of_scope] == ["sing a song"]


@pytest.mark.parametrize(
    ("locale", "phrase"),
    [("de-DE", "hilfe"), ("ja-JP", "ヘルプ"), ("fr-CA", "aide"), ("es-MX", "ayuda"), ("hi-IN", "मदद")],
)
def test_standard_intents_get_phrases_in_the_models_language(load, marked, locale, phrase):
    assert phrase in marked(load(f"{locale}.json", model(intent("AMAZON.HelpIntent"))))["AMAZON.HelpIntent"]


def test_every_language_has_every_standard_intent_and_no_phrase_twice():
    for wording in extras.wording().values():
        phrases = [phrase for phrases in wording["intents"].values() for phrase in phrases]
        assert wording["intents"].keys() == extras.wording()["en"]["intents"].keys()
        assert len(phrases) == len(set(phrases))


def test_the_authors_samples_extend_and_overrule_default_phrases(write, marked):
    path = write("a.json", model(intent("AMAZON.StopIntent", "that will do"), intent("LightsOff", "Off")))
    stop = marked(load_domain(path))["AMAZON.StopIntent"]
    assert {"that will do", "stop"} <= set(stop)
    assert "off" not in stop
    assert [phrase.text for phrase in load_phrases(path)] == ["that will do", "Off"]


def test_japanese_loses_the_spaces_around_slots(load, marked):
    domain = load(
        "a.json", model(intent("Go", "{a} から {b} まで行きたい", a="AMAZON.TIME", b="AMAZON.TIME"))
    )
    assert (marked(domain), domain.language) == ({"Go": ["{a}から{b}まで行きたい"]}, "ja")


def test_multiple_values_are_taught_by_repeating_the_slot(load, marked):
    topping = {"type": "AMAZON.Food", "multipleValues": {"enabled": True}}
    domain = load("en-US.json", model(intent("Add", "add {t} please", t=topping)))
    assert marked(domain)["Add"] == [
        "add {t} please",
        "add {t} and {t} please",
        "add {t}, {t} and {t} please",
    ]


def test_mistakes_are_named_with_their_lines(write, marked):
    samples = ("to {city}", "via {citty}", "from {city")
    path = write("a.json", model(intent("Fly", *samples, city="Cities"), intent("Empty")))
    domain, lines = load_domain(path), path.read_text().split("\n")
    assert marked(domain) == {"Fly": ["to {city}"]}
    found = [(lines[problem.place.line - 1].strip(), problem.message) for problem in domain.problems]
    assert [line for line, _ in found[:2]] == ['"via {citty}",', '"from {city"']
    for (_, message), words in zip(
        found, ('mean "city"', "stray brace", "not defined", '"Empty"'), strict=True
    ):
        assert words in message


def test_a_skill_folder_with_one_language(write, marked):
    write("skill-package/skill.json", {"manifest": {}})
    write("lambda/scores.csv", "text,label\na,b")
    path = write("skill-package/interactionModels/custom/en-US.json", model(intent("Hi", "hello")))
    domain = load_domain(path.parents[3])
    assert (marked(domain), domain.name, load_domain(path).name) == ({"Hi": ["hello"]}, "shop", "shop")
    write("skill-package/interactionModels/custom/de-DE.json", model(intent("Hi", "hallo")))
    with pytest.raises(DomainError, match="one language's files"):
        load_domain(path.parents[3])
    assert marked(load_domain(path.parents[3], language="de")) == {"Hi": ["hallo"]}


def test_an_intent_schema_is_read_with_its_files_unless_there_is_a_model(write, marked):
    slots = [{"name": "sign", "type": "LIST_OF_SIGNS"}, {"name": "note", "type": "AMAZON.LITERAL"}]
    schema = write("speechAssets/IntentSchema.json", {"intents": [{"intent": "Ask", "slots": slots}]})
    lines = write("speechAssets/SampleUtterances.txt", "Ask about {sign}\n\nAsk\tsay {hi|note}\nAks why")
    write("speechAssets/customSlotTypes/LIST_OF_SIGNS", "Leo\nVirgo")
    domain = load_domain(schema.parents[1])
    assert marked(domain) == {"Ask": ["about {sign}", "say [hi](note)"]}
    assert domain.types["LIST_OF_SIGNS"].values == (Value("Leo"), Value("Virgo"))
    assert [problem.place.line for problem in domain.problems] == [4]
    assert load_domain(schema) == load_domain(lines) == domain
    write("models/en-US.json", model(intent("Ask", "newer")))
    assert marked(load_domain(schema.parents[1])) == {"Ask": ["newer"]}
