from zoo.domain import load_domain, load_phrases, markup
from zoo.domain.types import SlotType, Value


def row(text, intent, *labels):
    return {"text": text, "intent": intent, "entities": list(labels)}


def label(entity, start, end, **rest):
    return {"entity": entity, "startPos": start, "endPos": end, **rest}


def app(*utterances, **rest):
    return {"luis_schema_version": "7.0.0", "culture": "en-us", "utterances": list(utterances), **rest}


SIZES = {"name": "Sizes", "subLists": [{"canonicalForm": "large", "list": ["big"]}]}


def test_luis_nested_entities_keep_the_innermost_with_its_features(load, marked):
    size = {"name": "Size", "features": [{"modelName": "Sizes", "isRequired": True}]}
    children = [
        size,
        {"name": "Count", "instanceOf": "number"},
        {"name": "Dish", "features": [{"featureName": "Menu"}]},
    ]
    labels = [label("Count", 3, 5), label("Size", 7, 9), label("Dish", 11, 14)]
    domain = load(
        "a.json",
        app(
            row("🍕 two big pies", "Order", label("Order", 3, 14, children=labels)),
            row("sing", "None", label("Order", 0, 3)),
            entities=[{"name": "Order", "children": children}],
            closedLists=[SIZES],
            prebuiltEntities=[{"name": "number"}],
            phraselists=[{"name": "Menu", "words": "soup, salad"}],
            patterns=[{"pattern": "^[please ](get|buy) (a) {Order:Dish}[?]", "intent": "Order"}],
        ),
    )
    assert marked(domain)["Order"] == [
        "🍕 [two](Count) [big](Size) [pies](Dish)",
        *(f"{start} a {{Dish}}" for start in ("please get", "please buy", "get", "buy")),
    ]
    assert domain.types == {
        "Size": SlotType((Value("large", ("big",)),), closed=True),
        "Count": SlotType(builtin="number"),
        "Dish": SlotType((Value("soup"), Value("salad"))),
    }
    assert [markup.render(phrase) for phrase in domain.out_of_scope] == ["sing"]


def test_luis_old_schemas_have_roles_and_unlabelled_matches(load, marked):
    domain = load(
        "a.json",
        app(
            row("to oslo", "Go", label("Trip", 0, 6), label("City", 3, 6, role="To")),
            row("from ulm", "Go", label("Place::From", 5, 7)),
            row("three big ones on monday in HR-12 or b-7", "Go"),
            entities=[{"name": "City", "roles": ["To"]}, {"name": "Place", "children": ["From"]}],
            composites=[{"name": "Trip", "children": ["City"]}],
            closedLists=[SIZES],
            regex_entities=[{"name": "Form", "regexPattern": "hr-[0-9]+"}],
            prebuiltEntities=[{"name": "number", "roles": ["seats"]}, {"name": "datetimeV2"}],
            patternAnyEntities=[{"name": "Note", "explicitList": []}],
            model_features=[{"name": "cities", "words": "rome,oslo", "activated": True}],
            patterns=[{"pattern": "{number:seats} seats, {Note}", "intent": "Go"}],
        ),
    )
    assert marked(domain)["Go"] == [
        "to [oslo](To)",
        "from [ulm](Place::From)",
        "[three](number) [big](Sizes) ones on [monday](datetimeV2) in [HR-12](Form) or b-7",
        "{seats} seats, {Note}",
    ]
    types = {slot: domain.types[name] for slot, name in domain.intents["Go"].slots.items()}
    assert (types["seats"].builtin, types["datetimeV2"].builtin) == ("number", "datetime")
    assert (types["To"].values, types["Note"].free_text) == ((Value("rome"), Value("oslo")), True)


def test_a_luis_batch_test_is_a_test_and_never_joins_its_app(write, marked):
    batch = write("batch.json", [row("to rome", "Go", label("City", 3, 6)), row("sing", "None")])
    write("app.json", app(row("go", "Go")))
    assert marked(load_domain(batch.parent)) == {"Go": ["go"]}
    for path in (batch, batch.parent):
        assert [(markup.render(p), p.intent) for p in load_phrases(path)] == [
            ("to [rome](City)", "Go"),
            ("sing", None),
        ]


def test_a_label_outside_its_text_is_refused(refusal):
    assert "not within its text" in refusal("a.json", app(row("go", "Go", label("City", 0, 2))))


def test_a_clu_project(write, marked):
    lamp = {
        "listKey": "L1",
        "synonyms": [
            {"language": "en-us", "values": ["Mia's lamp"]},
            {"language": "de", "values": ["Lampe"]},
        ],
    }
    entities = [
        {"category": "Room"},
        {"category": "Device", "list": {"sublists": [lamp]}},
        {"category": "Level", "prebuilts": [{"category": "Quantity.Number"}]},
        {"category": "Code", "regex": {"expressions": [{"regexPattern": "(?<c>x[0-9])"}]}},
    ]
    utterances = [
        row("💡 hall: mia 's lamp to 5, x2", "On", {"category": "Room", "offset": 3, "length": 4}),
        row("sing", "None") | {"dataset": "Train"},
        row("to 7", "On") | {"dataset": "Test"},
        row("Lampe an", "On") | {"language": "de"},
    ]
    assets = {
        "intents": [{"category": "On"}, {"category": "None"}],
        "entities": entities,
        "utterances": utterances,
    }
    path = write(
        "a.json", {"projectFileVersion": "2022-05-01", "metadata": {"language": "en-us"}, "assets": assets}
    )
    domain = load_domain(path)
    assert marked(domain) == {"On": ["💡 [hall](Room): [mia 's lamp](Device) to [5](Level), [x2](Code)"]}
    assert domain.types["Device"] == SlotType((Value("L1", ("Mia's lamp",)),), closed=True)
    assert domain.types["Code"].patterns == ("(?P<c>x[0-9])",)
    assert (domain.language, len(domain.out_of_scope)) == ("en-US", 1)
    assert list(map(markup.render, load_phrases(path))) == ["to [7](Level)"]
    assert marked(load_domain(path, language="de")) == {"On": ["[Lampe](Device) an"]}


def test_luis_schema_1_counts_words(load, marked):
    content = app(row("go, to new york", "Go", label("City", 3, 4)), luis_schema_version="1.3.0")
    assert marked(load("a.json", content)) == {"Go": ["go, to [new york](City)"]}


def test_luis_children_labelled_beside_their_parent_keep_their_features(load, marked):
    entities = [{"name": "Order", "children": [{"name": "Count", "instanceOf": "number"}]}]
    utterance = row("two pies", "Go", label("Order", 0, 7), label("Count", 0, 2))
    domain = load("a.json", app(utterance, entities=entities, prebuiltEntities=[{"name": "number"}]))
    assert (marked(domain), domain.types["Count"].builtin) == ({"Go": ["[two](Count) pies"]}, "number")


def test_luis_grandchildren_of_one_name_stay_apart(load):
    def end(name, at):
        return label(name, at, at, children=[label("Place", at, at, children=[label("City", at, at)])])

    domain = load("a.json", app(row("a b", "Go", end("From", 0), end("To", 2))))
    assert list(domain.intents["Go"].slots) == ["From_Place_City", "To_Place_City"]


def test_shifted_offsets_are_reported_in_a_domain_and_in_a_test(write, caplog):
    path = write("a.json", [row("to rome", "Go", label("City", 3, 5))])
    load_phrases(path)
    assert "inside a word" in caplog.text
    assert "inside a word" in load_domain(path).problems[0].message
