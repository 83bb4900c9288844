import errno
import json
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from zoo.core.errors import ModelError
from zoo.serving.publishing import is_intact, publish
from zoo.serving.versions import GRAPH, MANIFEST, find_version, read_manifest, versions


def add(base, content="graph", failure=None):
    with publish(base) as draft:
        (draft.folder / GRAPH).write_text(content)
        assert draft.folder not in versions(base).values()
        if failure:
            raise failure
    return draft.path


def test_versions_are_ordered_by_number_and_other_names_are_skipped(tmp_path):
    for name in ("10", "009", "draft", "²", "1.5"):
        (tmp_path / name).mkdir()
    (tmp_path / "11").write_text("a file")
    assert list(versions(tmp_path)) == [9, 10]
    assert add(tmp_path).name == "12"


def test_rival_writers_each_get_a_version(tmp_path):
    with ThreadPoolExecutor(8) as pool:
        paths = list(pool.map(lambda n: add(tmp_path / "model", str(n)), range(24)))
    assert [(path / GRAPH).read_text() for path in paths] == [str(n) for n in range(24)]
    assert list(versions(tmp_path / "model")) == list(range(1, 25))


@pytest.mark.parametrize(
    ("failure", "raised", "message"),
    [
        (KeyboardInterrupt(), KeyboardInterrupt, None),
        (OSError(errno.ENOSPC, "full"), ModelError, "Free some"),
    ],
)
def test_a_failed_write_leaves_nothing_behind(tmp_path, failure, raised, message):
    first = add(tmp_path / "old")
    for name in ("old", "new"):
        with pytest.raises(raised, match=message):
            add(tmp_path / name, "half", failure)
    assert {*tmp_path.glob("*"), *tmp_path.glob("*/*")} == {first.parent, first}
    assert is_intact(first)


def test_a_killed_writer_leaves_no_version_and_its_draft_is_cleared(tmp_path):
    script = """import sys, zoo.serving.publishing as publishing
with publishing.publish(sys.argv[1]) as draft:
    (draft.folder / "half").touch()
    print(flush=True)
    input()"""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", script, tmp_path], **pipes) as writer:
        writer.stdout.readline()
        add(tmp_path)
        assert len(list(tmp_path.glob("*/half"))) == 1  # its writer is alive
        writer.kill()
    add(tmp_path)
    assert sorted(path.name for path in tmp_path.iterdir()) == ["1", "2"]


def test_a_draft_with_no_lock_is_cleared_only_when_it_is_old(tmp_path):
    for name in (".draft-old", ".draft-new"):
        (tmp_path / name).mkdir()
    os.utime(tmp_path / ".draft-old", (0, 0))
    add(tmp_path)
    assert sorted(path.name for path in tmp_path.iterdir()) == [".draft-new", "1"]


def test_a_version_is_not_a_place_for_versions(tmp_path):
    with pytest.raises(ModelError, match="one version"):
        add(add(tmp_path))


def test_find_version(tmp_path):
    with pytest.raises(ModelError, match="holds no model"):
        find_version(tmp_path)
    first, second = add(tmp_path), add(tmp_path)
    assert (find_version(tmp_path), find_version(first)) == (second, first)


@pytest.mark.parametrize(
    ("content", "message"),
    [(None, "not a zoo model"), ("{", "damaged"), ("[]", "damaged"), (json.dumps({"format": 99}), "Upgrade")],
)
def test_a_bad_manifest_is_explained(tmp_path, content, message):
    (tmp_path / MANIFEST).parent.mkdir()
    if content:
        (tmp_path / MANIFEST).write_text(content)
    with pytest.raises(ModelError, match=message):
        read_manifest(tmp_path)
