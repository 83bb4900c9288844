"""`zoo train`."""

import argparse
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

import zoo
from zoo.cli import terminal
from zoo.cli.options import add_training_arguments, training_options
from zoo.core.errors import ZooError
from zoo.core.settings import resolve
from zoo.core.threads import choose_threads
from zoo.fleet import Outcome, train_fleet

_DEFAULT_REPOSITORY = Path("saved_models")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("domains", metavar="DOMAIN", nargs="+", type=Path, help="a file or a folder, in any supported format")
    add(
        "--out",
        metavar="DIR",
        type=Path,
        help="gets the next version, or for several domains a folder for each (default: saved_models/NAME)",
    )
    add("--language", metavar="CODE", help="the one to read, of an export in several")
    add_training_arguments(parser)
    add("--fleet", action="store_true", help="treat even one DOMAIN as several: skip it if unchanged")
    add("--ray", metavar="ADDRESS", help='train on this Ray cluster; "local" starts one')


def run(args: argparse.Namespace) -> int:
    options = training_options(args)
    settings = {name: value for name, value in options.items() if name not in ("model", "config", "seed")}
    model, _ = resolve(args.model, args.config, settings)
    choose_threads(model)
    if args.fleet or args.domains[1:]:
        if args.language:
            raise ZooError("--language is for one domain, without --fleet. Use `zoo convert` on each first.")
        out = args.out or _DEFAULT_REPOSITORY
        return _summarise(train_fleet(args.domains, out=out, ray=args.ray, progress=True, **options))
    domain = zoo.load_domain(args.domains[0], language=args.language)
    for problem in domain.problems:
        terminal.note(f"warning: {problem}")
    out = args.out or _DEFAULT_REPOSITORY / domain.name
    if args.ray:
        [outcome] = train_fleet([domain], out=lambda _: out, ray=args.ray, progress=True, **options)
        if outcome.error:
            raise ZooError(outcome.error)
        print(outcome.path)
    else:
        print(zoo.train(domain, out=out, progress=True, **options).path)
    return 0


def _summarise(outcomes: Sequence[Outcome]) -> int:
    for outcome in outcomes:
        for problem in outcome.problems if outcome.status == "trained" else ():
            terminal.note(f"warning: {outcome.name}: {problem}")
    rows = (
        (one.name, one.status, one.path.name if one.path else "", f"{one.seconds:.1f}" if one.seconds else "")
        for one in outcomes
    )
    counts, console = Counter(outcome.status for outcome in outcomes), terminal.console()
    console.print(terminal.table(["Domain", "Status", "Version", "Seconds"], rows))
    console.print(", ".join(f"{count} {status}" for status, count in counts.items()))
    for outcome in outcomes:
        for line in f"zoo: {outcome.name}: {outcome.error}".splitlines() if outcome.error else ():
            terminal.note(line)
    return int("failed" in counts)
