from zoo.domain import load_domain
from zoo.domain.types import SlotType, Value


def test_yaml_across_files(write, marked):
    write(
        "entities/size.yaml",
        "type: entity\nname: size\nautomatically_extensible: no\nvalues:\n- 1.10\n- [large, big]",
    )
    path = write(
        "intents/order.yaml",
        """
        # Orders
        ---
        type: intent
        name: order
        slots:
          - {name: cup, entity: size}
        utterances:
          - a [cup](big) one [when:snips/datetime](at noon)
          - one [cup] at [when]
          - [cup]
        """,
    )
    domain = load_domain(path.parents[1])
    assert marked(domain) == {"order": ["a [big](cup) one [at noon](when)", "one {cup} at {when}", "{cup}"]}
    assert domain.intents["order"].slots == {"cup": "size", "when": "snips/datetime"}
    assert domain.types == {
        "size": SlotType((Value("1.10"), Value("large", ("big",))), closed=True),
        "snips/datetime": SlotType(builtin="datetime"),
    }
    assert domain.problems == ()


def test_json_and_what_it_cannot_carry_over(load, marked):
    chunks = [{"text": "acenda a"}, {"text": " sala ", "entity": "room", "slot_name": "where"}]
    room = {
        "data": [{"value": "sala", "synonyms": ["salão"]}],
        "use_synonyms": False,
        "matching_strictness": 0.5,
    }
    dataset = {
        "language": "pt_br",
        "intents": {"on": {"utterances": [{"data": chunks}]}},
        "entities": {"room": room},
    }
    domain = load("a.json", dataset)
    assert (marked(domain), domain.language) == ({"on": ["acenda a [sala](where)"]}, "pt-BR")
    assert domain.types["room"] == SlotType((Value("sala"),))
    first, second = (problem.message for problem in domain.problems)
    assert "use_synonyms" in first
    assert "matching_strictness" in second


def test_the_bare_json_of_the_benchmark(load, marked):
    data = {"Play": [{"data": [{"text": "play "}, {"text": "jazz", "entity": "genre"}]}]}
    assert marked(load("a.json", data)) == {"Play": ["play [jazz](genre)"]}


def test_mistakes_are_named_with_their_lines(load, marked, lines_of):
    domain = load(
        "a.yaml",
        """
        type: intent
        name: go
        utterances:
          - to [city:place](Oslo)
          - to [city](Rome
          - to [city] (Rome)
          - to [citty](Ulm)
          - to [city:town](Bonn)
        """,
    )
    assert marked(domain) == {"go": ["to [Oslo](city)", "to [Ulm](citty)", "to [Bonn](city)"]}
    assert lines_of(domain.problems, "stray bracket") == [5, 6]
    assert lines_of(domain.problems, 'Did you mean "city"?') == [7]
    assert lines_of(domain.problems, "Kept the earlier") == [8]
