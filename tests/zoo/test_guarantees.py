"""What the default model promises, including the faults that users of other engines have reported."""

import unicodedata
from datetime import UTC, datetime

import pytest

import zoo
from zoo.core.parse import MAX_CHARACTERS

ASSISTANT = """
intents:
  travel: |
    ferry from [Bergen](origin) to [Kiel](destination)
    I want to sail to [Riga](destination) from [Bergen](origin)
    any boats from [Bergen](origin) [tomorrow](day)
    take me to [Kiel](destination)
    book a ferry to {destination} on {day}
  open_list: |
    open [Ana](owner)'s list
    show me [Piet](owner)'s list
  pause: |
    wait [5](minutes)min
    pause for [ten](minutes) minutes
  learn: |
    teach me [C](language)
    I want to learn [Node.js](language)
  toppings: |
    add [ham](topping) [olives](topping)
    put {topping} on my pizza
    add {topping} and {topping}
    top it with {topping}
  coffee: |
    a [small](size) coffee
    get me a [small](size) latte
    one coffee
  play: |
    play [Jolene](song)
    put on [Hurt](song) please
    play something by {artist}
  taxes: |
    sales tax in the state of [Ohio](state)
    import duty for the country [Peru](country)
  recipe: |
    how do I make [soup](food)
    a recipe for {food}
  track: |
    track [QP481](code)
    where is parcel {code}
  note: |
    note that {note}
    write down {note}
  switch: |
    switch the lamp [on](power)
    turn [off](power) the heater
  call: |
    call [Jo Smith](contact)
    ring {contact} for me
  answer: |
    {letter}
    the answer is {letter}
  continue: |
    continue
    carry on
  rare: [engage the flux capacitor]

slots:
  {origin: port, destination: port, day: date, owner: owner, minutes: number, language: language,
   topping: topping, size: size, song: song, artist: artist, state: state, country: country, food: food,
   code: code, note: note, power: power, contact: contact, letter: letter}

lists:
  port: [Bergen, Kiel, Riga, Tallinn, Gdańsk, Hull]
  owner: [Ana, Piet]
  language: [C, C++, "C#", Node.js]
  topping: [ham, olives, goat cheese, onions, red peppers]
  size: {closed: true, values: [small, {value: large, synonyms: [jumbo], id: L}]}
  song: [Jolene, Hurt, Creep, "The Night We Ran, Part 2"]
  artist: {values: []}
  state: [Ohio, {value: California, synonyms: [CA]}]
  country: [Peru, {value: Canada, synonyms: [CA]}]
  food: [soup, pâte, pâté]
  code: {patterns: '[A-Z]{2}\\d{3}', values: [QP481]}
  note: {free_text: true}
  power: {closed: true, values: [on, off]}
  contact: [Jo Smith, Ben]
  letter: {closed: true, values: [a, b, c, d]}
"""

POLYGLOT = """
language: zh
intents:
  go: |
    我要去[上海](city)
    帮我订一张去[广州](city)的票
    [東京](city)に行きたい
    ich möchte nach [Köln](city) fahren
  weather: |
    [मुंबई](city) का मौसम
    [पुणे](city) में बारिश होगी क्या
    [上海](city)天气怎么样
    [東京](city)の天気を教えて
    wie wird das Wetter in [Köln](city)
lists:
  city: [上海, 广州, 北京, 東京, 大阪, मुंबई, पुणे, दिल्ली, Köln, München]
"""


def train(text, folder, **options):
    (folder / "domain.yaml").write_text(text, "utf-8")
    return zoo.train(folder / "domain.yaml", **options)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("assistant")


@pytest.fixture(scope="module")
def parser(folder):
    chatter = "".join(f"    how is the weather in district {n}\n" for n in range(200))
    return train(ASSISTANT.replace("\nslots:", f"  weather: |\n{chatter}\nslots:"), folder)


def meaning(parse):
    return parse.intent, *((slot.slot, slot.value) for slot in parse.slots)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("open Noor's list", ("open_list", ("owner", "Noor"))),
        ("wait 12min", ("pause", ("minutes", 12))),
        ("teach me C++.", ("learn", ("language", "C++"))),
        (
            "add onions goat cheese olives",
            ("toppings", *(("topping", x) for x in ("onions", "goat cheese", "olives"))),
        ),
        ("a jumbo coffee", ("coffee", ("size", "large"))),
        ("a gigantic coffee", ("coffee",)),
        ("play the night we ran, part 2", ("play", ("song", "The Night We Ran, Part 2"))),
        ("play something by Femi Kuti?", ("play", ("artist", "Femi Kuti"))),
        ("sales tax in the state of CA", ("taxes", ("state", "California"))),
        ("import duty for the country CA", ("taxes", ("country", "Canada"))),
        ("a recipe for pâte", ("recipe", ("food", "pâte"))),
        ("a recipe for PÂTÉ", ("recipe", ("food", "pâté"))),
        (unicodedata.normalize("NFD", "a recipe for pâté"), ("recipe", ("food", "pâté"))),
        ("ferry to Bergen from Riga", ("travel", ("destination", "Bergen"), ("origin", "Riga"))),
        ("take me to gdansk", ("travel", ("destination", "Gdańsk"))),
        ("track QP481", ("track", ("code", "QP481"))),
        ("track ZX907", ("track", ("code", "ZX907"))),
        ("note that side by side, we make a team", ("note", ("note", "side by side, we make a team"))),
        ("switch the lamp off", ("switch", ("power", "off"))),
        ("call Chidinma Okafor", ("call", ("contact", "Chidinma Okafor"))),
    ],
)
def test_meaning(parser, text, expected):
    assert meaning(parser.parse(text)) == expected


