"""`zoo models`."""

import argparse

import yaml

from zoo.core.catalog import DEFAULT_MODEL, find_card, list_models
from zoo.core.settings import resolve


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "name", metavar="NAME", nargs="?", help="print this model's settings, as a config file"
    )


def run(args: argparse.Namespace) -> None:
    if args.name:
        name, settings = resolve(args.name, None, {})
        print(yaml.safe_dump({"model": name, "settings": settings}, sort_keys=False), end="")
        return
    width = max(map(len, list_models()))
    for name in list_models():
        print(f"{name:{width}}  {find_card(name).description}{' (default)' * (name == DEFAULT_MODEL)}")
