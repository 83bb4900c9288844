"""`zoo pretrain`."""

import argparse
from pathlib import Path

import zoo
from zoo.cli.options import add_set_argument
from zoo.core.assignments import read_settings
from zoo.core.settings import ENCODER, encoder_settings, resolve


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "sources",
        metavar="SOURCE",
        nargs="+",
        type=Path,
        help="JSON Lines, a folder of such files, or a domain",
    )
    parser.add_argument(
        "--out",
        metavar="DIR",
        type=Path,
        required=True,
        help="gets the weights; a stopped run resumes from it",
    )
    parser.add_argument(
        "--model",
        metavar="NAME",
        default="multitask_bilstm",
        help="for a trunk; transformer_crf, for a tagger; or encoder (default: %(default)s)",
    )
    parser.add_argument("--language", metavar="CODE", default="en", help="of the sources (default: en)")
    parser.add_argument("--checkpoint-every", metavar="STEPS", type=int, default=200, help="(default: 200)")
    add_set_argument(parser)
    parser.add_argument("--seed", metavar="N", type=int, default=0, help="the random seed (default: 0)")


def run(args: argparse.Namespace) -> None:
    settings = read_settings(args.set)
    options = {name: getattr(args, name) for name in ("model", "language", "checkpoint_every", "seed")}
    if args.model == ENCODER:
        encoder_settings(settings)
    else:
        resolve(args.model, None, settings)
    print(zoo.pretrain(args.sources, args.out, progress=True, **options, **settings))
