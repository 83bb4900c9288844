"""The `zoo` command. Each subcommand is a module here, with `add_arguments(parser)` and `run(args)`."""

import argparse
import gc
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import NoReturn

from zoo.core.errors import ZooError

COMMANDS = {
    "train": "Train a model on a domain",
    "parse": "Find the intent and slots of utterances",
    "evaluate": "Score a model on test phrases, or by cross-validation",
    "review": "Try a model, label logged utterances and retrain, in a local page",
    "check": "Look for problems in a domain",
    "convert": "Rewrite an Alexa, Rasa, Snips or other domain as YAML",
    "models": "List the models",
    "tune": "Search for a model's best settings",
    "compare": "Train and score several models on several tasks",
    "pretrain": "Pre-train a model's first layers on many source domains",
    "similarity": "Show how near a domain is to a trunk's source domains",
    "export": "Publish models to a TensorFlow Serving repository",
    "serve": "Serve models over gRPC and REST",
}


def script() -> NoReturn:
    """`main`, in a process of its own. TensorFlow's million objects make each garbage collection slow."""
    gc.set_threshold(50_000)
    status = main()
    gc.freeze()
    sys.exit(status)


def main(argv: Sequence[str] | None = None) -> int:
    argv = sys.argv[1:] if argv is None else argv
    parser = argparse.ArgumentParser(
        prog="zoo", description="Intent and slot models from a few dozen phrases."
    )
    commands = parser.add_subparsers(metavar="COMMAND", required=True)
    for name, summary in COMMANDS.items():
        command = commands.add_parser(name, help=summary, description=f"{summary}.")
        if name in argv[:1]:  # importing only the chosen command keeps the others' libraries out of start-up
            module = import_module(f"zoo.cli.{name}")
            module.add_arguments(command)
            command.set_defaults(run=module.run)
    args = parser.parse_args(argv)
    try:
        status: int = args.run(args) or 0
        sys.stdout.flush()
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
    except (ZooError, OSError) as error:
        print(f"zoo: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    return status
