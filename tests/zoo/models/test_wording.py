"""Negation, questions, excluded values, roles, runs of values and several requests."""

from random import Random

import numpy as np
import pytest

import zoo
from zoo.core.cues import cues_of, joiners
from zoo.core.parse import MAX_REQUESTS
from zoo.domain.roles import counterparts
from zoo.layers.clauses import ClauseCandidates, RequestSplitter
from zoo.layers.moods import Mood
from zoo.layers.words import split_words, strings
from zoo.models.shared.wording import mood_reader

OFFICE = """
intents:
  start_machine: |
    start the {machine}
    switch on the {machine}
    power up the {machine}
    get the {machine} running
  stop_machine: |
    stop the {machine}
    switch off the {machine}
    shut down the {machine}
    halt the {machine}
  order: |
    order {supply}
    order {supply} and {supply}
    we need more {supply}
    buy some {supply} for the office
  cancel_order: |
    cancel the {supply} order
    we don't need {supply} anymore
    drop {supply} from the order
  move_desk: |
    move my desk from [Leeds](old_site) to [York](new_site)
    transfer me to [Bath](new_site) from [Leeds](old_site)
    relocate me to [York](new_site)
  note: |
    take a note {words}
    write down {words}
    make a note that {words}
  book_room: |
    book the {room} room
    reserve the {room} room
    book a room
slots:
  words: free_text
lists:
  machine: [printer, scanner, projector, kettle]
  supply: [paper, pens, toner, staples, coffee, paper clips]
  old_site: [Leeds]
  new_site: [York, Bath]
  room: {closed: true, values: [north, south, garden]}
"""


def load(folder, text):
    (folder / "domain.yaml").write_text(text, "utf-8")
    return zoo.load_domain(folder / "domain.yaml")


@pytest.fixture(scope="module")
def office(tmp_path_factory):
    return load(tmp_path_factory.mktemp("office"), OFFICE)


@pytest.fixture(scope="module")
def parser(office):
    return zoo.train(office)


def requests(parse):
    """Each as its intent and its values."""
    return [(one.intent, *(slot.value for slot in one.slots)) for one in (parse, *parse.others) if one.intent]


@pytest.mark.parametrize(
    "text",
    [
        "don't start the printer",
        "please do not switch off the scanner",
        "there's no need to order pens",
        "I'd rather you didn't book the north room",
        "never shut down the projector",
        "don't cancel the toner order",
        "who switched off the kettle",
        "did you order staples?",
        "I already booked the garden room",
        "start everything except the kettle",
        "the printer is running",
    ],
)
def test_what_is_not_asked_for_is_not_done(parser, text):
    assert requests(parser.parse(text)) == []


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("don't forget to order coffee", [("order", "coffee")]),
        ("could you stop the scanner?", [("stop_machine", "scanner")]),
        ("we don't need staples", [("cancel_order", "staples")]),
        ("write down don't touch the kettle", [("note", "don't touch the kettle")]),
        ("write down buy milk and stop the printer", [("note", "buy milk and stop the printer")]),
        ("start the printer, not the scanner", [("start_machine", "printer")]),
        ("order pens instead of toner", [("order", "pens")]),
        ("order pens toner and paper clips", [("order", "pens", "toner", "paper clips")]),
        ("stop the printer and the scanner", [("stop_machine", "printer", "scanner")]),
        (
            "stop the kettle and start the projector",
            [("stop_machine", "kettle"), ("start_machine", "projector")],
        ),
        (
            "switch the kettle on and the printer off",
            [("start_machine", "kettle"), ("stop_machine", "printer")],
        ),
        ("the kettle is off, switch it on", [("start_machine",)]),
        ("start the uh scanner", [("start_machine", "scanner")]),
        ("Order toner. Then book the south room.", [("order", "toner"), ("book_room", "south")]),
        ("don't stop the printer, but order paper", [("order", "paper")]),
    ],
)
def test_what_is_asked_for_is_done(parser, text, expected):
    assert requests(parser.parse(text)) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("move my desk from York to Leeds", {"old_site": "York", "new_site": "Leeds"}),
        ("relocate me to Ouagadougou", {"new_site": "Ouagadougou"}),
    ],
)
def test_roles_follow_the_wording(parser, text, expected):
    assert {slot.slot: slot.text for slot in parser.parse(text).slots} == expected


def test_a_closed_list_reports_what_it_turned_down(parser):
    turned_down, plain = parser.parse_batch(["book the attic room", "please book a room"])
    assert (turned_down.intent, turned_down.slots) == ("book_room", ())
    assert [tuple(miss) for miss in turned_down.unmatched] == [("room", 9, 14, "attic")]
    assert not plain.unmatched


