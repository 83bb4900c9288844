import json

import pytest

import zoo
from zoo.core.errors import ZooError
from zoo.domain.types import Phrase, Span
from zoo.review import saving
from zoo.review.workspace import Workspace

YAML = "# Trips.\nlanguage: en\nintents:\n  fly: |\n    to [Oslo](city)\nslots: [city]\n"
ROME = Phrase("off to Rome", "fly", (Span("city", 7, 11),))
RECORD = {"text": "to Oslo", "intent": "fly", "slots": [{"slot": "city", "start": 3, "end": 7}]}
VENDORS = {
    "nlu.yml": "nlu:\n- intent: fly\n  examples: |\n    - to [Oslo](city)\n",
    "examples.jsonl": json.dumps(RECORD) + "\n",
    "data.csv": "text,intent\nto [Oslo](city),fly\n",
}


@pytest.fixture
def path(tmp_path):
    (path := tmp_path / "domain.yaml").write_text(YAML)
    return path


def test_line_ends_permissions_and_links_are_kept_and_undo_restores_the_bytes(path, tmp_path):
    path.write_bytes(original := b"\xef\xbb\xbf" + YAML.replace("\n", "\r\n").encode())
    path.chmod(0o640)
    (link := tmp_path / "link.yaml").symlink_to(path)
    workspace = Workspace(link)
    edits = workspace.add([ROME], "domain")
    assert path.read_bytes() == original.replace(b"slots", b"    off to [Rome](city)\r\nslots")
    assert link.is_symlink() and path.stat().st_mode & 0o777 == 0o640
    workspace.revert(edits)
    assert path.read_bytes() == original and set(tmp_path.iterdir()) == {path, link}


def test_an_edit_made_meanwhile_is_never_lost(path, monkeypatch):
    workspace = Workspace(path)
    path.write_text(YAML + "# before\n")
    edits = workspace.add([ROME], "domain")
    assert "# before" in path.read_text()

    path.write_text(edited := path.read_text() + "# after\n")
    with pytest.raises(ZooError, match="edited meanwhile"):
        workspace.revert(edits)
    assert path.read_text() == edited

    monkeypatch.setattr(saving, "sync", lambda _: path.write_text(edited + "# during\n"))
    with pytest.raises(ZooError, match="edited meanwhile"):
        workspace.add([Phrase("hmm", None)], "domain")
    assert path.read_text() == edited + "# during\n"


@pytest.mark.parametrize("name", VENDORS)
@pytest.mark.parametrize("as_folder", [False, True])
def test_another_format_is_left_alone_and_training_gets_the_addition(name, as_folder, tmp_path):
    (file := tmp_path / name).write_text(VENDORS[name])
    source = tmp_path if as_folder else file
    workspace = Workspace(source)
    assert workspace.add([ROME], "domain")[0].path.name.endswith("zoo-review.yaml")
    workspace.add([held_out := Phrase("take off", "fly")], "test")
    assert file.read_text() == VENDORS[name]
    assert [phrase.text for phrase in zoo.load_domain(source).phrases()] == ["to Oslo", ROME.text]
    assert Workspace(source).contents.test == [held_out]


def test_a_test_in_another_format_gets_additions_that_are_not_trained_on(path, tmp_path):
    (tmp_path / "test.csv").write_text("text,intent\ntake off,fly\n")
    workspace = Workspace(tmp_path)
    workspace.add([ROME], "test")
    assert ROME in workspace.contents.test and ROME not in zoo.load_domain(tmp_path).phrases()


def test_a_phrase_goes_to_the_file_that_has_its_intent(path, tmp_path):
    (other := tmp_path / "more.yaml").write_text("intents:\n  stop: [halt]\n")
    workspace = Workspace(tmp_path)
    assert workspace.add([Phrase("cease", "stop")], "domain")[0].path == other
    assert workspace.add([ROME], "domain")[0].path == path


@pytest.mark.parametrize("target", ["domain", "test"])
def test_a_phrase_that_is_there_already_is_refused_with_its_line(path, target):
    with pytest.raises(ZooError, match=r"already in .*line 5"):
        Workspace(path).add([Phrase("To Oslo!", None)], target)


def test_labels_that_would_break_the_domain_leave_it_as_it_was(path):
    with pytest.raises(ZooError, match='Did you mean "city"'):
        Workspace(path).add([ROME, Phrase("Pune", "fly", (Span("cty", 0, 4),))], "domain")
    assert path.read_text() == YAML
