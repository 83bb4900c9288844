from datetime import UTC, datetime

import pytest

from zoo.core.errors import ZooError
from zoo.core.parse import Unmatched
from zoo.serving.signatures import decode, encode

NOW = datetime(2024, 2, 14, 10, tzinfo=UTC)
TEXT = "book gold tomorrow in oslo and call at 5 and pay 40 euros"


def slots(prefix, *found):
    """Each slot is its name, text, value, built-in type and whether it is listed. A padded column follows."""
    names, texts, values, resolvers, listed = zip(*found, ("", "", "", "", 0), strict=True)
    columns = {
        "names": [name.encode() for name in names],
        "values": [value.encode() for value in values],
        "builtins": [resolver.encode() for resolver in resolvers],
        "ids": [b""] * len(names),
        "starts": [TEXT.index(text) for text in texts],
        "ends": [TEXT.index(text) + len(text) for text in texts],
        "confidences": [0.9] * len(names),
        "listed": list(listed),
        "count": len(found),
    }
    return {prefix + name: [column] for name, column in columns.items()}


FIRST = {
    **{"intent": [b"book"], "confidence": [0.8], "error": [b""], "language": [b"en"]},
    **slots(
        "slot_",
        ("verb", "book", "book", "", 1),
        ("day", "tomorrow", "tomorrow", "datetime", 0),
        ("word", "in", "in", "number", 0),
        ("city", "oslo", "Oslo", "", 1),
    ),
}
OUTPUTS = {
    **FIRST,
    **slots("other_slot_", ("when", "5", "5", "datetime", 0), ("sum", "40", "40", "money max=50", 0)),
    **{"other_count": [2], "other_intents": [[b"call", b"pay", b""]], "other_confidences": [[0.6, 0.9, 0]]},
    **{"other_starts": [[31, 45, 0]], "other_ends": [[40, 57, 0]], "other_slot_requests": [[0, 1, 0]]},
    **{"unmatched_count": [1], "unmatched_names": [[b"tier", b""]]},
    **{"unmatched_starts": [[5, 0]], "unmatched_ends": [[9, 0]]},
}


def parsed(outputs, **options):
    return decode([TEXT], outputs, {"now": NOW, **options})[0]


def test_a_slot_says_whether_its_value_is_more_than_text():
    assert [slot.resolved for slot in parsed(OUTPUTS).slots] == [True, True, False, True]


def test_an_earlier_export_decodes_without_the_newer_outputs():
    parse = parsed({name: output for name, output in FIRST.items() if name != "slot_listed"})
    assert [slot.resolved for slot in parse.slots] == [False, True, False, True]
    assert parse.to_dict().keys() == {"text", "intent", "confidence", "slots"}


def test_each_request_resolves_apart_from_the_others():
    call, pay = parsed(OUTPUTS).to_dict()["others"]
    assert call == {
        "intent": "call",
        "confidence": 0.6,
        "slots": [
            {"slot": "when", "start": 39, "end": 40, "text": "5", "confidence": 0.9, "resolved": True}
            | {"value": "2024-02-14T17:00:00+00:00", "alternatives": ["2024-02-15T05:00:00+00:00"]}
        ],
    }
    assert [(slot["value"], slot["unit"]) for slot in pay["slots"]] == [(40, "EUR")]


def test_what_a_closed_list_turned_down_is_reported():
    parse = parsed(OUTPUTS)
    assert parse.unmatched == (Unmatched("tier", 5, 9, "gold"),)
    assert parse.to_dict()["unmatched"] == [{"slot": "tier", "start": 5, "end": 9, "text": "gold"}]


@pytest.mark.parametrize(
    ("least", "intents"),
    [(0.6, ["book", "call", "pay"]), (0.8, ["book", "pay"]), (0.85, [None, "pay"]), (1, [None])],
)
def test_min_confidence_holds_for_every_request(least, intents):
    parse = parsed(OUTPUTS, min_confidence=least)
    assert [request.intent for request in (parse, *parse.others)] == intents
    assert bool(parse.slots) == bool(parse.unmatched) == bool(parse.intent)


@pytest.mark.parametrize("least", [-0.1, 70, float("nan")])
def test_min_confidence_is_a_probability(least):
    with pytest.raises(ZooError, match="from 0 to 1"):
        encode([TEXT], {"min_confidence": least})