def test_further_requests_have_offsets_into_the_text_whatever_they_are_batched_with(parser):
    random = Random(0)
    parts = ["stop the kettle", "order pens 📎", "start the scanner", "book the north room", "héllo", ""]
    glue = [" and ", ", then ", ". ", " "]
    texts = [random.choice(glue).join(random.sample(parts, random.randint(1, 6))) for _ in range(40)]
    parses = parser.parse_batch(texts)
    assert sum(bool(parse.others) for parse in parses) > 10
    for text, parse in zip(texts, parses, strict=True):
        assert requests(parser.parse(text)) == requests(parse)
        for slot in (slot for one in (parse, *parse.others) for slot in one.slots):
            assert not slot.resolved or text[slot.start : slot.end] == slot.value


def test_a_reply_is_neither_split_nor_refused(parser):
    parse = parser.parse("don't panic and stop the kettle", expected_slot="words", intents=["note"])
    assert (parse.intent, parse.others) == ("note", ())


def test_a_model_without_the_encoder_heeds_the_cues(office):
    parser = zoo.train(office, "crf_maxent", steps=100, samples=600)
    texts = ["don't start the printer", "start the printer and order pens"]
    assert list(map(requests, parser.parse_batch(texts))) == [
        [],
        [("start_machine", "printer"), ("order", "pens")],
    ]


@pytest.mark.parametrize(
    ("language", "forbidden", "harmless"),
    [
        ("en", "ok, do not open it", "why don't you open it"),
        ("de", "öffne das Tor bitte nicht", "vergiss nicht, das Tor zu öffnen"),
        ("de-CH", "das Tor nicht öffnen", "öffne das Tor"),
        ("fr", "n’ouvre pas le portail", "n'oublie pas d'ouvrir le portail"),
        ("es", "no abras la puerta", "no olvides abrir la puerta"),
        ("hi", "दरवाज़ा मत खोलो", "दरवाज़ा खोलना मत भूलना"),
        ("ja", "門を開けないで", "門を開けてくれない"),
        ("zh", "请别开门", "别忘了开门"),
    ],
)
def test_each_language_has_cues_for_a_prohibition(language, forbidden, harmless):
    words = split_words(strings([forbidden, harmless]))
    tags = np.zeros(words["keys"].shape, np.int32)
    moods = mood_reader(cues_of(language), [], None)(words, tags, tags > 0)["moods"].numpy().argmax(1)
    assert moods.tolist() == [Mood.PROHIBITION, Mood.COMMAND]


@pytest.mark.parametrize(
    ("text", "clauses"),
    [
        ("mach an und dann geh", ["mach an", "geh"]),
        ("allume, puis sors", ["allume", "sors"]),
        ("开门然后关灯", ["开门", "关灯"]),
        ("把空调再调低一点", []),
        ("pay 3.50 to Sandy", []),
    ],
)
def test_a_text_is_cut_at_its_joiners(text, clauses):
    rows = ClauseCandidates(joiners())(strings([text]))
    assert [row.decode() for row in rows["text"][~rows["whole"]].numpy()] == clauses


def test_a_text_has_a_bounded_number_of_clauses():
    rows = ClauseCandidates(joiners())(strings(["a, b, c, d, e, f, g and h", "a and b " * 100]))
    assert np.bincount(rows["owners"]).tolist() == [MAX_REQUESTS * (MAX_REQUESTS + 1) // 2, 1]
    assert b"h" in rows["text"].numpy()


def test_only_slots_that_hold_like_things_trade_values(office, tmp_path):
    assert counterparts(office) == {"old_site": {"new_site"}, "new_site": {"old_site"}}
    music = "intents:\n  add: |\n    add songs from [1999](year) to [Road Trip](playlist)\n"
    assert counterparts(load(tmp_path, music)) == {}


@pytest.mark.parametrize(
    "text", ["write down lock up then switch off the kettle", "take a note call Mia, and start the printer"]
)
def test_a_command_that_follows_free_text_is_not_acted_on(parser, text):
    parse = parser.parse(text)
    assert (parse.intent, parse.others) == ("note", ())


@pytest.mark.parametrize(
    ("free_text", "chosen"), [(False, [True, False, True]), (True, [False, True, False])]
)
def test_free_text_runs_on_even_where_the_tagger_ends_it(free_text, chosen):
    rows = ClauseCandidates(joiners())(strings(["note milk and stop music"]))
    words = split_words(rows.pop("text"))
    present, raw = words["present"].numpy(), words["raw"].numpy()
    tags = np.int32(raw == b"milk")
    parses = {name: words[name] for name in ("raw", "starts", "present")} | {
        "intent": np.int32([0, 0, 1]),
        "probability": np.float32([1, 1, 1]),
        "asks": np.array([True, True, True]),
        "familiar": np.array([True, False, True]),
        "tags": tags,
        "listed": np.zeros_like(present),
        "wording": present & (tags == 0),
        "openings": np.float32(4 * (raw == b"stop")),
    }
    assert RequestSplitter([free_text])(rows, parses)["chosen"].numpy().tolist() == chosen
