"""`zoo models`."""

import argparse

import yaml

from zoo.core.settings import DEFAULT_MODEL, describe, list_models, resolve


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
        print(f"{name:{width}}  {describe(name)}{' (default)' * (name == DEFAULT_MODEL)}")
