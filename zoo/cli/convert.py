"""`zoo convert`: any domain as our YAML."""

import argparse
import sys
from pathlib import Path

from zoo.cli.check import add_domain_arguments
from zoo.core.errors import DomainError
from zoo.domain import load_domain, save_domain, to_yaml
from zoo.domain.sources import is_visible_within


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_domain_arguments(parser)
    parser.add_argument("-o", "--out", type=Path, metavar="FILE", help="write here, not to standard output")
    parser.add_argument("--force", action="store_true", help="replace FILE if it exists")


def run(args: argparse.Namespace) -> None:
    if args.out and Path(args.domain).is_dir() and is_visible_within(args.out, Path(args.domain)):
        fault = f"{args.out} is inside {args.domain}, which would then hold every phrase twice."
        raise DomainError(f"{fault} Write it outside that folder.")
    domain = load_domain(args.domain, language=args.language)
    for problem in domain.problems:
        print(problem, file=sys.stderr)
    if args.out:
        save_domain(domain, args.out, overwrite=args.force)
    else:
        sys.stdout.buffer.write(to_yaml(domain).encode())
