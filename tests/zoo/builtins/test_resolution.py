import os
import subprocess
import sys
from datetime import UTC, datetime, timedelta, timezone
from typing import get_args

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from zoo.builtins import Builtin, reference_time, resolve
from zoo.builtins.numerals import Numerals
from zoo.core.errors import ZooError

NOW = reference_time(datetime(2024, 2, 28, 14, 0), "America/Los_Angeles")  # a Wednesday

# Under each language and kind: `text = value`, or text alone if it must stay as it is.
CASES = """
# en number
42 = 42; twenty five = 25; Twenty-Five = 25; a hundred and five = 105; twelve hundred = 1200; zero = 0
1,500 = 1500; 3.5 = 3.5; two point five = 2.5; two and a half = 2.5; minus five = -5; -7 = -7; ４２ = 42
a dozen = 12; two dozen = 24; half a dozen = 6; a couple = 2; 5 million = 5000000; four five six = 456
a million = 1000000; 1.5 million = 1500000; 10 000 = 10000; a few; lots; 5 or 6; 1,2,3; 3rd; twenty twenty
+4 = 4; .5 = 0.5; 2x = 2; 1.5k = 1500; 5 hundred = 500; 1½ = 1.5; 30 lakh = 3000000; 1/0
point five = 0.5; 111,111,111,111,111,111,111,111,111,111,111
one half = 0.5; 1 1/2 = 1.5; three quarters of a million = 750000; 5 of
# en ordinal
the third = 3; 3rd = 3; twenty first = 21; second = 2; the 102nd = 102; the second one = 2; last
third or fourth
# en date
tomorrow = 2024-02-29; Today = 2024-02-28; the day after tomorrow = 2024-03-01; yesterday = 2024-02-27
friday = 2024-03-01; next friday = 2024-03-01; wednesday = 2024-02-28; next wednesday = 2024-03-06
last friday = 2024-02-23; friday next week = 2024-03-08; the third = 2024-03-03; the 30th = 2024-03-30
May 3 = 2024-05-03; may the fourth = 2024-05-04; the twenty second of june = 2024-06-22; 1 Jan = 2025-01-01
march second = 2024-03-02; july 4, 1976 = 1976-07-04; june first twenty twenty six = 2026-06-01
3/5/2024 = 2024-03-05; 25/12/24 = 2024-12-25; 2024-02-29 = 2024-02-29; friday march 1st = 2024-03-01
in three days = 2024-03-02; two weeks ago = 2024-02-14; a week from today = 2024-03-06; tonight = 2024-02-28
next week = 2024-W10; next month = 2024-03; next year = 2025; january = 2025-01; march 2027 = 2027-03
this weekend = 2024-03-02/2024-03-03; the 5th of next month = 2024-03-05; christmas = 2024-12-25
5th of March 2019 = 2019-03-05; today's = 2024-02-28; mondays
tomorrow at 5 = 2024-02-29; february 30; monday march 1st; every monday; friday 13; someday
today tomorrow; the second monday; 5 pm; 13/13/2024; in 99999999999 days; may 5 24
twenty twenty five = 2025; 12-Mar-21 = 2021-03-12; three days back = 2024-02-25; coming week = 2024-W10
monday to friday = 2024-03-04/2024-03-08; June 4 to 9 = 2024-06-04/2024-06-09
may 4-20 = 2024-05-04/2024-05-20
1-8 september = 2024-09-01/2024-09-08; between dec 29 and jan 3 = 2024-12-29/2025-01-03; friday to today
before friday = ../2024-02-29; after friday = 2024-03-02/..; since monday = 2024-02-26/..
until may = ../2024-05-31; by friday = 2024-02-28/2024-03-01; from monday onwards = 2024-03-04/..
last 7 days = 2024-02-21/2024-02-27; last 2 months = 2023-12-01/2024-01-31
within 3 days = 2024-02-28/2024-03-02
the past 2 weeks = 2024-02-15/2024-02-28; for 10 days from may 1 = 2024-05-01/2024-05-11; next 0 days
first tuesday of october = 2024-10-01; the last day of the month = 2024-02-29; sixth monday of may
second last friday in march = 2024-03-22; the first of the month = 2024-03-01; monday in may; the next day
end of the month = 2024-02-21/2024-02-29; mid march = 2024-03-11/2024-03-20; q3 2025 = 2025-07-01/2025-09-30
this summer = 2024-06-21/2024-09-23; week 12 = 2024-W12; the week after next = 2024-W11
a week from friday = 2024-03-08; 3 fridays from now = 2024-03-15; monday in two weeks = 2024-03-11
the week of may 15 = 2024-W20; the rest of the week = 2024-02-28/2024-03-03; in a few days
easter = 2024-03-31; last easter = 2023-04-09; ash wednesday 2025 = 2025-03-05; thanksgiving = 2024-11-28
the monday after thanksgiving = 2024-12-02; Labor Day = 2024-09-02; diwali 2023 = 2023-11-12; diwali 2190
chinese new year 2025 = 2025-01-29; lent 2025 = 2025-03-05/2025-04-19; ramadan 2025 = 2025-03-01/2025-03-29
good friday to easter monday = 2024-03-29/2024-04-01
2025Q4 = 2025-10-01/2025-12-31; on or after june 3 = 2024-06-03/..; presidents' day = 2025-02-17
# en-CA date
thanksgiving = 2024-10-14
# en-AU date
next summer = 2024-12-21/2025-03-20
# en-GB date
3/5/2024 = 2024-05-03; independence day
# en time
half past seven = 07:30:00; quarter to eight = 07:45:00; ten past 6 pm = 18:10:00; 5:30 PM = 17:30:00
five thirty pm = 17:30:00; seven oh five = 07:05:00; six forty five a.m. = 06:45:00; 12 am = 00:00:00
12pm = 12:00:00; noon = 12:00:00; midnight = 00:00:00; 17:05 = 17:05:00; 5.30pm = 17:30:00; 530pm = 17:30:00
eight in the evening = 20:00:00; 2 at night = 02:00:00; seven = 07:00:00; quarter to one pm = 12:45:00
half seven = 07:30:00; 9 o'clock = 09:00:00; in ten minutes = 14:10:00; morning = 06:00:00/12:00:00
12 noon = 12:00:00
0530 = 05:30:00; seventeen hundred = 17:00:00
25:00; 5:75; 14 am; tomorrow; 3 to 5 = 15:00:00/17:00:00; 5 pm EST = 14:00:00; after 5 = 17:00:00/..
between 3 and 4 = 15:00:00/16:00:00; 10-11 am = 10:00:00/11:00:00; 11 to 1 pm = 11:00:00/13:00:00
by 2pm = ../14:00:00; 9 am UTC+2 = 23:00:00; noon Tokyo time = 19:00:00; noon Plork time; 3 and 4
# en datetime
tomorrow at 5 = 2024-02-29T17:00:00-08:00; 5 pm tomorrow = 2024-02-29T17:00:00-08:00; tomorrow = 2024-02-29
at 5 = 2024-02-28T17:00:00-08:00; 9 am = 2024-02-29T09:00:00-08:00; today at 5 = 2024-02-28T17:00:00-08:00
tonight at 8 = 2024-02-28T20:00:00-08:00; tonight at 2 = 2024-02-29T02:00:00-08:00
midnight = 2024-02-29T00:00:00-08:00; now = 2024-02-28T14:00:00-08:00; 07:30 = 2024-02-29T07:30:00-08:00
in an hour and a half = 2024-02-28T15:30:00-08:00; 20 minutes from now = 2024-02-28T14:20:00-08:00
in thirty seconds = 2024-02-28T14:00:30-08:00; in 2 days at noon = 2024-03-01T12:00:00-08:00
tomorrow morning = 2024-02-29T06:00:00-08:00/2024-02-29T12:00:00-08:00
july 4 at 9 pm = 2024-07-04T21:00:00-07:00; march 10 at 2:30 am = 2024-03-10T03:30:00-07:00
in 264 hours = 2024-03-10T15:00:00-07:00; 2024-05-03T10:15 = 2024-05-03T10:15:00-07:00
may 5 6 pm = 2024-05-05T18:00:00-07:00; may 5 11 am = 2024-05-05T11:00:00-07:00
the 5th at 6 = 2024-03-05T18:00:00-08:00; next week at 5; 5 pm or 6 pm; ten minutes
for two hours; in 5; on 5 = 2024-03-05; ten to five = 2024-02-28T16:50:00-08:00
10 to 11 am = 2024-02-29T10:00:00-08:00/2024-02-29T11:00:00-08:00
wednesday at 9 am = 2024-03-06T09:00:00-08:00
10 pm to 2 am = 2024-02-28T22:00:00-08:00/2024-02-29T02:00:00-08:00
tomorrow after 5 = 2024-02-29T17:00:00-08:00/..
9 to 5 = 2024-02-29T09:00:00-08:00/2024-02-29T17:00:00-08:00; 2024-05-03T10:15:00Z = 2024-05-03T03:15:00-07:00
by 5pm = 2024-02-28T14:00:00-08:00/2024-02-28T17:00:00-08:00; july 4 at noon EST = 2024-07-04T09:00:00-07:00
the last hour = 2024-02-28T13:00:00-08:00/2024-02-28T14:00:00-08:00; easter at 10 = 2024-03-31T10:00:00-07:00
4 pm for 30 minutes = 2024-02-28T16:00:00-08:00/2024-02-28T16:30:00-08:00
# en duration
3/4 hour = PT45M; another hour = PT1H; 2 more minutes = PT2M; 1:30:00 = PT1H30M; 5 nights = P5D; 3 quarters
hour and a half = PT1H30M; 1 hour, 5 minutes, and 3 seconds = PT1H5M3S
twenty five minutes = PT25M; an hour and a half = PT1H30M; half an hour = PT30M; 90 min = PT90M
one and a half hours = PT1H30M; 1.5 hours = PT1H30M; three quarters of an hour = PT45M; 2h30 = PT2H30M
1h 30m = PT1H30M; thirty second = PT30S; a second = PT1S; twenty one seconds = PT21S; 10-minute = PT10M
two weeks = P2W; a week and 2 days = P9D; 1 day 2 hours = P1DT2H; 6 months = P6M; 0.5 seconds = PT0.5S
a couple of hours = PT2H; for five minutes = PT5M; a while; 5; half a month; 5 to 10 minutes; 5-10 minutes
5 ms
1 1/2 hours = PT1H30M; one half hour = PT30M; two half hours; a full hour = PT1H; another 5 minutes = PT5M
# de number
einundzwanzig = 21; eine = 1; 1.500 = 1500; 2,5 = 2.5; zwei komma fünf = 2.5; anderthalb = 1.5
eine million = 1000000
# de ordinal
dritten = 3; 3. = 3; der erste = 1
# de date
morgen = 2024-02-29; Übermorgen = 2024-03-01; nächsten Freitag = 2024-03-01; am dritten Mai = 2024-05-03
3.5.2024 = 2024-05-03; 3.5. = 2024-05-03; vor zwei Tagen = 2024-02-26; nächste Woche = 2024-W10
am 10.10 = 2024-10-10; vom 4. bis 9. Juni = 2024-06-04/2024-06-09; 14./15.10. = 2024-10-14/2024-10-15
übernächste Woche = 2024-W11; Ende des Monats = 2024-02-21/2024-02-29; Pfingstmontag = 2024-05-20
Tag der Deutschen Einheit = 2024-10-03; seit Montag = 2024-02-26/..; letzter Montag im März = 2024-03-25
# de time
halb acht = 07:30:00; viertel vor acht = 07:45:00; 17 Uhr 30 = 17:30:00; acht Uhr abends = 20:00:00
ein Uhr = 13:00:00; 3:18 = 03:18:00; fünf vor halb acht = 07:25:00; halb eins nachmittags = 12:30:00
17.30 Uhr = 17:30:00
# de datetime
morgen früh um sieben = 2024-02-29T07:00:00-08:00; in einer halben Stunde = 2024-02-28T14:30:00-08:00
heute Morgen um 9 = 2024-02-28T09:00:00-08:00; am Freitag um 15 Uhr = 2024-03-01T15:00:00-08:00
so gegen 15 Uhr = 2024-02-28T15:00:00-08:00; am 10.10 = 2024-10-10; nach 16h = 2024-02-28T16:00:00-08:00/..
# de duration
eine halbe Stunde = PT30M; anderthalb Stunden = PT1H30M; eine Viertelstunde = PT15M; zehn Minuten = PT10M
# fr number
quatre-vingt-dix-sept = 97; sept = 7; 1 500 = 1500
# fr ordinal
premier = 1; la troisième = 3; 2e = 2
# fr date
demain = 2024-02-29; vendredi prochain = 2024-03-01; le premier mai = 2024-05-01; sept aout = 2024-08-07
il y a trois jours = 2024-02-25; la semaine prochaine = 2024-W10
du 4 au 9 juin = 2024-06-04/2024-06-09; mi-mars = 2024-03-11/2024-03-20; Toussaint = 2024-11-01
# fr time
sept heures et demie = 07:30:00; 17h30 = 17:30:00; huit heures moins le quart = 07:45:00
8h du soir = 20:00:00
midi et quart = 12:15:00; dix-huit heures trente = 18:30:00
# fr datetime
le 3 = 2024-03-03; le 3 à 5h = 2024-03-03T17:00:00-08:00
demain à 9h = 2024-02-29T09:00:00-08:00; dans deux heures = 2024-02-28T16:00:00-08:00
dans une heure et demie = 2024-02-28T15:30:00-08:00
# fr duration
une heure et demie = PT1H30M; un quart d'heure = PT15M; trente secondes = PT30S; deux heures trente = PT2H30M
# es number
treinta y dos = 32; dos y medio = 2.5
# es ordinal
segundo = 2; el tercer = 3; vigésimo segundo = 22
# es date
mañana = 2024-02-29; pasado manana = 2024-03-01; el viernes pasado = 2024-02-23; tres de mayo = 2024-05-03
del 4 al 9 de junio = 2024-06-04/2024-06-09; antes del viernes = ../2024-02-29; Viernes Santo = 2024-03-29
# es time
las siete y media = 07:30:00; ocho menos cuarto = 07:45:00; a las cinco de la tarde = 17:00:00
# es datetime
el 3 = 2024-03-03; el 3 de mayo a las 5 = 2024-05-03T17:00:00-07:00
mañana a las 7 de la mañana = 2024-02-29T07:00:00-08:00; en media hora = 2024-02-28T14:30:00-08:00
# es duration
una hora y media = PT1H30M; un segundo = PT1S; dos horas y diez minutos = PT2H10M
# hi number
पच्चीस = 25; पांच = 5; दो सौ पचास = 250; ४२ = 42; दो लाख = 200000; डेढ़ = 1.5; डेढ़ हज़ार = 1500
# hi ordinal
तीसरा = 3; पहली = 1; पाँचवाँ = 5
# hi date
कल = 2024-02-29; अगले शुक्रवार = 2024-03-01; तीन मई = 2024-05-03; दो दिन पहले = 2024-02-26
सोमवार से शुक्रवार तक = 2024-03-04/2024-03-08; होली = 2024-03-25; पिछले 7 दिन = 2024-02-21/2024-02-27
# hi time
साढ़े सात बजे = 07:30:00; शाम पाँच बजे = 17:00:00; पौने आठ बजे = 07:45:00; डेढ़ बजे = 13:30:00
# hi datetime
कल सुबह 7 बजे = 2024-02-29T07:00:00-08:00; दस मिनट बाद = 2024-02-28T14:10:00-08:00
# hi duration
डेढ़ घंटे = PT1H30M; आधा घंटा = PT30M; बीस मिनट = PT20M
# zh number
二十五 = 25; 两千 = 2000; 一百零五 = 105; 三万五千 = 35000; 三点五 = 3.5; 两个 = 2; 一百五
# zh ordinal
第三 = 3; 第2个 = 2
# zh date
明天 = 2024-02-29; 下周五 = 2024-03-08; 五月三号 = 2024-05-03; 2025年11月3日 = 2025-11-03; 三天后 = 2024-03-02
6月4日到9日 = 2024-06-04/2024-06-09; 周五之前 = ../2024-02-29; 中秋节 = 2024-09-17
# zh time
七点半 = 07:30:00; 下午两点 = 14:00:00; 晚上八点零五分 = 20:05:00; 中午一点 = 13:00:00
中午十二点半 = 12:30:00
# zh datetime
下周三三点 = 2024-03-06T15:00:00-08:00; 半小时后 = 2024-02-28T14:30:00-08:00
# zh duration
一个半小时 = PT1H30M; 十分钟 = PT10M; 三个月 = P3M; 一分半 = PT1M30S; 两天 = P2D
# ja number
二十五 = 25; 三千五百 = 3500; 一万 = 10000; 3つ = 3; 十万 = 100000
# ja ordinal
三番目 = 3; 2つ目 = 2
# ja date
明日 = 2024-02-29; 来週の金曜日 = 2024-03-08; ５月３日 = 2024-05-03; 3日後 = 2024-03-02; 15日 = 2024-03-15
6月4日から9日まで = 2024-06-04/2024-06-09; 3月上旬 = 2024-03-01/2024-03-10; こどもの日 = 2024-05-05
# ja time
七時半 = 07:30:00; 午後3時15分 = 15:15:00; 8時10分前 = 07:50:00
# ja datetime
明日の朝7時 = 2024-02-29T07:00:00-08:00; 1時間後 = 2024-02-28T15:00:00-08:00
# ja duration
1時間半 = PT1H30M; 十分間 = PT10M; 3日間 = P3D
# en digits
007 = 007; zero zero seven = 007; double five oh one = 5501; 12 34 = 1234; twenty three forty = 2340; 12a; 1.5
# en phone
(415) 555-0199 = +14155550199; +44 (0)20 7946 0018 = +442079460018; five five five oh one six three = 5550163
one eight hundred five five five oh one nine nine = +18005550199; +999 1; 12
# de phone
030 901820 = +4930901820
# en email
Ada@Example.com = Ada@example.com; j o e seventy seven at example dot co dot uk = joe77@example.co.uk; a@b
first dot last at example.org = first.last@example.org; john smith at example dot com
# de email
ada punkt lund at example punkt de = ada.lund@example.de
# en url
example.com = https://example.com; HTTP://Example.com/A?b=1 = http://example.com/A?b=1; javascript:alert(1)
www dot example dot com slash shop = https://www.example.com/shop; ada@example.com
# ru date
завтра = 2024-02-29; 3 мая = 2024-05-03; через три дня = 2024-03-02
# ru number
две тысячи двадцать пять = 2025
# it duration
venti minuti = PT20M
# nl time
half acht
# ko datetime
10월 10일 = 2024-10-10
# xx date
2024-05-03 = 2024-05-03
"""


