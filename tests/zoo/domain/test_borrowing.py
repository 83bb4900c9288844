import pytest

from zoo.domain import load_domain, to_yaml
from zoo.domain.borrowing import borrowable_slots

TRIPS = """
    share_slots: true
    intents:
      drive:
        - drive to [Oslo](destination) on [friday](day)
        - take me to [Rome](destination), avoiding [traffic](obstacle)
        - book seat [12](seat)
      events:
        - concerts in [Oslo](place)
      roads:
        - how is the traffic
      heat:
        - set it to [21](degrees)
      note:
        - note {words}
    slots: {destination: destination, day: day, obstacle: obstacle, seat: seat, place: place,
            degrees: degrees, words: free_text}
"""


def names(domain):
    return {intent: {name for name, _ in slots} for intent, slots in borrowable_slots(domain).items()}


def test_an_intent_borrows_only_values_that_it_has_no_use_for(load):
    assert names(load("trips.yaml", TRIPS)) == {
        "drive": set(),
        "events": {"day", "obstacle", "seat", "degrees"},
        "roads": {"destination", "day", "seat", "place", "degrees"},
        "heat": {"destination", "day", "obstacle", "place"},
    }


def test_nothing_is_borrowed_unless_slots_are_shared(load):
    assert names(load("trips.yaml", TRIPS.replace("share_slots: true", ""))) == {}


def test_many_phrases_would_have_shown_a_slot(load):
    many = TRIPS.replace("how is the traffic", "(a|b|c|d|e|f) (g|h|i|j|k) traffic")
    assert names(load("trips.yaml", many)).keys() == {"drive", "events", "heat"}


def test_wording_is_matched_in_text_without_spaces(load):
    text = "share_slots: true\nintents:\n  开: ['打开[客厅](房间)的[灯](设备)']\n  关: [把灯关了]\n"
    assert names(load("home.yaml", text))["关"] == {"房间"}


@pytest.mark.parametrize(
    ("name", "content", "shared"),
    [
        ("a.jsonl", '{"text": "hi", "intent": "greet"}\n', True),
        ("a.csv", "text,intent\nhi,greet\n", True),
        ("nlu.yml", "nlu:\n- intent: greet\n  examples: |\n    - hi\n", True),
        ("a.yaml", "intents: {greet: [hi]}\n", False),
        ("a.yaml", "type: intent\nname: greet\nutterances: [hi]\n", False),
    ],
)
def test_slots_are_shared_where_a_format_cannot_tie_them_to_intents(load, name, content, shared):
    domain = load(name, content)
    assert domain.share_slots is shared
    assert load("converted.yaml", to_yaml(domain)) == domain


def test_a_folder_can_switch_sharing_off(write):
    write("a.csv", "text,intent\nhi,greet\n")
    assert not load_domain(write("more.yaml", "format: 2\nshare_slots: false\n").parent).share_slots
