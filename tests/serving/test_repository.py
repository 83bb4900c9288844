import shutil
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from zoo.cli import main
from zoo.core.errors import ModelError
from zoo.core.warmup import WARMUP
from zoo.serving import Repository
from zoo.serving.publishing import publish
from zoo.serving.versions import GRAPH, find_version, versions


class StockServer:
    """The rules by which TensorFlow Serving follows a repository, with the flags of deploy/."""

    def __init__(self, repository):
        self.repository, self.config, self.labels, self.loaded = repository, [], {}, set()

    def read_config(self):
        """Labels are checked before anything is applied, and one that moves needs a loaded version."""
        config = self.repository.read_config()
        if not config.HasField("model_config_list"):
            return
        entries = config.model_config_list.config
        labels = {(e.name, label): version for e in entries for label, version in e.version_labels.items()}
        moved = [
            (key[0], version) for key, version in labels.items() if self.labels.get(key, version) != version
        ]
        if set(moved) <= self.loaded:
            self.config, self.labels = list(entries), labels

    def read_disk(self):
        """One missing base path ends the poll for every model."""
        if not all(Path(entry.base_path).exists() for entry in self.config):
            return
        self.loaded = set()
        for entry in self.config:
            found, policy = list(versions(entry.base_path)), entry.model_version_policy
            if policy.HasField("specific"):
                found = [version for version in found if version in policy.specific.versions]
            elif not policy.HasField("all"):
                found = found[-(policy.latest.num_versions or 1) :]
            self.loaded |= {(entry.name, version) for version in found}

    def poll(self, *_):
        for _ in range(2):
            self.read_config()
            self.read_disk()

    def assert_in_step(self):
        self.poll()
        assert self.config == list(self.repository.read_config().model_config_list.config)
        assert {(name, version) for (name, _), version in self.labels.items()} <= self.loaded


@pytest.fixture(autouse=True)
def unchecked(request):
    """These tests' versions hold a word in place of a graph, unless a test asks for real ones."""
    with nullcontext() if "line" in request.fixturenames else patch("zoo.serving.repository._check"):
        yield


@pytest.fixture
def repository(tmp_path):
    repository = Repository(tmp_path / "repo")
    for content in "abc":
        add(repository, "taxi", content)
    return repository


def add(repository, name, content="a"):
    with publish(repository.root / name) as draft:
        (draft.folder / GRAPH).write_text(content)
    repository.register(name)


def write_entry(repository, fields):
    entry = f"name: 'taxi' base_path: '{repository.root / 'taxi'}' {fields}"
    (repository.root / "models.config").write_text(f"model_config_list {{ config {{ {entry} }} }}")


def entries(repository):
    return {entry.name: entry for entry in repository.read_config().model_config_list.config}


def export(repository, *arguments):
    return main(["export", "--to", str(repository.root), *arguments])


def test_entries_and_comments_written_by_hand_survive(repository):
    (repository.root / "models.config").write_bytes(
        b"\xef\xbb\xbf# ask ops first\r\n"
        b"model_config_list { config { name: 'other' base_path: '/srv/other'\r\n"
        b"model_platform: 'tensorflow' model_version_policy { latest { num_versions: 2 } } } }"
    )
    before = entries(repository)["other"]
    add(repository, "taxi")
    assert entries(repository)["other"] == before
    assert entries(repository)["taxi"].base_path == str(repository.root / "taxi")
    assert (repository.root / "models.config").read_text().startswith("# ask ops first\n")


def test_rival_exports_all_reach_the_config(repository):
    with ThreadPoolExecutor(6) as pool:
        list(pool.map(lambda n: add(repository, f"model{n}"), range(6)))
    assert len(entries(repository)) == 7


def test_a_damaged_config_is_reported_and_kept(repository, capsys):
    (repository.root / "models.config").write_text("model_config_list {\n  confg {")
    assert export(repository, "--label", "stable") == 1
    assert "models.config: 2:3" in capsys.readouterr().err
    assert (repository.root / "models.config").read_text().endswith("confg {")


