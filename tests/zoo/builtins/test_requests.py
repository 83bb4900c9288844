import re
import subprocess
import sys
from datetime import UTC, date, datetime, timedelta

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from zoo.builtins import Mention, resolve_together

NOW = datetime(2024, 2, 14, 10, tzinfo=UTC)  # a Wednesday


def resolved(marked, resolver, language="en", now=NOW):
    """Resolves `from [2] to [4 pm](time)`."""
    text, mentions = "", []
    for before, said, own in re.findall(r"([^[]*)(?:\[(.*?)\](?:\((.*?)\))?)?", marked):
        text += before
        if said:
            mentions.append(Mention(own or resolver, said, len(text), len(text) + len(said)))
        text += said
    return resolve_together(text, mentions, language, now)


def short(value):
    return value.removeprefix("2024-").removesuffix(":00+00:00")


@pytest.mark.parametrize(
    ("language", "marked", "values"),
    [
        ("en", "from [June 4] to [9]", "06-04 06-09"),
        ("en", "from [June 4][-9]", "06-04 06-09"),
        ("en", "from [4] to [9 June]", "06-04 06-09"),
        ("en", "on [June 4], [9] and [12]", "06-04 06-09 06-12"),
        ("en", "from [the 20th] to [the 23rd of August]", "08-20 08-23"),
        ("en", "we arrive [July 12th] and leave [the 15th]", "07-12 07-15"),
        ("en", "from [friday] to [wednesday]", "02-16 02-21"),
        ("en", "arrive [friday] and leave [thursday]", "02-16 02-22"),
        ("en", "arrive [June 4] and leave [3 days later]", "06-04 06-07"),
        ("en", "arrive [June 4] and leave [the next day]", "06-04 06-05"),
        ("en", "the party is [friday], remind me [thursday]", "02-16 02-15"),
        ("en", "from [December 29] to [January 3]", "12-29 2025-01-03"),
        ("en", "move it from [june 9] to [june 4]", "06-09 06-04"),
        ("en", "move it from [june 9] to [the 4th]", "06-09 06-04"),
        ("en", "move it from [3 pm tomorrow] to [5]", "02-15T15:00 02-15T17:00"),
        ("en", "from [2] to [4 pm]", "02-14T14:00 02-14T16:00"),
        ("en", "from [10 pm] to [6]", "02-14T22:00 02-15T06:00"),
        ("en", "block [tomorrow](date) from [2](time) to [4 pm](time)", "02-15 14:00:00 16:00:00"),
        ("en", "block [friday] from [9] to [5]", "02-16 02-16T09:00 02-16T17:00"),
        ("en", "from [2] to [4 pm] on [friday]", "02-16T14:00 02-16T16:00 02-16"),
        ("en", "remind me [tomorrow] to call at [5 pm]", "02-15 02-15T17:00"),
        ("en", "[friday night](date) at [8](time)", "02-16 20:00:00"),
        ("en", "remind me at [6 pm] of the call [tomorrow at 9]", "02-14T18:00 02-15T09:00"),
        ("en", "wake me [tomorrow at 5]", "02-15T05:00"),
        ("en", "dinner [friday at 7]", "02-16T19:00"),
        ("en", "I ordered on [december 28]", "2023-12-28"),
        ("en", "On [december 28], I paid", "2023-12-28"),
        ("en", "I ordered a cake for [december 28]", "12-28"),
        ("en", "I was hoping to come on [friday]", "02-16"),
        ("en", "my flight was cancelled, get me another on [friday]", "02-16"),
        ("en", "what did I spend from [monday] to [friday]", "02-05 02-09"),
        ("en", "sales on [friday](date prefer=past)", "02-09"),
        ("en", "sales [next friday](date prefer=past)", "02-16"),
        ("en", "I asked about [friday](date prefer=future)", "02-16"),
        ("de", "ich habe am [28. Dezember] bestellt", "2023-12-28"),
        ("de", "vom [4.] bis [9. Juni]", "06-04 06-09"),
        ("de", "weck mich [morgen um 5]", "02-15T05:00"),
        ("fr", "du [4] au [9 juin]", "06-04 06-09"),
        ("fr", "j'ai commandé [le 28 décembre]", "2023-12-28"),
        ("es", "del [4] al [9 de junio]", "06-04 06-09"),
        ("es", "lo compré [el viernes]", "02-09"),
        ("hi", "[शुक्रवार] से [बुधवार] तक", "02-16 02-21"),
        ("zh", "[6月4日]到[9日]", "06-04 06-09"),
        ("zh", "我[12月28日]买了一本书", "2023-12-28"),
        ("ja", "[6月4日]から[9日]まで", "06-04 06-09"),
        ("ja", "[12月28日]に注文しました", "2023-12-28"),
    ],
)
def test_dates_and_times_complete_each_other(language, marked, values):
    assert [short(found.value) for found in resolved(marked, "datetime", language)] == values.split()


