import shutil
from concurrent.futures import ThreadPoolExecutor

import pytest

from zoo.cli import main
from zoo.serving import Repository
from zoo.serving.versions import GRAPH, find_version, publish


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


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("", "Nothing to do"),
        ("--rollback", "Give a name: pizza, taxi"),
        ("--name taxy --rollback", 'Did you mean "taxi"'),
        ("--name taxi --label stable=9", "Choose from: 1, 2, 3"),
        ("--name taxi --label a/b", "cannot be a name"),
        ("--name taxi --unlabel stable", "no label"),
        ("--served-at models", "not absolute"),
    ],
)
def test_mistakes_are_explained(repository, capsys, arguments, message):
    add(repository, "pizza")
    before = repository.read_config()
    assert export(repository, *arguments.split()) == 1
    assert message in capsys.readouterr().err
    assert repository.read_config() == before
