"""What a list of a million values costs the default model, against one of a hundred.

Usage: python benchmarks/large_list.py
"""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from random import Random
from statistics import median

import zoo

DOMAIN = """
intents:
  play: ["play [the red hill](song)", "put on {song} please", "I want to hear {song}"]
  stop: [stop, pause the music, be quiet]
lists:
  song: {file: songs.txt}
"""
SIZES = (100, 1_000_000)


def titles(count: int) -> list[str]:
    random = Random(0)
    words = ["".join(random.choices("abcdefghiklmnoprstu", k=random.randint(3, 8))) for _ in range(20_000)]
    return [" ".join(["the"] * (n % 2) + random.sample(words, random.randint(2, 5))) for n in range(count)]


def train(folder: Path, size: int) -> None:
    folder.mkdir()
    (folder / "domain.yaml").write_text(DOMAIN)
    (folder / "songs.txt").write_text("\n".join(titles(size)))
    command = [sys.executable, "-m", "zoo", "train", folder / "domain.yaml", "--out", folder / "model"]
    started = time.perf_counter()
    _, status, usage = os.wait4(subprocess.Popen(command, stdout=subprocess.DEVNULL).pid, 0)
    if status:
        sys.exit("Training failed.")
    print(f"{size:,} values: trained in {time.perf_counter() - started:.0f} s, {usage.ru_maxrss // 1024} MB")


def main(scratch: Path) -> None:
    for size in SIZES:
        train(scratch / str(size), size)
    parsers = {size: zoo.load(scratch / str(size) / "model") for size in SIZES}
    times: dict[int, list[float]] = {size: [] for size in SIZES}
    for title in titles(100) * 5:
        for size, parser in parsers.items():  # in turn, so that a busy machine slows both alike
            started = time.perf_counter()
            parser.parse(f"play {title}")
            times[size].append(time.perf_counter() - started)
    for size in SIZES:
        print(f"{size:,} values: median parse {1000 * median(times[size]):.2f} ms")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(Path(folder))
