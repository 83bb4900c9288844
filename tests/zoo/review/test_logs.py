import pytest

from zoo.core.errors import DomainError
from zoo.review.logs import read_logs


def test_both_forms_are_counted_together(tmp_path):
    (plain := tmp_path / "a.txt").write_bytes(b"\xef\xbb\xbfcall  Mia\r\n\r\n{curly} talk\r\n")
    (records := tmp_path / "b.log").write_text(
        '{"text": "call\\nMia", "intent": null}\n{"query": "hi\\u0000"}\n'
    )
    log = read_logs([plain, records])
    assert (log.counts, log.problems) == ({"call Mia": 2, "{curly} talk": 1, "hi": 1}, [])


def test_lines_that_cannot_be_used_are_reported(tmp_path):
    lines = ['t": "cut"}', '{"text": "hi"}', '{"text": 7}', f'{{"text": "{"a" * 1001}"}}', '{"text": "cu']
    (path := tmp_path / "log.jsonl").write_text("\n".join(lines))
    log = read_logs([path])
    assert log.counts == {"hi": 1}
    assert [(one.place.line, one.message[:16]) for one in log.problems] == [
        (1, "left out 3 lines"),
        (4, "left out 1 line "),
    ]


def test_a_json_array_is_not_taken_for_utterances(tmp_path):
    (path := tmp_path / "log.json").write_text('[\n  "hi"\n]')
    with pytest.raises(DomainError, match="JSON array"):
        read_logs([path])
