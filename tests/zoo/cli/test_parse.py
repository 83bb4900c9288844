import json
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

import zoo
from zoo.cli import main
from zoo.cli.parse import highlighted
from zoo.core.parse import Parse, Request, Slot, Unmatched
from zoo.domain.grammar import Grammar


@pytest.fixture(scope="module")
def text(domain):
    return Grammar(domain).fill(next(phrase for phrase in domain.phrases() if phrase.spans)).text


@pytest.fixture(scope="module")
def parser(trained):
    return zoo.load(trained())


def parsed(capsys, *arguments):
    assert main(["parse", *map(str, arguments)]) == 0
    return [json.loads(line) for line in capsys.readouterr().out.splitlines()]


def test_a_co_process_gets_each_answer_before_it_sends_the_next_line(trained, parser, text):
    command = [sys.executable, "-m", "zoo", "parse", trained()]
    lines = {
        f"\ufeff{text}\r\n".encode(): text,
        b"\n": "",
        b"caf\xe9\n": "caf\ufffd",
        b"x" * 2000 + b"\n": "x" * 2000,
    }
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with ThreadPoolExecutor(1) as reader, subprocess.Popen(command, bufsize=0, **pipes) as process:
        for line, meant in lines.items():
            process.stdin.write(line)
            try:
                answer = reader.submit(process.stdout.readline).result(timeout=120)
            except TimeoutError:
                process.kill()
                raise
            assert json.loads(answer) == parser.parse(meant).to_dict()
        assert process.communicate() == (b"", b"")
    assert process.returncode == 0


def test_flags_become_options_and_text_may_follow_them(trained, parser, domain, capsys):
    intent, slot = next((name, slot) for name, intent in domain.intents.items() for slot in intent.slots)
    flags = ["--top=2", f"--intents={intent}", f"--expected-slot={slot}", f'--values={slot}="Zib, Zab",Zob']
    flags += ["--now=2024-02-28T23:30", "--timezone=Asia/Tokyo"]
    options = {"top": 2, "intents": [intent], "expected_slot": slot, "values": {slot: ["Zib, Zab", "Zob"]}}
    [answer] = parsed(capsys, trained(), *flags, "zib, zab")
    assert answer == parser.parse("zib, zab", **options).to_dict()
    assert [slot["value"] for slot in answer["slots"]] == ["Zib, Zab"]


def test_a_server_gives_the_folders_answers(trained, parser, text, capsys):
    texts = [text, "two\nlines\u2028\x85"]
    with zoo.serving.Server(trained(), port=0) as server:
        remote = parsed(capsys, *server.names, *texts, "--server", server.address, "--version=1")
    assert remote == [parse.to_dict() for parse in parser.parse_batch(texts)]
    assert [answer["text"] for answer in remote] == texts


def test_a_terminal_gets_highlights_and_no_control_characters():
    slot = Slot("city\x07", 5, 9, "Oslo", "Oslo\x9b", 0.5, resolved=True)
    shown = highlighted(Parse("\x1b[2J Oslo [red]\u202e", "fly\r", 0.9, (slot,)))
    assert shown.plain == "\\x1b[2J Oslo [red]\\u202e\n  fly\\r  0.90\n  city\\x07 = Oslo\\x9b  0.50"
    assert [shown.plain[span.start : span.end] for span in shown.spans if "underline" in span.style] == [
        "Oslo"
    ]


def test_a_terminal_shows_further_requests_and_what_was_not_understood():
    sum_ = Slot("sum", 4, 6, "$5", 5, 0.9, resolved=True, unit="USD")
    when = Slot("when", 20, 24, "at 5", "17:00", 0.8, resolved=True, alternatives=("05:00",))
    others = (Request("call", 0.7, (Slot("who", 25, 28, "Zed", "Zed", 0.6), when)),)
    unmatched = (Unmatched("payee", 7, 10, "Bob"),)
    parse = Parse("pay $5 Bob and call at 5 Zed", "pay", 0.9, (sum_,), others=others, unmatched=unmatched)
    assert highlighted(parse).plain.split("\n  ") == [
        parse.text,
        "pay  0.90",
        "sum = 5 USD  0.90",
        "and call  0.70",
        'who = "Zed" (unresolved)  0.60',
        "when = 17:00 (or 05:00)  0.80",
        'payee: "Bob" is not in its list',
    ]


@pytest.mark.parametrize(
    ("flag", "message"), [("--timezone=Oslo", "time zone"), ("--label=x", "Add --server")]
)
def test_a_bad_flag_gets_a_remedy(flag, message, capsys):
    assert main(["parse", "model", "hi", flag]) == 1
    assert message in capsys.readouterr().err
