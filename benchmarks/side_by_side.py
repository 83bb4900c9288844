"""Train and time our models and other engines on the same cores: the figures of docs/benchmarks.md.

Usage: python benchmarks/side_by_side.py WORK TASK... [--engines NAME...] [--seeds N] [--plot FILE]

A TASK has `domain/examples.jsonl`, any `domain/lists/SLOT.txt`, and `test.jsonl`; or it is a folder of tasks.
WORK keeps the peers' environments and every run's figures, so a repeated command runs only what is missing.
Linux only. Installing a peer needs uv on PATH, and --plot needs matplotlib.
"""

import argparse
import json
import shlex
import subprocess
import sys
from collections import defaultdict
from pathlib import Path
from statistics import fmean
from typing import Any

import zoo
from zoo.core.parse import Parse, Slot
from zoo.evaluation.runs import read_test
from zoo.evaluation.scores import Evaluation, score

RUNNERS = Path(__file__).with_name("engines")
PEERS = {
    "snips": ("3.8", ["snips-nlu==0.20.2", "numpy==1.19.5", "scipy==1.5.4"]),
    "rasa": ("3.10", ["rasa==3.6.21"]),
}
TABLES = {
    "ser": "SER",
    "slot_f1": "Slot F1",
    "intent_acc": "Intent accuracy",
    "oos_recall": "Out-of-scope recall",
    "train_s": "Training, s",
    "parse_p50_ms": "Median parse on one core, ms",
    "per_second": "Utterances a second",
}
Runs = dict[str, dict[str, list[dict[str, Any]]]]


def peer_python(name: str, work: Path) -> Path:
    version, packages = PEERS[name]
    environment = work / f"{name}-venv"
    if not environment.exists():
        subprocess.run(["uv", "venv", "--seed", "--python", version, environment], check=True)
        subprocess.run(["uv", "pip", "install", "--python", environment, *packages], check=True)
    return environment / "bin/python"


def command(engine: str, files: list[Path], seed: int, work: Path) -> list[Any]:
    if engine in zoo.list_models():
        return [sys.executable, RUNNERS / "run_zoo.py", *files, "--model", engine, "--seed", str(seed)]
    if engine in PEERS:
        return [peer_python(engine, work), RUNNERS / f"run_{engine}.py", *files]
    return [*shlex.split(engine.partition("=")[2]), *files]


def measure(engine: str, task: Path, seed: int, work: Path) -> dict[str, Any]:
    folder = work / "runs" / engine.partition("=")[0] / task.name / str(seed)
    timings, predictions = folder / "timings.json", folder / "predictions.jsonl"
    if not timings.exists():
        folder.mkdir(parents=True, exist_ok=True)
        print(f"{folder}: running", file=sys.stderr)
        with (folder / "log").open("w") as log:
            output = subprocess.check_output(command(engine, [task, predictions], seed, work), stderr=log)
        timings.write_bytes(output.splitlines()[-1])
    test = read_test(task / "test.jsonl")
    rows = map(json.loads, predictions.read_bytes().splitlines())
    scores = score(test, [as_parse(phrase.text, row) for phrase, row in zip(test, rows, strict=True)])
    return {**scores.overall, **json.loads(timings.read_bytes()), "outcomes": scores.outcomes}


def as_parse(text: str, row: dict[str, Any]) -> Parse:
    slots = (Slot(slot["slot"], slot["start"], slot["end"], "", "", 1.0) for slot in row["slots"])
    return Parse(text, row["intent"], row.get("confidence", 1.0), tuple(slots))


def mean_of(runs: list[dict[str, Any]], figure: str) -> float | None:
    values = [run.get(figure) for run in runs]
    return None if None in values else fmean(values)


def show(runs: Runs, tasks: list[str]) -> None:
    for figure, title in TABLES.items():
        rows = {engine: [mean_of(own[task], figure) for task in tasks] for engine, own in runs.items()}
        if any(value is not None for row in rows.values() for value in row):
            print(f"\n| {title} | {' | '.join(tasks)} | Mean |\n{'|---' * (len(tasks) + 2)}|")
            for engine, row in rows.items():
                cells = [*row, None if None in row else fmean(row)]
                print(f"| {engine} |", *("– |" if cell is None else f"{cell:.1f} |" for cell in cells))
    print("\nCalibration error, pooled over the tasks and seeds:")
    for engine in filter(runs.__contains__, zoo.list_models()):
        pooled = [outcome for own in runs[engine].values() for run in own for outcome in run["outcomes"]]
        print(f"  {engine}: {Evaluation(pooled).overall['ece'] / 100:.3f}")


def plot(runs: Runs, tasks: list[str], path: Path) -> None:
    from matplotlib import pyplot

    pyplot.rcParams.update({"svg.fonttype": "none", "svg.hashsalt": "0"})
    figure, axes = pyplot.subplots(figsize=(7.5, 4.2), layout="constrained")
    for engine, own in runs.items():
        every = [run for task in tasks for run in own[task]]
        point, ours = (mean_of(every, "parse_p50_ms"), mean_of(every, "ser")), engine in zoo.list_models()
        axes.plot(*point, "oC0" if ours else "sC1")
        axes.annotate(engine, point, (0, -14 if ours else 7), textcoords="offset points", ha="center")
    axes.set(
        xscale="log", xlabel=TABLES["parse_p50_ms"], ylabel="Sentence error rate, %", title=", ".join(tasks)
    )
    axes.xaxis.set_major_formatter("{x:g}")
    axes.margins(0.15)
    axes.grid(alpha=0.3)
    figure.savefig(path, metadata={"Date": None})


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("work", type=Path)
    parser.add_argument("tasks", type=Path, nargs="+")
    parser.add_argument(
        "--engines",
        nargs="+",
        default=[*zoo.list_models(), *PEERS],
        help="our models, snips, rasa, or NAME=COMMAND for any runner that acts as engines/harness.py says",
    )
    parser.add_argument("--seeds", type=int, default=1, help="for our models")
    parser.add_argument("--plot", type=Path, help="draw error against latency into this file")
    args = parser.parse_args()
    tasks = [test.parent.resolve() for path in args.tasks for test in sorted(path.glob("**/test.jsonl"))]
    runs: Runs = defaultdict(dict)
    for task in tasks:  # engines take turns, so that a drift in the machine's speed falls on all
        for engine in args.engines:
            seeds = range(args.seeds if engine in zoo.list_models() else 1)
            runs[engine.partition("=")[0]][task.name] = [
                measure(engine, task, seed, args.work) for seed in seeds
            ]
    show(runs, [task.name for task in tasks])
    if args.plot:
        plot(runs, [task.name for task in tasks], args.plot)


if __name__ == "__main__":
    main()
