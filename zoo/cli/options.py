"""The options that every command that trains has in common."""

import argparse
import re
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import yaml

from zoo.errors import ZooError

_EXPONENT = re.compile(r"-?[\d.]+[eE][-+]?\d+")


def add_training_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--model", metavar="NAME", help="one of those that `zoo models` lists")
    parser.add_argument("--config", metavar="FILE", type=Path, help="a YAML file of settings")
    parser.add_argument(
        "--set", metavar="KEY=VALUE", action="append", default=[], help="change one setting; may be repeated"
    )
    parser.add_argument("--seed", metavar="N", type=int, default=0, help="the random seed (default: 0)")


def training_options(args: argparse.Namespace) -> dict[str, Any]:
    """Keyword arguments for `zoo.train`."""
    options = {"model": args.model, "config": args.config, "seed": args.seed}
    settings = read_settings(args.set)
    if taken := settings.keys() & {*options, "domain", "out", "progress"}:
        raise ZooError(
            f'"{min(taken)}" is not a setting, so --set cannot change it. See --help for the options.'
        )
    return options | settings


def read_settings(assignments: Iterable[str]) -> dict[str, Any]:
    """Each KEY=VALUE, with the value read as YAML."""
    settings = {}
    for assignment in assignments:
        key, equals, value = assignment.partition("=")
        if not equals or not key.strip():
            raise ZooError(f'"{assignment}" is not a setting. Write KEY=VALUE, such as steps=500.')
        try:
            # YAML 1.1 takes 3e-3 for text, as it has no decimal point.
            settings[key.strip()] = float(value) if _EXPONENT.fullmatch(value) else yaml.safe_load(value)
        except (yaml.YAMLError, ValueError):
            raise ZooError(f'The value in "{assignment}" is not valid YAML. Put quotes around it.') from None
    return settings