@pytest.mark.parametrize(
    ("text", "readings"),
    [
        ("tomorrow at 5", "02-15T17:00 02-15T05:00"),
        ("tomorrow at 9", "02-15T09:00 02-15T21:00"),
        ("tomorrow at 5 pm", "02-15T17:00"),
        ("next friday", "02-16 02-23"),
        ("next monday", "02-19"),
        ("wednesday", "02-14 02-21"),
        ("3/5", "03-05 05-03"),
        ("december 28", "12-28 2023-12-28"),
        ("june 4", "06-04"),
    ],
)
def test_other_readings_are_listed_only_where_there_are_some(text, readings):
    [found] = resolved(f"[{text}]", "datetime")
    assert list(map(short, (found.value, *found.alternatives))) == readings.split()


@pytest.mark.parametrize(
    ("language", "kind", "marked", "amounts"),
    [
        ("en", "number", "from [15][-40] euros", [(15, None), (40, None)]),
        ("en", "number", "from [-15] to [-4]", [(-15, None), (-4, None)]),
        ("en", "number", "set it to -[4]", [(-4, None)]),
        ("en", "number min=0 max=100", "[100] or [101] or [-1]", [(100, None), None, None]),
        ("en", "money", "[$2.3 million], [twelve dollars fifty]", [(2300000, "USD"), (12.5, "USD")]),
        ("en", "money", "[50 cents], [50p], [Rs. 500]", [(0.5, "USD"), (0.5, "GBP"), (500, "INR")]),
        ("en", "money", "[5 pesos], [3 euros 5], [5 apples]", [None, None, None]),
        ("en", "money", "from [15] to [40 euros]", [(15, "EUR"), (40, "EUR")]),
        ("en", "money", "pay [40] euros now, or £[30]", [(40, "EUR"), (30, "GBP")]),
        ("en", "money", "send [5] all at once", [(5, None)]),
        ("en-CA", "money", "[$5] or [5 US dollars]", [(5, "CAD"), (5, "USD")]),
        ("es-MX", "money", "[cinco pesos]", [(5, "MXN")]),
        ("de", "money", "[1.200,50 €], [zwölf Euro fünfzig]", [(1200.5, "EUR"), (12.5, "EUR")]),
        ("zh", "money", "[五十块]", [(50, "CNY")]),
        ("en", "percentage", "[20%], [twenty per cent], [half]", [(20, None), (20, None), None]),
        ("en", "temperature", "[19.5°C] then [70 degrees]", [(19.5, "celsius"), (70, None)]),
        ("en", "temperature", "[5 below zero], [5 km]", [(-5, None), None]),
        ("ja", "temperature", "[摂氏20度]", [(20, "celsius")]),
        ("en", "quantity", "[a pound and a half], [250ml]", [(1.5, "pound"), (250, "milliliter")]),
        ("en", "quantity", "[5 feet 6 inches], [half a kilo]", [(5.5, "foot"), (0.5, "kilogram")]),
        ("en", "quantity", "put [5] in the box", [(5, None)]),
        ("de", "quantity", "[anderthalb Liter]", [(1.5, "liter")]),
    ],
)
def test_amounts_have_their_sign_unit_and_bounds(language, kind, marked, amounts):
    assert [found and found[:2] for found in resolved(marked, kind, language)] == amounts


DAYS = st.sampled_from(["friday", "monday", "the 3rd", "the 31st", "feb 29", "june 4", "december 28"])


@settings(derandomize=True, deadline=None, max_examples=300)
@given(DAYS, DAYS, st.integers(0, 1500), st.sampled_from(["date", "date prefer=past"]))
def test_a_range_never_runs_backwards(start, end, days_later, resolver):
    first, last = resolved(f"from [{start}] to [{end}]", resolver, now=NOW + timedelta(days_later))
    assert date.fromisoformat(first.value) <= date.fromisoformat(last.value)


def test_everyday_values_load_no_heavy_library():
    program = (
        "import sys; from zoo.builtins import *;"
        "print(resolve('datetime', 'friday from 2 to 4 pm', 'en', reference_time()).count('T'),"
        "resolve('number', 'five', 'en', reference_time()),"
        "*{'holidays', 'phonenumbers', 'dateparser', 'unicode_rbnf'} & sys.modules.keys())"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True).split() == ["2", "5"]
