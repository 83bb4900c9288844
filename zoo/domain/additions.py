"""The file of our own that holds phrases added to a file in another format."""

from pathlib import Path

ADDITIONS = "zoo-review.yaml"


def additions_file(path: Path) -> Path:
    return path / ADDITIONS if path.is_dir() else path.with_name(f"{path.name}.{ADDITIONS}")
