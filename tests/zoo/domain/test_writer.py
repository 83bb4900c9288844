import tempfile
from pathlib import Path
from typing import get_args

import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from zoo.domain import load_domain, markup, save_domain, to_yaml
from zoo.domain.types import Builtin, Domain, Intent, SlotType, Value

AWKWARD = [
    "no",
    "007",
    "1.10",
    "~",
    "null",
    "value",
    "<<",
    "date",
    "free_text",
    "a #b",
    "a: b",
    "- a",
    "[a](b)",
]
texts = st.one_of(
    st.sampled_from(AWKWARD),
    st.text("[]{}()\\#:'\"*&|,- \n\taé上🍕\x85\u2028", min_size=1, max_size=6),
    st.text(st.characters(codec="utf-8"), min_size=1, max_size=6),
).filter(lambda text: text == text.strip())


@st.composite
def values(draw):
    text, *synonyms = draw(st.lists(texts, min_size=1, max_size=3, unique=True))
    return Value(text, tuple(synonyms), draw(st.just("") | texts))


slot_types = st.builds(
    SlotType,
    values=st.lists(values(), max_size=3, unique_by=lambda value: value.text).map(tuple),
    closed=st.booleans(),
    patterns=st.sampled_from([(), (r"\d+",), (" [A-Z]{2} ", "'|#")]),
    builtin=st.none() | st.sampled_from(get_args(Builtin)),
    free_text=st.booleans(),
)


@st.composite
def phrases(draw, intent, slots, types, min_size=0):
    pieces = texts.map(markup.Piece)
    if slots:
        pieces |= st.sampled_from(sorted(slots)).map(markup.blank)
    if open_slots := sorted(slot for slot in slots if not types[slots[slot]].closed):
        pieces |= st.builds(markup.Piece, texts, st.sampled_from(open_slots), st.just(False), st.none())
    drawn = draw(st.lists(st.lists(pieces, min_size=1, max_size=3), min_size=min_size, max_size=2))
    return tuple(markup.join(each, intent, None) for each in drawn)


@st.composite
def domains(draw):
    types = draw(st.dictionaries(texts, slot_types, min_size=1, max_size=3))
    intents = {}
    for name in draw(st.lists(texts, min_size=1, max_size=3, unique=True)):
        slots = draw(st.dictionaries(texts, st.sampled_from(sorted(types)), max_size=3))
        intents[name] = Intent(draw(phrases(name, slots, types, 1)), slots, draw(phrases(name, slots, types)))
    return Domain(
        "shop", intents, types, draw(st.sampled_from(["en", "no", "pt-BR"])), draw(phrases(None, {}, {}))
    )


@settings(derandomize=True, deadline=None, max_examples=100)
@given(domains())
def test_a_round_trip_loses_nothing(domain):
    with tempfile.TemporaryDirectory() as folder:
        save_domain(domain, Path(folder, "a.yaml"))
        again = load_domain(Path(folder, "a.yaml"))
    assert (again, again.name, list(again.intents)) == (domain, domain.name, list(domain.intents))


def test_other_yaml_readers_see_text_too(load):
    written = yaml.safe_load(to_yaml(load("a.yaml", "language: no\nintents: {on: [007, 1.10, '{number}']}")))
    intents = {"on": ["007", "1.10", "{number}"]}
    assert written == {
        "format": 2,
        "name": "a",
        "language": "no",
        "intents": intents,
        "slots": {"number": "number"},
    }