def cases():
    for line in CASES.strip().splitlines():
        if line.startswith("#"):
            _, language, kind = line.split()
            continue
        for case in line.split("; "):
            text, _, value = case.partition(" = ")
            numeric = value and kind in ("number", "ordinal")
            yield language, kind, text, (float if "." in value else int)(value) if numeric else value or text


@pytest.mark.parametrize(("language", "kind", "text", "value"), list(cases()))
def test_resolves_what_it_understands_and_nothing_else(language, kind, text, value):
    resolved = resolve(kind, text, language, NOW)
    assert (resolved, type(resolved)) == (value, type(value))


@pytest.mark.parametrize("machine_zone", ["Pacific/Kiritimati", "UTC"])
def test_tomorrow_follows_the_callers_clock_on_any_machine(machine_zone):
    program = (
        "from datetime import datetime; from zoo.builtins import *;"
        "now = datetime.fromisoformat('2024-02-28T23:30-08:00');"
        "print(resolve('date', 'tomorrow', 'en', reference_time(now, None)))"
    )
    output = subprocess.check_output([sys.executable, "-c", program], env=os.environ | {"TZ": machine_zone})
    assert output.split() == [b"2024-02-29"]


def test_the_zone_converts_an_aware_time_and_labels_a_naive_one():
    assert reference_time(datetime(2024, 2, 29, 7, 30, tzinfo=UTC), "America/Los_Angeles").day == 28
    assert (
        reference_time(datetime(2024, 2, 29, 7, 30), "Asia/Tokyo").isoformat() == "2024-02-29T07:30:00+09:00"
    )
    assert abs(reference_time(None, None) - datetime.now(UTC)) < timedelta(minutes=1)


@pytest.mark.parametrize("zone", ["Europe/Olso", "../etc", "Europe", "a\0b"])
def test_an_unknown_zone_is_named(zone):
    with pytest.raises(ZooError, match="not an IANA time zone"):
        reference_time(None, zone)


@settings(derandomize=True, deadline=None, max_examples=150)
@given(st.integers(0, 999_999), st.sampled_from(["en", "de", "fr", "es", "hi", "zh", "ja"]))
def test_spelled_numbers_read_back(number, language):
    assert resolve("number", Numerals(language).spellings(number)[0], language, NOW) == number


WORDS = sorted({word for _, _, text, _ in cases() for word in text.split()})


@settings(derandomize=True, deadline=None, max_examples=500)
@given(
    st.text(st.characters(), max_size=20) | st.lists(st.sampled_from(WORDS), max_size=5).map(" ".join),
    st.sampled_from(get_args(Builtin)),
    st.sampled_from(["en", "de", "zh", ""]),
    st.datetimes(timezones=st.just(timezone(timedelta(hours=-8)))),
)
def test_an_unknown_word_always_leaves_the_text_as_it_is(text, kind, language, now):
    resolve(kind, text, language, now)
    assert resolve(kind, f"{text} plork", language, now) == f"{text} plork"