def test_paths_follow_a_copied_repository_or_the_container(repository, tmp_path):
    copy = Repository(shutil.copytree(repository.root, tmp_path / 'a "copy"'))
    add(copy, "pizza")
    assert entries(copy)["taxi"].base_path == str(copy.root / "taxi")
    assert export(copy, "--served-at", "/models/") == 0
    add(copy, "café")
    assert {entry.base_path for entry in entries(copy).values()} == {
        f"/models/{name}" for name in ("taxi", "pizza", "café")
    }


def test_labels_keep_their_versions_loaded(repository):
    assert export(repository, "--label", "stable=1") == export(repository, "--label", "canary") == 0
    entry = entries(repository)["taxi"]
    assert dict(entry.version_labels) == {"stable": 1, "canary": 3}
    assert entry.model_version_policy.HasField("all")
    assert export(repository, "--unlabel", "stable") == export(repository, "--unlabel", "canary") == 0
    assert not entries(repository)["taxi"].HasField("model_version_policy")


def test_each_rollback_goes_one_further_back(repository, capsys):
    def roll_back(*version):
        assert export(repository, "--rollback", *version) == 0
        newest = find_version(repository.root / "taxi")
        return newest.name, (newest / GRAPH).read_text()

    assert [roll_back(), roll_back()] == [("4", "b"), ("5", "a")]
    assert export(repository, "--rollback") == 1
    assert "no version before 1" in capsys.readouterr().err
    assert roll_back("3") == ("6", "c")


def test_a_pinned_model_serves_its_rollback(repository):
    (repository.root / "models.config").write_text(
        "model_config_list { config { name: 'taxi' model_version_policy { specific { versions: 3 } } } }"
    )
    repository.rollback()
    assert entries(repository)["taxi"].model_version_policy.specific.versions == [3, 4]


def test_a_rollback_takes_along_the_labels_of_the_version_that_it_withdraws(repository, capsys):
    repository.label("stable", 3), repository.label("old", 1)
    assert export(repository, "--rollback") == 0
    assert repository.labels() == {"stable": 4, "old": 1}
    assert '"stable" now points at' in capsys.readouterr().out
    repository.label("same", 2)  # version 4 is a copy of it
    repository.rollback()
    assert repository.labels() == {"stable": 5, "same": 5, "old": 1}


def cut_short(path):
    path.write_bytes(path.read_bytes()[:-1])


@pytest.mark.parametrize("arguments", ["--rollback", "--label stable=1"])
@pytest.mark.parametrize(
    ("part", "damage"),
    [
        (GRAPH, cut_short),
        (GRAPH, Path.unlink),
        ("variables", shutil.rmtree),
        ("variables/variables.data-00000-of-00001", cut_short),
        (WARMUP, lambda path: (path.parent.mkdir(), path.write_bytes(b"half of a record"))),
    ],
)
def test_a_half_copied_version_is_refused(tmp_path, line, capsys, arguments, part, damage):
    repository = Repository(tmp_path)
    old, _ = line(tmp_path / "line" / "1"), line(tmp_path / "line" / "2")
    damage(old / part)
    assert export(repository, *arguments.split()) == 1
    assert "Nothing was changed" in capsys.readouterr().err
    assert (list(repository.versions("line")), repository.labels()) == ([1, 2], {})


def test_a_labelled_model_keeps_few_versions_loaded_and_loses_none(repository):
    server = StockServer(repository)
    repository.label("stable", 2)
    for content in "defg":
        add(repository, "taxi", content)
    server.assert_in_step()
    assert {version for _, version in server.loaded} == {2, 6, 7}
    assert (repository.label("stable", 4) / GRAPH).read_text() == "d"
    server.read_disk()
    assert ("taxi", 2) in server.loaded  # the server has yet to move the label
    server.assert_in_step()
    assert (repository.rollback(1)[1] / GRAPH).read_text() == "a"
    assert list(repository.versions("taxi")) == list(range(1, 9))