@pytest.mark.parametrize("form", ["NFC", "NFD"])
def test_offsets_survive_emoji_and_letters_that_change_length(parser, form):
    text = unicodedata.normalize(form, "👩‍👩‍👧 İİ take me to Tallinn")
    slot = parser.parse(text).slots[-1]
    assert (slot.slot, slot.start, slot.end) == ("destination", len(text) - 7, len(text))


@pytest.mark.parametrize("ending", ["", "?"])
def test_every_training_phrase_parses_back(parser, folder, ending):
    phrases = [
        phrase for phrase in zoo.load_domain(folder / "domain.yaml").phrases() if not phrase.has_blanks
    ]
    for phrase, parse in zip(
        phrases, parser.parse_batch([phrase.text + ending for phrase in phrases]), strict=True
    ):
        assert parse.intent == phrase.intent
        assert [(slot.slot, slot.start, slot.end) for slot in parse.slots] == [
            span[:3] for span in phrase.spans
        ]


def test_a_listed_value_has_its_id(parser):
    assert parser.parse("a jumbo coffee").slots[0].id == "L"


def test_dates_follow_the_callers_clock_and_zone(parser):
    late = datetime(2024, 2, 29, 7, 30, tzinfo=UTC)
    parse = parser.parse("any boats from Hull tomorrow", now=late, timezone="America/Los_Angeles")
    assert parse.slots[-1].value == "2024-02-29"


def test_text_past_the_limit_is_reported(parser):
    parse = parser.parse("call Ben " + "x" * MAX_CHARACTERS)
    assert (parse.intent, parse.slots) == (None, ())
    assert str(MAX_CHARACTERS) in parse.error


def test_out_of_scope_text_gets_no_intent_even_with_one_intent(tmp_path):
    recipes = """
    intents:
      find: |
        find a recipe for [pasta](dish)
        how do I cook [rice](dish)
        show me {dish} recipes
        I want to make {dish} tonight
    lists:
      dish: [pasta, rice, lentil soup, pad thai]
    """
    parser = train(recipes, tmp_path)
    refused = ["qzxv plork", "j", "???", "73920", "", "who is the mayor of Lima", "my bicycle has a puncture"]
    assert [parse.intent for parse in parser.parse_batch(refused)] == [None] * len(refused)
    assert meaning(parser.parse("find a recipe for Khachapuri Adjaruli")) == (
        "find",
        ("dish", "Khachapuri Adjaruli"),
    )


@pytest.mark.parametrize("slot", ["origin", "destination"])
@pytest.mark.parametrize("reply", ["Riga", "Nuku Alofa."])
def test_a_bare_reply_fills_the_expected_slot(parser, slot, reply):
    assert meaning(parser.parse(reply, expected_slot=slot)) == ("travel", (slot, reply.rstrip(".")))


def test_an_expected_slot_does_not_capture_another_command_or_open_a_closed_list(parser):
    assert parser.parse("one coffee", expected_slot="destination").intent == "coffee"
    assert parser.parse("colossal", expected_slot="size").slots == ()


def test_a_filter_excludes_the_other_intents(parser):
    assert meaning(parser.parse("c", intents=["answer"])) == ("answer", ("letter", "c"))
    assert parser.parse("continue", intents=["answer"]).intent != "continue"


def test_intents_are_ranked(parser):
    ranking = parser.parse("take me to Hull", top=3).ranking
    assert (len(ranking), ranking[0].intent) == (3, "travel")
    assert ranking[0].confidence > ranking[1].confidence >= ranking[2].confidence
    assert [name for name, _ in parser.parse("take me to Hull", top=3, intents=["call"]).ranking] == ["call"]


def test_extra_values_count_for_their_request_alone(parser):
    extra = {"contact": ["The Man For Me"], "size": ["Venti"]}
    texts = ["call the man for me", "a venti coffee"]
    assert list(map(meaning, parser.parse_batch(texts, values=extra))) == [
        ("call", ("contact", "The Man For Me")),
        ("coffee", ("size", "Venti")),
    ]
    assert meaning(parser.parse("a venti coffee")) == ("coffee",)


@pytest.mark.parametrize(
    "options", [{"intents": ["cal"]}, {"expected_slot": "cal"}, {"values": {"cal": ["x"]}}]
)
def test_an_unknown_name_in_a_request_is_an_error(parser, options):
    with pytest.raises(zoo.ZooError, match='"cal"'):
        parser.parse("call Ben", **options)


def test_other_languages_get_the_multilingual_encoder_and_it_exports(tmp_path):
    train(POLYGLOT, tmp_path, out=tmp_path / "model", samples=300, steps=100)
    expected = {
        "我要去北京": ("go", 3, 5),
        "दिल्ली का मौसम": ("weather", 0, 6),
        "大阪の天気はどう": ("weather", 0, 2),
        "ich will nach München reisen": ("go", 14, 21),
    }
    for parse in zoo.load(tmp_path / "model").parse_batch(list(expected)):
        [slot] = parse.slots
        assert (parse.intent, slot.start, slot.end) == expected[parse.text]
