"""What every engine's runner shares. It runs in each engine's own Python, the oldest of which is 3.8.

A runner is called with TASK and PREDICTIONS. It writes a line of JSON for each test utterance, with `intent`
and `slots`, and its last line of output is a JSON object with `train_s` and `parse_p50_ms`.
"""

from __future__ import annotations

import json
import os
import statistics
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

_WARM_UP = 20


class Task(NamedTuple):
    domain: Path
    examples: list[dict[str, Any]]
    lists: dict[str, list[str]]
    texts: list[str]
    """The test utterances."""


def read_lines(path: Path) -> list[str]:
    return list(filter(None, path.read_text("utf-8").split("\n")))


def read_task() -> Task:
    folder = Path(sys.argv[1])
    return Task(
        folder / "domain",
        [json.loads(line) for line in read_lines(folder / "domain/examples.jsonl")],
        {path.stem: read_lines(path) for path in sorted(folder.glob("domain/lists/*.txt"))},
        [json.loads(line)["text"] for line in read_lines(folder / "test.jsonl")],
    )


def timed(call: Callable[..., Any], *arguments: Any) -> tuple[Any, float]:
    start = time.perf_counter()
    return call(*arguments), time.perf_counter() - start


def report(
    task: Task, parse: Callable[[str], dict[str, Any]], train_seconds: float, **figures: float
) -> None:
    """Parse the test utterances one at a time, on one core."""
    core = min(os.sched_getaffinity(0))
    for thread in Path("/proc/self/task").iterdir():
        with suppress(ProcessLookupError):  # it has just ended
            os.sched_setaffinity(int(thread.name), {core})
    for example in task.examples[:_WARM_UP]:
        parse(f"{example['text']} now")
    parses, seconds = zip(*(timed(parse, text) for text in task.texts))  # noqa: B905  (Python 3.8)
    Path(sys.argv[2]).write_text("".join(f"{json.dumps(one)}\n" for one in parses), "utf-8")
    figures = {"per_second": 1 / statistics.mean(seconds), **figures}
    print(
        json.dumps({"train_s": train_seconds, "parse_p50_ms": 1000 * statistics.median(seconds), **figures})
    )
