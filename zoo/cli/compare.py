"""`zoo compare`"""

import argparse
import sys
from contextlib import nullcontext

import zoo
from zoo.cli import terminal
from zoo.cli.options import add_set_argument
from zoo.core.assignments import read_settings
from zoo.core.display import figure
from zoo.core.reuse import reusing
from zoo.evaluation import Comparison, compare
from zoo.evaluation.comparison import METRICS, SIGNIFICANCE, Run
from zoo.fleet import Cluster


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "tasks",
        metavar="TASK",
        nargs="+",
        help="a folder with domain and test, a folder of those, or a domain",
    )
    parser.add_argument(
        "--model",
        metavar="NAME[:KEY=VALUE,...]",
        action="append",
        help="a model with any settings of its own; repeat for each (default: every model)",
    )
    add_set_argument(parser)
    parser.add_argument("--seeds", metavar="N", type=int, default=1, help="average over seeds 0 to N-1")
    parser.add_argument("--ray", metavar="ADDRESS", help='train on this Ray cluster; "local" starts one')
    parser.add_argument("--json", action="store_true", help="print the summary and every run as JSON")


def run(args: argparse.Namespace) -> None:
    with reusing(), Cluster(args.ray) if args.ray else nullcontext() as cluster:
        comparison = compare(
            args.model or zoo.list_models(),
            args.tasks,
            seeds=range(args.seeds),
            map=cluster.map if cluster else map,
            on_run=_announce,
            progress=sys.stderr.isatty(),
            **read_settings(args.set),
        )
    if args.json:
        terminal.print_json(comparison.to_dict())
    else:
        show(comparison)


def show(comparison: Comparison) -> None:
    console, numbers = terminal.console(), {model: n for n, model in enumerate(comparison.models, 1)}
    rows = (_row(comparison, model, number) for model, number in numbers.items())
    console.print(terminal.table(["Mean/median over tasks", "Intent F1", "Slot F1", "SER", "p"], rows))
    console.print(
        f"p: paired t-test of SER against the best model. *: p < {SIGNIFICANCE} against all others.\n"
    )
    sers = [comparison.by_task(model) for model in numbers]
    rows = ([task, *(figure(ser[task]) for ser in sers)] for task in sers[0])
    console.print(terminal.table(["SER by task", *(f"({number})" for number in numbers.values())], rows))


def _row(comparison: Comparison, model: str, number: int) -> list[str]:
    star = " *" if model == comparison.best and comparison.significant else ""
    averages = ("/".join(map(figure, comparison.summary(model, metric).values())) for metric in METRICS)
    p = comparison.p_value(model, comparison.best)
    return [f"({number}) {model}{star}", *averages, "–" if p is None else f"{p:.2g}"]


def _announce(run: Run) -> None:
    terminal.note(f"{run.model} on {run.task}, seed {run.seed}: SER {figure(run.overall['ser'])}")
