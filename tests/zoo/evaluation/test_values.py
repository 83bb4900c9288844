import pytest

from zoo.core.parse import Slot
from zoo.evaluation.values import has_value


@pytest.mark.parametrize(
    ("value", "unit", "right", "wrong"),
    [
        (3, None, ["3", "3.0"], ["4", "three", "3 USD", "nan"]),
        (20.5, "USD", ["20.5", "20.50 USD"], ["20.5 EUR", "20"]),
        ("007", None, ["007"], ["7"]),
        ("New York", None, ["New York"], ["new york"]),
        ("2024-02-26", None, ["2024-02-26"], ["2024-02-26T00:00", "2024-W09"]),
        ("19:30:00", None, ["19:30"], ["07:30", "2024-02-29T19:30"]),
        (
            "2024-02-29T17:00:00-08:00",
            None,
            ["2024-02-29T17:00", "2024-02-29 17:00-08:00", "2024-03-01T01:00Z"],
            ["2024-02-29", "2024-02-29T17:00Z", "17:00"],
        ),
        ("06:00:00/12:00:00", None, ["06:00/12:00"], ["06:00", "06:00/11:00"]),
    ],
)
def test_a_stated_value_is_compared_by_what_it_means(value, unit, right, wrong):
    slot = Slot("slot", 0, 1, "x", value, 1.0, resolved=True, unit=unit)
    assert [stated for stated in right + wrong if has_value(slot, stated)] == right
