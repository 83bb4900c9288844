"""`zoo models`."""

import argparse

import yaml

from zoo.cli.terminal import note
from zoo.core.catalog import DEFAULT_MODEL, find_card, list_models
from zoo.core.errors import ModelError, ZooError
from zoo.core.settings import resolve


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "name", metavar="NAME", nargs="?", help="print this model's settings, as a config file"
    )
    parser.add_argument("--preset", metavar="NAME", help="print them as this preset has them")


def run(args: argparse.Namespace) -> None:
    if args.name:
        name, settings = resolve(args.name, None, {"preset": args.preset})
        print(yaml.safe_dump({"model": name, "settings": settings}, sort_keys=False), end="")
        return
    if args.preset:
        raise ZooError(f"Name the model: zoo models NAME --preset {args.preset}")
    width = max(map(len, list_models()))
    for name in list_models():
        try:
            card = find_card(name)
        except ModelError as error:  # a broken plug-in must not hide the other models
            note(f"warning: {error}")
            continue
        print(f"{name:{width}}  {card.description}{' (default)' if name == DEFAULT_MODEL else ''}")
        if card.beyond_paper:
            print(f"{'':{width}}    Beyond its paper: {card.beyond_paper}")
        if card.presets:
            print(f"{'':{width}}    Presets: {', '.join(card.presets)}")
