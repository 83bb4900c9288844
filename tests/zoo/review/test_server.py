import pytest
import urllib3

ADD = {"to": "domain", "labels": [{"text": "ring Noor", "intent": "call", "slots": []}]}


@pytest.fixture(scope="module")
def ask(address):
    base, key = address.split("#")
    assert base.startswith("http://127.0.0.1:")

    def request(path, body=None, method="POST", **headers):
        headers = {"Authorization": f"Bearer {key}"} | headers
        return urllib3.request(method, base + path, json=body, headers=headers)

    return request


def test_an_answer_comes_with_its_ranking_and_nearest_phrases(ask):
    answer = ask("api/explain", {"text": " one\nespresso please!"}).json()
    assert answer["parse"]["ranking"][0]["intent"] == "order_coffee"
    assert answer["nearest"][0]["text"] == answer["labelled"]["text"] == "one espresso please"
    assert "longer than" in ask("api/explain", {"text": "a " * 300}).json()["parse"]["error"]


@pytest.mark.parametrize(
    "headers",
    [
        {"Authorization": ""},
        {"Authorization": "Bearer é"},
        {"Origin": "http://other.example"},
        {"Origin": "null"},
        {"Host": "other.example"},
    ],
)
def test_only_the_page_can_read_or_write(session, ask, headers):
    before = session.workspace.domain_path.read_bytes()
    assert b"Lovelace" in ask("api/state", {}).data
    for response in (ask("api/state", {}, **headers), ask("api/add", ADD, **headers)):
        assert response.status == 403 and b"Lovelace" not in response.data
        assert "Access-Control-Allow-Origin" not in response.headers
    assert session.workspace.domain_path.read_bytes() == before


def test_the_page_holds_no_data_and_cannot_be_framed(ask):
    response = ask("", method="GET", Authorization="")
    assert b"<main>" in response.data and b"Lovelace" not in response.data
    assert "frame-ancestors 'none'" in response.headers["Content-Security-Policy"]
    assert ask("..%2Fserver.py", method="GET").status == 404


@pytest.mark.parametrize(
    "label",
    [
        {"text": "a\nb", "intent": "call", "slots": []},
        {"text": "ab", "intent": " ", "slots": []},
        {"text": "ab", "intent": "call", "slots": [{"slot": "contact", "start": 1, "end": 3}]},
        {"text": "ab", "intent": "call", "slots": [{"slot": "contact", "start": 0, "end": 2}] * 2},
        {"text": "ab"},
    ],
)
def test_a_bad_label_gets_a_message(ask, label):
    response = ask("api/add", {"to": "domain", "labels": [label]})
    assert response.status == 400 and response.json()["error"]
