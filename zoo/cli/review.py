"""`zoo review`"""

import argparse
import asyncio
import signal
import sys
import webbrowser
from pathlib import Path
from typing import TYPE_CHECKING

from zoo.cli import terminal
from zoo.cli.options import add_training_arguments, training_options
from zoo.core.backend import import_tensorflow
from zoo.review.logs import read_logs
from zoo.review.workspace import Workspace

if TYPE_CHECKING:
    from zoo.review.session import Session


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("domain", metavar="DOMAIN", type=Path, help="a file or a folder, in any supported format")
    # With nargs="*", Python 3.11 refuses a LOG that follows an option.
    logs = add("logs", metavar="LOG", nargs="+", type=Path, help="utterances, as JSON Lines or plain lines")
    logs.required = False
    add("--test", metavar="FILE", type=Path, help="the test phrases (default: test.yaml beside the domain)")
    add(
        "--out",
        metavar="DIR",
        type=Path,
        help="compare with and publish to this (default: saved_models/NAME)",
    )
    add("--port", metavar="N", type=int, default=0, help="the port on 127.0.0.1 (default: any free one)")
    add("--no-browser", action="store_true", help="only print the page's address")
    add_training_arguments(parser)


def run(args: argparse.Namespace) -> None:
    # A fault in the files is reported before the slow import.
    options = training_options(args)
    workspace, log = Workspace(args.domain, args.test), read_logs(args.logs or ())
    import_tensorflow()
    from zoo.review.session import Session

    session = Session(
        workspace, log, args.out or Path("saved_models", workspace.contents.domain.name), options
    )
    try:
        asyncio.run(_serve(session, args))
    finally:
        session.jobs.close()


async def _serve(session: "Session", args: argparse.Namespace) -> None:
    from zoo.review.server import serving

    stopped = asyncio.Event()
    for number in (signal.SIGINT, signal.SIGTERM):
        asyncio.get_running_loop().add_signal_handler(number, stopped.set)
    async with serving(session, args.port) as address:
        session.start()
        print(address, flush=True)
        terminal.note("Open that address to review. Ctrl-C ends; what you added is already saved.")
        if sys.stdout.isatty() and not args.no_browser:
            await asyncio.to_thread(webbrowser.open, address)
        await stopped.wait()
