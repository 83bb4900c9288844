"""The figures of docs/papers.md.

Usage: python benchmarks/papers.py TABLE TASKS [--seeds N] [--rows LABEL...] [--only TASK...]

TASKS is a folder of tasks, each with `domain` and `test.jsonl`. Every run is printed as a line of JSON.
"""

import argparse
import json
import time
from pathlib import Path
from typing import Any

import zoo
import zoo.layers
from zoo.cli.compare import show
from zoo.evaluation import Comparison, evaluate
from zoo.evaluation.comparison import Run
from zoo.evaluation.tasks import Task, find_tasks
from zoo.training.fitting import fit, training_steps

SLOT_TASKS = ["business", "snips-10", "snips-70", "hwu-alarm", "hwu-email", "hwu-iot", "hwu-transport"]
DECODER, MULTITASK = "encoder_custom_decoder", "multitask_bilstm"
PAPER = {"preset": "paper"}
TABLES: dict[str, dict[str, tuple[str, dict[str, Any]]]] = {
    "natarajan": {f"pdim {width}": (DECODER, {"plist_dim": width}) for width in (16, 32, 64)}
    | {"no plists": (DECODER, {"lists": False})},
    "candidate": {"sigmoid": (DECODER, {"candidate": "sigmoid"})},
    "attention": {
        "default, all": (DECODER, {}),
        "default, previous": (DECODER, {"attention": "previous"}),
        "paper, all": (DECODER, PAPER | {"attention": "all"}),
        "paper, previous": (DECODER, PAPER),
    },
    "bert": {
        "BERT": ("bert_plist", {}),
        "BERT at 0.001": ("bert_plist", {"learning_rate": 0.001}),
        "paper": ("bert_plist", PAPER),
    },
    "goyal": {
        "CRF/MaxEnt": ("crf_maxent", {}),
        "scratch": (MULTITASK, {"pretrained": False}),
        "pre-trained": (MULTITASK, {}),
    },
    "goyal-paper": {
        "CRF/MaxEnt": ("crf_maxent", PAPER),
        "scratch": (MULTITASK, PAPER | {"pretrained": False}),
        "pre-trained": (MULTITASK, PAPER),
    },
}


def measure(
    task: Task, name: str, settings: dict[str, Any], seed: int, curve_points: int = 0
) -> dict[str, Any]:
    """One run's test figures, and its SER at evenly spaced steps."""
    began, (domain, test) = time.perf_counter(), task.split(seed)
    model = zoo.build(name, domain, seed=seed, **settings)
    curve = {}
    every = curve_points and training_steps(domain, model.settings) // curve_points

    def look(step: int, _: float) -> None:
        if every and step % every == 0:
            curve[step] = round(evaluate(zoo.Parser.from_model(model), test).overall["ser"] or 0, 1)

    fit(model, domain, seed=seed, after_step=look)
    seconds = round(time.perf_counter() - began, 1)
    return {**evaluate(zoo.Parser.from_model(model), test).overall, "seconds": seconds, "curve": curve}


def main() -> None:
    arguments = argparse.ArgumentParser(description=__doc__)
    arguments.add_argument("table", choices=[*TABLES, "similarity"])
    arguments.add_argument("tasks", type=Path)
    arguments.add_argument("--seeds", type=int, default=1)
    arguments.add_argument("--curve", type=int, default=0, help="also score at so many points of training")
    arguments.add_argument("--rows", nargs="+", help="only these rows of the table")
    arguments.add_argument("--only", nargs="+", help="only these tasks")
    args = arguments.parse_args()
    names = SLOT_TASKS if args.table.startswith(("goyal", "similarity")) else ["business"]
    tasks = find_tasks(args.tasks / name for name in args.only or names)
    if args.table == "similarity":
        for task in tasks:
            print(task.name, next(iter(zoo.source_similarity(task.domain).items())))
        return
    runs = []
    for label in args.rows or TABLES[args.table]:
        name, settings = TABLES[args.table][label]
        for task in tasks:
            for seed in range(args.seeds):
                runs.append(Run(label, task.name, seed, measure(task, name, settings, seed, args.curve)))
                print(json.dumps(runs[-1]), flush=True)
    show(Comparison(runs))


if __name__ == "__main__":
    main()
