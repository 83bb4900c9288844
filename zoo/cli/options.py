"""The options that every command that trains has in common."""

import argparse
from pathlib import Path
from typing import Any

from zoo.core.assignments import read_settings


def add_training_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--model", metavar="NAME", help="one of those that `zoo models` lists")
    parser.add_argument("--preset", metavar="NAME", help="a named set of the model's settings, such as paper")
    parser.add_argument("--config", metavar="FILE", type=Path, help="a YAML file of settings")
    add_set_argument(parser)
    parser.add_argument("--seed", metavar="N", type=int, default=0, help="the random seed (default: 0)")


def add_set_argument(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--set", metavar="KEY=VALUE", action="append", default=[], help="change one setting; may be repeated"
    )


def training_options(args: argparse.Namespace) -> dict[str, Any]:
    """Keyword arguments for `zoo.train`."""
    preset = {"preset": args.preset} if args.preset else {}
    return {
        "model": args.model,
        "config": args.config,
        "seed": args.seed,
        **preset,
        **read_settings(args.set),
    }
