import subprocess
import sys
from datetime import UTC, datetime
from typing import get_args

import pytest

from zoo.builtins import Builtin, Mention, lookalike, patterns, range_ends, resolve_together, samples

KINDS = get_args(Builtin)


def unresolved(language):
    now = datetime(2024, 2, 28, tzinfo=UTC)
    return [
        text
        for kind in KINDS
        for text in samples(kind, language, ranges=True)
        if resolve_together(text, [Mention(kind, text, 0, len(text))], language, now) == [None]
    ]


@pytest.mark.parametrize("language", ["en", "en-GB", "de", "fr", "es", "hi", "zh", "ja"])
def test_every_sample_resolves(language):
    assert unresolved(language) == []
    assert all(len(set(samples(kind, language))) >= 20 for kind in KINDS)


@pytest.mark.parametrize("language", ["it", "nl", "ru", "ko", "pt-BR", "xx"])
def test_other_languages_get_samples_from_locale_data(language):
    assert len(unresolved(language)) < 0.02 * sum(len(samples(kind, language)) for kind in KINDS)


def test_samples_are_the_same_in_another_process_and_need_no_tensorflow():
    program = (
        "import sys, zoo.builtins as b; print(ascii(b.samples('date', 'de')), 'tensorflow' in sys.modules)"
    )
    output = subprocess.check_output([sys.executable, "-c", program], text=True)
    assert output.strip() == f"{samples('date', 'de')!a} False"


@pytest.mark.parametrize(
    ("kind", "value", "other"),
    [
        ("number", "1,200.5", "b12"),
        ("ordinal", "23RD", "23"),
        ("date", "2024-02-29", "2024"),
        ("date", "May 3rd, 2031", "may"),
        ("time", "5:30 p.m.", "530"),
        ("datetime", "7時半", "半"),
        ("duration", "2 hours and 17 mins", "2 hourglasses"),
        ("number", "+4", "4+"),
        ("money", "$2.3 million", "2.3"),
        ("percentage", "12.5 %", "%"),
        ("temperature", "-4°C", "4 km"),
        ("quantity", "250ml", "ml"),
        ("digits", "0042 17", "4a"),
        ("phone", "(415) 555-0199", "415"),
        ("email", "j_o-e+x@mail.example.co.uk", "joe@example.org."),
        ("url", "https://example.com/a?b=1", "example.com/a."),
    ],
)
def test_patterns_match_in_re2(kind, value, other):
    import tensorflow as tf

    matched = tf.strings.regex_full_match([value, other], f"(?i){'|'.join(patterns(kind))}")
    assert matched.numpy().tolist() == [True, False]


@pytest.mark.parametrize(
    ("values", "kind"),
    [
        (["555 0142", "+44 7700 900123", "(202) 555-0117"], "phone"),
        (["ada@example.com"], "email"),
        (["www.example.com", "https://example.org/a"], "url"),
        (["ada@example.com", "Ada"], None),
        (["2024-05-03", "3.5.2024"], None),
        (["12345678"], None),
        ([], None),
    ],
)
def test_a_list_looks_like_a_type_only_if_all_its_values_do(values, kind):
    assert lookalike(values) == kind


@pytest.mark.parametrize(("language", "joiner"), [("en", "to"), ("de", "bis"), ("es", "al"), ("zh", "到")])
@pytest.mark.parametrize("kind", ["number", "date", "time"])
def test_the_ends_of_a_range_resolve_in_order(kind, language, joiner):
    ends = range_ends(kind, joiner, language)
    assert ends
    assert not range_ends(kind, "plork", language)
    for start, end in ends:
        text = f"{start}-{end}"
        mentions = [Mention(kind, start, 0, len(start)), Mention(kind, end, len(start) + 1, len(text))]
        first, last = resolve_together(text, mentions, language, datetime(2024, 2, 28, tzinfo=UTC))
        assert first.value < last.value
