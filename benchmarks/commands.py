"""Time the commands and the clients on some tasks: `python benchmarks/commands.py TASK...`.

A TASK has `domain` and `test.jsonl`. Give one of usual size, and one ten times as large.
"""

import json
import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path

import zoo
from serving import median_ms, seconds
from zoo.serving import Client


def command(*arguments: object, lines: list[str] | None = None) -> float:
    words = [sys.executable, "-m", "zoo", *map(str, arguments)]
    return seconds(
        partial(
            subprocess.run, words, input="\n".join(lines or ()), text=True, capture_output=True, check=True
        )
    )


def measure(task: Path, work: Path) -> dict[str, float]:
    domain, test, model = task / "domain", task / "test.jsonl", work / "model"
    texts = [json.loads(line)["text"] for line in test.read_bytes().splitlines()]
    figures = {
        "`zoo --help`, s": command("--help"),
        "`zoo models`, s": command("models"),
        "`zoo check`, s": command("check", domain),
        "`zoo convert`, s": command("convert", domain, "--out", work / "domain.yaml"),
        "`zoo train`, s": command("train", domain, "--out", model),
        "`zoo parse`, one utterance, s": command("parse", model, texts[0]),
        "Test utterances": len(texts),
        "`zoo parse` of them all, s": command("parse", model, lines=texts),
        "`zoo evaluate`, s": command("evaluate", model, test),
        "`zoo export`, s": command("export", model, "--to", work / "repository"),
    }
    with zoo.serving.Server(model, port=0, rest_api_port=0) as server:
        parsers = {
            "Python": zoo.load(model),
            "gRPC": Client(server.address, "model"),
            "REST": Client(server.rest_address, "model"),
        }
        for name, parser in parsers.items():
            figures[f"{name}: median `parse`, ms"] = median_ms(parser.parse, texts[:150])
            figures[f"{name}: `parse_batch`, a second"] = len(texts) / seconds(
                partial(parser.parse_batch, texts)
            )
    return figures


if __name__ == "__main__":
    columns = {}
    for task in map(Path, sys.argv[1:]):
        with tempfile.TemporaryDirectory() as scratch:
            columns[task.name] = measure(task, Path(scratch))
    print(f"| | {' | '.join(columns)} |\n{'|---' * (len(columns) + 1)}|")
    for row in columns[task.name]:
        print(f"| {row} |", *(f"{column[row]:.3g} |" for column in columns.values()))
