"""`zoo similarity`."""

import argparse
from pathlib import Path

import zoo
from zoo.cli import terminal


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("domain", metavar="DOMAIN", type=Path, help="the target domain")
    parser.add_argument(
        "--trunk", metavar="DIR", type=Path, help="from `zoo pretrain` (default: the shipped one)"
    )
    parser.add_argument("--json", action="store_true", help="print JSON instead of a table")


def run(args: argparse.Namespace) -> None:
    similarities = zoo.source_similarity(args.domain, args.trunk)
    if args.json:
        terminal.print_json({name: round(value, 3) for name, value in similarities.items()})
    else:
        rows = ([name, f"{value:.2f}"] for name, value in similarities.items())
        terminal.console().print(terminal.table(["Source domain", "Similarity"], rows))
