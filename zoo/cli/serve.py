"""`zoo serve`: the embedded server, with TensorFlow Serving's flags."""

import logging
from argparse import SUPPRESS, ArgumentParser, ArgumentTypeError, Namespace
from dataclasses import fields
from pathlib import Path
from typing import Any, get_args

from zoo import serving
from zoo.core.errors import ZooError
from zoo.serving.server.limits import raise_file_limit
from zoo.serving.server.settings import REST_PORT, Settings


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("path", nargs="?", type=Path, metavar="PATH", help="a repository, model or version")
    parser.add_argument(
        "--upstream",
        metavar="HOST:PORT",
        help="load no model: serve only :parse and /model/parse, in front of this TensorFlow Serving",
    )
    for field in fields(Settings):
        declared, meaning = get_args(field.type)
        kind = (get_args(declared) or [declared])[0]
        form: dict[str, Any] = (
            {"type": _boolean, "nargs": "?", "const": True} if kind is bool else {"type": kind}
        )
        meaning += "" if field.default is None else f" (default: {str(field.default).lower()})"
        spellings = dict.fromkeys([f"--{field.name}", f"--{field.name.replace('_', '-')}"])
        parser.add_argument(*spellings, default=SUPPRESS, metavar=kind.__name__.upper(), help=meaning, **form)


def run(args: Namespace) -> None:
    settings = {field.name: getattr(args, field.name) for field in fields(Settings) if field.name in args}
    handler = logging.StreamHandler()
    handler.setFormatter(logging.Formatter("%(asctime)s %(message)s", "%H:%M:%S"))
    log = logging.getLogger("zoo.serving")
    log.handlers, log.propagate = [handler], False
    log.setLevel(logging.INFO)
    raise_file_limit()
    if args.upstream and args.path:
        raise ZooError("Give a PATH to serve or --upstream, not both.")
    if args.upstream:
        gateway = serving.Gateway(args.upstream, **settings)
        gateway.wait(lambda: print(f"Parsing at {gateway.rest_address} for {args.upstream}", flush=True))
        return
    # With no port flags, both ports open, as in the official image. A REST port of 0 is off, as it is there.
    settings["rest_api_port"] = settings.get("rest_api_port", 0 if "port" in settings else REST_PORT) or None
    server = serving.Server(args.path, **settings)
    rest = f" and {server.rest_address} (REST)" if server.rest_address else ""
    server.wait(
        lambda: print(f"Serving {', '.join(server.names)} at {server.address} (gRPC){rest}", flush=True)
    )


def _boolean(text: str) -> bool:
    if text.lower() not in ("true", "false", "1", "0"):
        raise ArgumentTypeError(f'"{text}" is not true or false. A PATH goes before the flags.')
    return text.lower() in ("true", "1")
