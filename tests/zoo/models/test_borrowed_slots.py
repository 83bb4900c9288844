import pytest

import zoo

GARDEN = """
share_slots: true
intents:
  water: |
    water the [roses](plant) on [monday](day)
    give the [tulips](plant) some water [tomorrow](day)
    sprinkle the [ferns](plant)
    water the [herbs](plant) on [friday](day)
  prune: |
    prune the [roses](plant)
    cut back the [ferns](plant)
    trim the [herbs](plant)
lists:
  day: [monday, tuesday, friday, tomorrow]
"""


@pytest.mark.parametrize(("borrow", "days"), [(True, [("day", "tuesday")]), (False, [])])
def test_a_slot_that_only_another_intent_shows_is_not_dropped(tmp_path, borrow, days):
    (tmp_path / "garden.yaml").write_text(GARDEN)
    parser = zoo.train(tmp_path / "garden.yaml", steps=100, samples=200, borrow_slots=borrow)
    dated, plain = parser.parse_batch(["prune the tulips on tuesday", "please trim the roses"])
    assert dated.intent == plain.intent == "prune"
    assert [(slot.slot, slot.text) for slot in dated.slots] == [("plant", "tulips"), *days]
    assert [(slot.slot, slot.text) for slot in plain.slots] == [("plant", "roses")]
