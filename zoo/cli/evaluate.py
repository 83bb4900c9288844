"""`zoo evaluate`"""

import argparse
import re
import sys
from collections.abc import Iterator, Mapping
from pathlib import Path

from rich.table import Table

import zoo
from zoo.cli import terminal
from zoo.cli.options import add_training_arguments, training_options
from zoo.core.display import figure, printable
from zoo.core.errors import ZooError
from zoo.domain.markup import render
from zoo.domain.summary import amount
from zoo.evaluation import Changes, Evaluation, changes, cross_validate, evaluate, write_report
from zoo.evaluation.held_out import read_test
from zoo.evaluation.scores import LABEL_TITLES, TITLES, Figures

_USAGE = "zoo evaluate DIR TEST [options]\n       zoo evaluate DOMAIN --folds K [options]"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.usage = _USAGE
    parser.add_argument("source", metavar="DIR", type=Path, help="a trained model, or with --folds a domain")
    # With nargs="?", Python 3.11 refuses a TEST that follows an option.
    parser.add_argument("test", metavar="TEST", type=Path, help="labelled phrases").required = False
    parser.add_argument("--json", action="store_true", help="print the scores and errors as JSON")
    parser.add_argument("--report", metavar="FILE.html", type=_page, help="also write them as a web page")
    parser.add_argument(
        "--trained-on", metavar="DOMAIN", type=Path, help="DIR's domain, if it has no record of it"
    )
    add = parser.add_argument_group("a gate for CI").add_argument
    add("--against", metavar="OLD_MODEL", type=Path, help="list what was fixed and broken since this model")
    add(
        "--max-ser",
        metavar="N",
        type=_limit,
        help="exit with 1 if the sentence error rate is above N percent",
    )
    add("--max-broken", metavar="N", type=_limit, help="exit with 1 if more than N phrases broke")
    parser.add_argument("--folds", metavar="K", type=int, help="cross-validate, training K times as below")
    add_training_arguments(parser)


def run(args: argparse.Namespace) -> int:
    _check(args)
    against = None
    if args.test:
        phrases = read_test(args.test)  # a fault in the file is reported before the slow load
        evaluation = evaluate(zoo.load(args.source), phrases, trained_on=args.trained_on)
        if args.against:
            against = changes(evaluate(zoo.load(args.against), phrases), evaluation)
    else:
        options = training_options(args)
        evaluation = cross_validate(args.source, args.folds, progress=sys.stderr.isatty(), **options)
    if args.json:
        terminal.print_json(evaluation.to_dict() | ({"against": against.to_dict()} if against else {}))
    else:
        _show(evaluation, against)
    for warning in evaluation.warnings:
        terminal.note(f"warning: {warning}")
    if args.report:
        name = args.source.resolve().name
        write_report(evaluation, args.report, f"{name} on {args.test.name}" if args.test else name, against)
        terminal.note(f"Wrote {args.report}")
    failures = list(_failures(args, evaluation, against))
    for failure in failures:
        terminal.note(f"zoo: {failure}")
    return int(bool(failures))


def _check(args: argparse.Namespace) -> None:
    if (args.test is None) == (args.folds is None):
        raise ZooError("Give a model and test phrases (DIR TEST), or a domain and folds (DOMAIN --folds 5).")
    if args.test and (args.model or args.config or args.set or args.seed):
        raise ZooError("--model, --config, --set and --seed go with --folds. DIR is trained already.")
    if not args.test and (args.against or args.trained_on):
        raise ZooError("--against and --trained-on go with a trained model (DIR TEST), not with --folds.")
    if args.max_broken is not None and not args.against:
        raise ZooError("--max-broken counts what an older model got right. Name one with --against.")


def _failures(args: argparse.Namespace, evaluation: Evaluation, against: Changes | None) -> Iterator[str]:
    if args.max_ser is not None:
        if (ser := evaluation.overall["ser"]) is None:
            yield "--max-ser needs a test phrase that has an intent, and all are out of scope."
        elif ser > args.max_ser:
            yield f"The sentence error rate is {ser:.4g}, and --max-ser allows {args.max_ser:g}."
    if against and args.max_broken is not None and len(against.broken) > args.max_broken:
        yield f"{amount(len(against.broken), 'phrase')} broke, and --max-broken allows {args.max_broken:g}."


def _show(evaluation: Evaluation, against: Changes | None) -> None:
    console = terminal.console()
    for heading, labels in (("Intent", evaluation.intents), ("Slot", evaluation.slots)):
        if labels:
            console.print(_by_label(heading, labels), "")
    kept = (
        [f"{r.min_confidence:.2f}", r.kept, r.wrong, figure(r.wrong_share)] for r in evaluation.thresholds
    )
    console.print(terminal.table(["Min. confidence", "Kept", "Wrong", "% wrong"], kept), "")
    columns = {"%": evaluation} | {f"Fold {n}": fold for n, fold in enumerate(evaluation.folds, 1)}
    if evaluation.overlap:
        columns[f"{len(evaluation.unseen.outcomes):,} unseen"] = evaluation.unseen
    if against:
        columns["Before"] = against.before
        console.print(*_listing(against), sep="\n", soft_wrap=True)
    shown = (key for key, value in evaluation.overall.items() if value is not None)
    rows = ([TITLES[key], *(figure(part.overall[key]) for part in columns.values())] for key in shown)
    console.print(terminal.table([f"{len(evaluation.outcomes):,} phrases", *columns], rows))


def _listing(against: Changes) -> Iterator[str]:
    for title, listed in (("Fixed", against.fixed), ("Broken", against.broken)):
        yield f"{title}: {len(listed):,}"
        for before, after in listed:
            yield printable(f"  {after.phrase.place}")
            for side, answer in (("before", before.as_phrase()), ("now", after.as_phrase())):
                yield printable(f"    {side:8}{answer.intent or 'out of scope'}: {render(answer)}")
        yield ""


def _by_label(heading: str, labels: Mapping[str, Figures]) -> Table:
    keys = list(next(iter(labels.values())))[1:]
    rows = ([name, row["count"], *(figure(row[key]) for key in keys)] for name, row in labels.items())
    return terminal.table([heading, "Count", *(LABEL_TITLES[key] for key in keys)], rows)


def _limit(text: str) -> float:
    if not re.fullmatch(r"(\d+\.?\d*|\.\d+)%?", text):  # float() takes "nan", which no score exceeds
        raise argparse.ArgumentTypeError("give a number, 0 or more")
    return float(text.removesuffix("%"))


def _page(text: str) -> Path:
    path = Path(text)
    if path.suffix.lower() not in (".html", ".htm"):  # so that a slip of the hand overwrites no data
        raise argparse.ArgumentTypeError("the name must end in .html")
    if not path.parent.is_dir():
        raise argparse.ArgumentTypeError(f"there is no folder {path.parent}")
    return path