POLICIES = ["", "model_version_policy { specific { versions: 3 } }", "version_labels { key: 'a' value: 3 }"]
LABELS = st.sampled_from("ab")
COMMANDS = st.one_of(
    st.tuples(st.just("label"), LABELS, st.none() | st.integers(1, 5)),
    st.tuples(st.just("unlabel"), LABELS),
    st.tuples(st.just("rollback"), st.none() | st.integers(1, 3)),
    st.sampled_from([("add",), ("read_config",), ("read_disk",), ("poll",)]),
)


@settings(max_examples=60)
@given(st.sampled_from(POLICIES), st.lists(COMMANDS, min_size=3, max_size=10))
def test_the_stock_server_follows_any_commands_whichever_writes_it_misses(policy, commands):
    with TemporaryDirectory() as root, patch("os.fsync"):
        repository = Repository(root)
        for content in "abc":
            add(repository, "taxi", content)
        write_entry(repository, policy)
        server = StockServer(repository)
        server.poll()
        for name, *arguments in commands:
            with suppress(ModelError), patch.object(time, "sleep", server.poll):
                if name == "add":
                    add(repository, "taxi")
                else:
                    getattr(server if hasattr(server, name) else repository, name)(*arguments)
        server.assert_in_step()
        assert "specific" in policy or len(server.loaded) <= 2 + 2 * 2


def test_a_pin_is_extended_before_a_label_moves_to_it(repository):
    write_entry(repository, POLICIES[1] + POLICIES[2])
    server = StockServer(repository)
    server.poll()
    with patch.object(time, "sleep", server.poll):
        assert export(repository, "--label", "a=1") == 0
    server.assert_in_step()
    assert server.labels == {("taxi", "a"): 1}


@pytest.mark.parametrize("served_at", [None, "/models"])
def test_deleted_models_and_versions_leave_the_config(repository, served_at, caplog):
    add(repository, "pizza")
    repository.label("stable", 1, name="taxi")
    if served_at:
        repository.serve_at(served_at)
    for gone in ("pizza", "taxi/1"):
        shutil.rmtree(repository.root / gone)
    add(repository, "taxi")
    assert (list(entries(repository)), repository.labels()) == (["taxi"], {})
    assert "pizza" in caplog.text and "stable" in caplog.text


def test_removing_a_model_reaches_the_stock_server_even_if_it_is_the_last(repository):
    server = StockServer(repository)
    add(repository, "pizza")
    for name, left in [("taxi", {("pizza", 1)}), ("pizza", set())]:
        server.poll()
        assert export(repository, "--remove", name) == 0
        server.assert_in_step()
        assert server.loaded == left
        assert not (repository.root / name).exists()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("", "Nothing to do"),
        ("--rollback", "Give a name: pizza, taxi"),
        ("--name taxy --rollback", 'Did you mean "taxi"'),
        ("--name taxi --label stable=9", "Choose from: 1, 2, 3"),
        ("--name taxi --label a/b", "cannot be a name"),
        ("--name taxi --unlabel stable", "no label"),
        ("--name taxi --rollback --label a/b", "cannot be a name"),
        ("--name taxi --rollback --label stable=9", "no version 9"),
        ("--name taxi --rollback --unlabel stable", "no label"),
        ("--remove taxy", 'Did you mean "taxi"'),
        ("--remove ..", "no model"),
        ("--served-at models", "not absolute"),
    ],
)
def test_mistakes_are_explained(repository, capsys, arguments, message):
    add(repository, "pizza")
    before = repository.read_config()
    assert export(repository, *arguments.split()) == 1
    assert message in capsys.readouterr().err
    assert repository.read_config() == before
    assert list(repository.versions("taxi")) == [1, 2, 3]
