import runpy
import sys
from pathlib import Path

SCRIPT = Path(__file__).parents[1] / "scripts/reference.py"


def test_the_reference_pages_are_current(monkeypatch):
    monkeypatch.setattr(sys, "argv", [str(SCRIPT), "--check"])
    runpy.run_path(str(SCRIPT), run_name="__main__")  # it exits with a message if they are not
