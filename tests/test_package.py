import os
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
FOLDERS = {"zoo": "zoo", "layers": "zoo/layers", "serving": "zoo/serving", "configs": "zoo/configs"}
FOLDERS |= {f"saved_models/{name}": f"zoo/saved_models/{name}" for name in ("encoder", "tagger", "trunk")}


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    """The wheel, built from the sdist and unpacked."""
    folder = tmp_path_factory.mktemp("wheel")
    subprocess.run(
        [sys.executable, "-m", "build", "--no-isolation", "-o", folder, ROOT], check=True, capture_output=True
    )
    with zipfile.ZipFile(next(folder.glob("*.whl"))) as wheel:
        wheel.extractall(folder / "site")
    return folder / "site"


def test_the_wheel_holds_every_source_and_data_file(installed):
    for source, target in FOLDERS.items():
        for path in (ROOT / source).rglob("*"):
            if path.is_file() and "__pycache__" not in path.parts:
                assert (installed / target / path.relative_to(ROOT / source)).is_file(), path
    assert {path.name for path in installed.iterdir() if "dist-info" not in path.name} == {"zoo"}


def test_the_wheel_trains_offline_beside_a_users_own_modules(installed, tmp_path):
    for name in ("layers", "serving", "configs"):
        (tmp_path / f"{name}.py").write_text("raise SystemExit('shadowed')")
    script = f"""
import zoo, zoo.layers
assert zoo.layers.__file__.startswith({str(installed)!r})
parser = zoo.train({str(ROOT / "tests/domain.yaml")!r}, steps=5, samples=20, out="model")
print(zoo.load("model").parse("call Mia").intent)
"""
    offline = {
        **os.environ,
        "PYTHONPATH": str(installed),
        "HF_HUB_OFFLINE": "1",
        "HF_HUB_CACHE": str(tmp_path),
    }
    result = subprocess.run(
        [sys.executable, "-c", script], cwd=tmp_path, env=offline, capture_output=True, text=True
    )
    assert result.stdout == "call\n", result.stderr


@pytest.mark.parametrize(
    "arguments", [["--help"], ["models"], ["train", "--help"], ["check", "tests/domain.yaml"]]
)
def test_light_commands_do_not_import_tensorflow(arguments):
    command = [sys.executable, "-X", "importtime", "-m", "zoo", *arguments]
    imported = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=True).stderr
    assert "zoo.cli" in imported
    assert "tensorflow" not in imported
