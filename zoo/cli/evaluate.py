"""`zoo evaluate`"""

import argparse
import sys
from collections.abc import Mapping
from pathlib import Path

from rich.table import Table

import zoo
from zoo.cli import terminal
from zoo.cli.options import add_training_arguments, training_options
from zoo.core.display import figure
from zoo.core.errors import ZooError
from zoo.evaluation import Evaluation, cross_validate, evaluate, write_report
from zoo.evaluation.runs import read_test
from zoo.evaluation.scores import LABEL_TITLES, TITLES, Figures

_USAGE = "zoo evaluate DIR TEST [options]\n       zoo evaluate DOMAIN --folds K [options]"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.usage = _USAGE
    parser.add_argument("source", metavar="DIR", type=Path, help="a trained model, or with --folds a domain")
    # With nargs="?", Python 3.11 refuses a TEST that follows an option.
    parser.add_argument("test", metavar="TEST", type=Path, help="labelled phrases").required = False
    parser.add_argument("--json", action="store_true", help="print the scores and errors as JSON")
    parser.add_argument("--report", metavar="FILE.html", type=_page, help="also write them as a web page")
    parser.add_argument("--folds", metavar="K", type=int, help="cross-validate, training K times as below")
    add_training_arguments(parser)


def run(args: argparse.Namespace) -> None:
    if (args.test is None) == (args.folds is None):
        raise ZooError("Give a model and test phrases (DIR TEST), or a domain and folds (DOMAIN --folds 5).")
    if args.test and (args.model or args.config or args.set or args.seed):
        raise ZooError("--model, --config, --set and --seed go with --folds. DIR is trained already.")
    if args.test:
        phrases = read_test(args.test)  # a fault in the file is reported before the slow load
        evaluation = evaluate(zoo.load(args.source), phrases)
    else:
        options = training_options(args)
        evaluation = cross_validate(args.source, args.folds, progress=sys.stderr.isatty(), **options)
    if args.json:
        terminal.print_json(evaluation.to_dict())
    else:
        _show(evaluation)
    for warning in evaluation.warnings:
        terminal.note(f"warning: {warning}")
    if args.report:
        name = args.source.resolve().name
        write_report(evaluation, args.report, f"{name} on {args.test.name}" if args.test else name)
        terminal.note(f"Wrote {args.report}")


def _show(evaluation: Evaluation) -> None:
    console = terminal.console()
    for heading, labels in (("Intent", evaluation.intents), ("Slot", evaluation.slots)):
        if labels:
            console.print(_by_label(heading, labels), "")
    parts = [evaluation, *evaluation.folds]
    header = [f"{len(evaluation.outcomes):,} phrases", "%", *(f"Fold {n}" for n in range(1, len(parts)))]
    shown = (key for key, value in evaluation.overall.items() if value is not None)
    rows = ([TITLES[key], *(figure(part.overall[key]) for part in parts)] for key in shown)
    console.print(terminal.table(header, rows))


def _by_label(heading: str, labels: Mapping[str, Figures]) -> Table:
    keys = list(next(iter(labels.values())))[1:]
    rows = ([name, row["count"], *(figure(row[key]) for key in keys)] for name, row in labels.items())
    return terminal.table([heading, "Count", *(LABEL_TITLES[key] for key in keys)], rows)


def _page(text: str) -> Path:
    path = Path(text)
    if path.suffix.lower() not in (".html", ".htm"):  # so that a slip of the hand overwrites no data
        raise argparse.ArgumentTypeError("the name must end in .html")
    if not path.parent.is_dir():
        raise argparse.ArgumentTypeError(f"there is no folder {path.parent}")
    return path
