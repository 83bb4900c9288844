"""`zoo tune`."""

import argparse
from pathlib import Path
from typing import TYPE_CHECKING

import zoo
from zoo.cli.options import add_training_arguments, training_options
from zoo.cli.terminal import console, note, table
from zoo.core.display import figure

if TYPE_CHECKING:
    from zoo.tuning import Trial


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "domain", metavar="DOMAIN", type=Path, help="a file or a folder, in any supported format"
    )
    parser.add_argument(
        "--out",
        metavar="DIR",
        type=Path,
        help="gets the trials, best.yaml and the best model (default: saved_models/NAME)",
    )
    parser.add_argument(
        "--space", metavar="FILE", type=Path, help="a search space (default: the model's own)"
    )
    parser.add_argument("--strategy", choices=("grid", "random", "bayesian", "hyperband"))
    parser.add_argument("--trials", metavar="N", type=int, help="the most trials to run")
    parser.add_argument("--folds", metavar="N", type=int, help="score a trial on this many of the five folds")
    add_training_arguments(parser)


def run(args: argparse.Namespace) -> None:
    options = training_options(args)
    domain = zoo.load_domain(args.domain)
    for problem in domain.problems:
        note(f"warning: {problem}")
    out = args.out or Path("saved_models", domain.name)
    options |= {name: getattr(args, name) for name in ("space", "strategy", "trials", "folds")}
    search = zoo.tune(domain, out=out, report=_report, **options)
    if search.parser is None:
        return
    header = ["Rank", *search.trials[0].values, "Training", "SER", "Intent accuracy", "Slot F1"]
    rows = (
        [rank, *trial.values.values(), f"{trial.share:.0%}", *map(figure, trial[2:])]
        for rank, trial in enumerate(search.trials, 1)
    )
    console().print(table(header, rows))
    print(f"\nBest model:    {search.parser.path}\nIts settings:  {search.config}")


def _report(trial: "Trial") -> None:
    note(f"{' '.join(f'{name}={value}' for name, value in trial.values.items())}: SER {figure(trial.ser)}")
