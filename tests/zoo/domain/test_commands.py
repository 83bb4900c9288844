import json
import os
import subprocess
import sys

from zoo.cli import main
from zoo.domain import load_domain

RASA = "nlu:\n- intent: go\n  examples: |\n    - to [Zürich] (city)\n"


def test_check_shows_counts_and_problems(write, capsys):
    path = str(write("nlu.yml", RASA))
    assert (main(["check", path]), main(["check", path, "--strict"])) == (0, 1)
    assert "2 problems." in capsys.readouterr().out
    main(["check", path, "--json"])
    found = json.loads(capsys.readouterr().out)
    assert (found["intents"], found["slots"], found["errors"]) == ({"go": 1}, ["city"], [])
    assert [problem["line"] for problem in found["problems"]] == [2, 4]


def test_check_goes_on_after_an_error(write, capsys):
    path = write("a.yaml", "intents:\n  a: ['to {cty}', hi]\n  b: [hi]\nslots: [city]")
    assert main(["check", str(path)]) == 1
    out = capsys.readouterr().out
    assert 'line 2: slot "cty" is not declared for a. Did you mean "city"?' in out
    assert "is under b here, and under a" in out


def test_check_imports_nothing_heavy(write):
    script = "import sys, zoo.cli; zoo.cli.main(sys.argv[1:]); "
    script += "print({'tensorflow', 'keras', 'numpy'} & set(sys.modules))"
    command = [sys.executable, "-c", script, "check", write("nlu.yml", RASA)]
    assert subprocess.run(command, capture_output=True, text=True, check=True).stdout.endswith("set()\n")


def test_convert_prints_yaml_and_keeps_problems_apart(write, capsysbinary):
    path = write("nlu.yml", RASA)
    assert main(["convert", str(path)]) == 0
    out, err = capsysbinary.readouterr()
    assert load_domain(write("ours.yaml", out)) == load_domain(path)
    assert b"line 4" in err


def test_convert_replaces_a_file_only_by_force(write):
    path, out = write("nlu.yml", RASA), write("ours.yaml", "mine")
    assert (main(["convert", str(path), "--out", str(out)]), out.read_text()) == (1, "mine")
    assert main(["convert", str(path), "--out", str(out), "--force"]) == 0
    assert load_domain(out) == load_domain(path)
    assert sorted(file.name for file in out.parent.iterdir()) == ["nlu.yml", "ours.yaml"]


def test_convert_never_replaces_a_pipe_a_link_or_a_files_mode(write):
    path, private = write("nlu.yml", RASA), write("private.yaml", "mine")
    pipe, link = path.with_name("pipe"), path.with_name("link.yaml")
    os.mkfifo(pipe)
    link.symlink_to(private)
    private.chmod(0o600)
    assert [main(["convert", str(path), "--out", str(out), "--force"]) for out in (pipe, link)] == [1, 0]
    assert (pipe.is_fifo(), link.is_symlink(), private.stat().st_mode & 0o777) == (True, True, 0o600)
    assert load_domain(private) == load_domain(path)
