from zoo.domain.builtin_hints import builtin_patterns, builtin_samples
from zoo.domain.grammar import Grammar

STAY = """
    intents:
      stay: ["a room from {arrival} to {departure} for {guests} guests"]
    slots: {arrival: date, departure: date, guests: number}
"""


def test_the_ends_of_a_range_are_shortened_and_keep_their_slots(load):
    phrases = [sample.phrase for sample in Grammar(load("d.yaml", STAY)).sample(200)]
    dashed = [p for p in phrases if p.text[p.spans[0].end : p.spans[1].start].strip() == "-"]
    assert 10 < len(dashed) < 100
    for phrase in dashed:
        arrival, departure, guests = phrase.spans
        assert (arrival.slot, departure.slot) == ("arrival", "departure")
        assert phrase.text[: arrival.start] == "a room from "
        assert phrase.text[departure.end : guests.start] == " for "
        assert phrase.text[guests.end :] == " guests"


def test_a_range_is_one_value_only_where_no_two_slots_hold_its_ends(load):
    one = load("one.yaml", "intents: {stay: ['a room {when}']}\nslots: {when: date}")
    alone, paired = (set(builtin_samples(domain, "date", [])) for domain in (one, load("two.yaml", STAY)))
    assert paired < alone


def test_an_open_list_of_addresses_learns_from_that_type_and_a_closed_one_does_not(load):
    template = "intents: {mail: ['write to {who}']}\nlists: {who: {closed: %s, values: [a@b.org, cy@d.com]}}"
    open_list, closed = (load(f"{flag}.yaml", template % flag) for flag in ("false", "true"))
    assert builtin_patterns(open_list, "who", []) and builtin_samples(open_list, "who", [])
    assert not builtin_patterns(closed, "who", []) and not builtin_samples(closed, "who", [])
