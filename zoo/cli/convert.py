"""`zoo convert`: any domain as our YAML."""

import argparse
import sys
from pathlib import Path

from zoo.domain import load_domain, save_domain, to_yaml


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("domain", metavar="DOMAIN", help="a file or folder, in any supported format")
    parser.add_argument("-o", "--out", type=Path, metavar="FILE", help="write here, not to standard output")
    parser.add_argument("--force", action="store_true", help="replace FILE if it exists")


def run(args: argparse.Namespace) -> None:
    domain = load_domain(args.domain)
    for problem in domain.problems:
        print(problem, file=sys.stderr)
    if args.out:
        save_domain(domain, args.out, overwrite=args.force)
    else:
        sys.stdout.buffer.write(to_yaml(domain).encode())
