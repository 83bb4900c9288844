import pytest

SHOP = """
intents:
  buy: |
    buy some [{0}](item)
    I want [{1}](item) please
    order {{item}} now
  cancel: |
    cancel the [{1}](item)
    {3}
lists:
  item: [{0}, {2}]
"""
WORDS = {
    "bakery": ("bread", "buns", "cake", "never mind"),
    "dairy": ("milk", "cheese", "cheese", "forget about it\n    stop the [milk](item) order"),
    "florist": ("roses", "tulips", "lilies", "call it off"),
}


@pytest.fixture
def shops(tmp_path):
    """Three domain files whose models have the same shapes."""
    for name, words in WORDS.items():
        (tmp_path / f"{name}.yaml").write_text(SHOP.format(*words))
    return [tmp_path / f"{name}.yaml" for name in WORDS]


@pytest.fixture
def quick(tiny_encoder):
    return {"encoder": str(tiny_encoder), "steps": 10, "samples": 48, "units": 8, "projection": 8}
