import html
import json
import re
import shutil
import subprocess

import pytest

from zoo.core.parse import Parse, Slot
from zoo.domain.types import Phrase, Place, Span
from zoo.evaluation import score, write_report

MARKUP = '"><img src=x onerror="document.title=\'ran\'"></td>{{ 7 * 7 }}'

# Chromium's command line can only dump a page, so an outer page inspects the report and prints what it finds.
INSPECTOR = """<iframe src="report.html" width="1000" height="800" onload="
const page = this.contentDocument, all = (selector) => [...page.querySelectorAll(selector)];
const columns = all('.matrix thead th'), left = (cell) => Math.round(cell.getBoundingClientRect().left);
document.body.textContent = JSON.stringify({
  title: page.title,
  foreign: all('img, script, link, [src], [onerror]').length,
  ser: page.getElementById('ser').textContent,
  marks: all('mark').map((mark) => [mark.className, mark.firstChild.textContent, mark.lastChild.textContent]),
  cells: all('.matrix td[title]').map((cell) => [
    cell.parentNode.firstElementChild.textContent,
    columns.find((column) => left(column) === left(cell))?.textContent,
    cell.textContent,
  ]),
  overflow: page.documentElement.scrollWidth > 1000,
})"></iframe>"""


@pytest.fixture
def inspect(tmp_path):
    if not (chromium := shutil.which("chromium") or shutil.which("chromium-browser")):
        pytest.skip("Chromium is not on PATH")

    def in_browser(evaluation, title):
        write_report(evaluation, tmp_path / "report.html", title)
        (outer := tmp_path / "outer.html").write_text(INSPECTOR)
        flags = [
            "--headless",
            "--no-sandbox",
            "--disable-background-networking",
            "--allow-file-access-from-files",
        ]
        command = [chromium, *flags, f"--user-data-dir={tmp_path / 'profile'}", "--dump-dom", outer.as_uri()]
        page = subprocess.run(command, capture_output=True, encoding="utf-8", timeout=120, check=True).stdout
        return json.loads(html.unescape(re.search("<body>(.*)</body>", page, re.DOTALL)[1]))

    return in_browser


def test_users_text_stays_text_and_spans_are_marked(inspect):
    text = f"👩‍👩‍👧 Oslo {MARKUP}\u202e"
    phrase = Phrase(text, MARKUP, (Span("city", 6, 10), Span(MARKUP, 11, len(text))), Place(MARKUP, 3))
    parse = Parse(text, None, 0.5, (Slot("city", 6, 10, "Oslo", "Oslo", 0.5),))
    page = inspect(score([phrase], [parse], [MARKUP]), f"</title>{MARKUP}")
    assert (page["title"], page["foreign"], page["ser"]) == (f"</title>{MARKUP}", 0, "100.0")
    assert page["marks"] == [
        ["same", "Oslo", "city"],
        ["differs", f"{MARKUP}\\u202e", MARKUP],
        ["same", "Oslo", "city"],
    ]
    assert page["cells"] == [[MARKUP, "out of scope", "1"]]


def test_counts_stand_under_their_columns_with_150_intents(inspect):
    pairs = [(f"intent_{n:03}", f"intent_{n * step % 150:03}") for n in range(150) for step in (1, 1, 7)]
    phrases, parses = [Phrase("hi", name) for name, _ in pairs], [Parse("hi", name, 0.9) for _, name in pairs]
    page = inspect(score(phrases, parses), "large")
    assert page["cells"] == [[*pair, str(pairs.count(pair))] for pair in sorted(set(pairs))]
    assert not page["overflow"]


def test_a_test_with_only_out_of_scope_phrases_and_no_errors(tmp_path):
    write_report(score([Phrase("hmm", None)], [Parse("hmm", None, 1.0)]), tmp_path / "report.html")
    assert "There are none." in (tmp_path / "report.html").read_text("utf-8")
