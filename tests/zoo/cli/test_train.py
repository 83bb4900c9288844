import os
import subprocess
import sys

import pytest

import zoo
from zoo.cli import main


@pytest.fixture
def command(request, tiny_encoder):
    domain = request.config.rootpath / "examples/travel/domain.yaml"
    quick = ["--set", f"encoder={tiny_encoder}", "--set", "steps=20", "--set", "samples=100"]
    return [sys.executable, "-m", "zoo", "train", domain, *quick, "--out"]


def test_two_writers_each_publish_a_version_and_the_same_seed_gives_the_same_model(command, tmp_path):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    quiet = {name: value for name, value in os.environ.items() if not name.startswith("TF_")}
    writers = [
        subprocess.Popen([*command, tmp_path], env=quiet | {"PYTHONHASHSEED": n}, **pipes) for n in "12"
    ]
    printed = [writer.communicate() for writer in writers]
    assert {out.strip() for out, _ in printed} == {str(tmp_path / "1"), str(tmp_path / "2")}
    assert {tuple(log.split()) for _, log in printed} == {("Building", "Sampling", "Training", "Exporting")}
    texts = ["is AF22 late", "two seats to Rome", "switch the hall lamp"]
    assert zoo.load(tmp_path / "1").parse_batch(texts, top=5) == zoo.load(tmp_path / "2").parse_batch(
        texts, top=5
    )


def test_a_write_that_fails_leaves_no_version(command, tmp_path):
    # By the shell, because a `preexec_fn` can crash the child of a process that has used gRPC.
    small_files = ["sh", "-c", 'ulimit -f 100 && exec "$@"', "sh"]
    (tmp_path / "1").mkdir()
    result = subprocess.run([*small_files, *command, tmp_path], capture_output=True, text=True)
    assert result.returncode == 1
    assert "earlier versions are untouched" in result.stderr
    assert [path.name for path in tmp_path.iterdir()] == ["1"]


def test_a_malformed_domain_gets_its_file_and_line(tmp_path, capsys):
    (tmp_path / "bad.yaml").write_text("intents:\n  go: |\n    go to {cty}\nslots:\n  city: city\n")
    assert main(["train", str(tmp_path / "bad.yaml"), "--out", str(tmp_path / "out")]) == 1
    message = capsys.readouterr().err
    assert "bad.yaml, line 3" in message
    assert 'Did you mean "city"' in message
