"""`zoo train`."""

import argparse
import sys
from pathlib import Path

import zoo
from zoo.cli.options import add_training_arguments, training_options
from zoo.settings import resolve


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "domain", metavar="DOMAIN", type=Path, help="a file or a folder, in any supported format"
    )
    parser.add_argument(
        "--out", metavar="DIR", type=Path, help="gets the next version (default: saved_models/NAME)"
    )
    add_training_arguments(parser)


def run(args: argparse.Namespace) -> None:
    options = training_options(args)
    resolve(
        args.model,
        args.config,
        {name: options[name] for name in options.keys() - {"model", "config", "seed"}},
    )
    domain = zoo.load_domain(args.domain)
    for problem in domain.problems:
        print(f"warning: {problem}", file=sys.stderr)
    parser = zoo.train(domain, out=args.out or Path("saved_models", domain.name), progress=True, **options)
    print(parser.path)
