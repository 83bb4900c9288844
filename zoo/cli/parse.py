"""`zoo parse`"""

import argparse
import csv
import os
import sys
from datetime import datetime
from io import BufferedIOBase
from pathlib import Path
from typing import cast

from rich.text import Text

import zoo
from zoo.builtins import reference_time
from zoo.cli import terminal
from zoo.cli.lines import available_lines
from zoo.core.display import pieces, printable
from zoo.core.errors import ZooError
from zoo.core.parse import Options, Parse, Request, Slot

_COLOURS = ("cyan", "green", "magenta", "yellow", "blue")
_SERVER_OPTIONS = ("version", "label", "tls", "tls_ca", "tls_cert", "tls_key")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("model", metavar="DIR", help="a trained model's folder, or its name on the --server")
    # With nargs="*", Python 3.11 refuses a TEXT that follows an option.
    texts = parser.add_argument(
        "texts", metavar="TEXT", nargs="+", help="if none, each line of standard input"
    )
    texts.required = False
    parser.add_argument("--json", action="store_true", help="print JSON Lines, as when the output is piped")

    add = parser.add_argument_group("context").add_argument
    add("--domain", metavar="NAME", help="one of a bundle's domains (default: the bundle chooses)")
    add("--top", metavar="N", type=int, help="also rank the N likeliest intents")
    add("--intents", metavar="A,B", type=_items, action="extend", help="allow only these intents")
    add("--expected-slot", metavar="SLOT", help="the slot that the user was just asked for")
    add("--values", metavar="SLOT=A,B", type=_values, action="append", help="more values for a slot or type")
    add(
        "--min-confidence",
        metavar="P",
        type=float,
        help="give no intent when less sure than this, from 0 to 1",
    )
    add("--now", metavar="TIME", type=_time, help="the reference time for dates (default: the present)")
    add("--timezone", metavar="ZONE", help="the user's time zone, such as Europe/Oslo")

    add = parser.add_argument_group("server").add_argument
    add("--server", metavar="ADDRESS", help="HOST:PORT for gRPC, or an http:// or https:// URL for REST")
    add("--version", metavar="N", type=int, help="the model's version (default: the newest)")
    add("--label", metavar="NAME", help="a version label, such as stable")
    add("--tls", action="store_true", default=None, help="encrypt, and trust the public authorities")
    add("--tls-ca", metavar="FILE", type=Path, help="encrypt, and trust this authority")
    add("--tls-cert", metavar="FILE", type=Path, help="the client's certificate, for mutual TLS")
    add("--tls-key", metavar="FILE", type=Path, help="that certificate's private key")


def run(args: argparse.Namespace) -> None:
    options = _options(args)
    reference_time(args.now, args.timezone)  # refuses an unknown zone before the slow load
    if not args.server and (given := [name for name in _SERVER_OPTIONS if getattr(args, name) is not None]):
        raise ZooError(f"--{given[0].replace('_', '-')} is for a model on a server. Add --server ADDRESS.")
    parser = _client(args) if args.server else zoo.load(args.model)
    texts = [os.fsencode(text).decode(errors="replace") for text in args.texts or ()]
    if not texts and sys.stdin.isatty():
        terminal.note("Type an utterance and press Enter. Ctrl-D ends.")
    console = terminal.console() if sys.stdout.isatty() and not args.json else None
    for batch in [texts] if texts else available_lines(cast(BufferedIOBase, sys.stdin.buffer)):
        parses = parser.parse_batch(batch, **options)
        if console:
            console.print(*map(highlighted, parses), sep="\n", soft_wrap=True)
        else:
            terminal.print_json(*(parse.to_dict() for parse in parses))


def highlighted(parse: Parse) -> Text:
    """The utterance with its slots in colour, then each request's intent and values."""
    further = (slot for other in parse.others for slot in other.slots)
    slots = sorted([*parse.slots, *further], key=lambda slot: slot.start)
    styles = {slot.start: f"bold {_COLOURS[n % len(_COLOURS)]}" for n, slot in enumerate(slots)}
    shown = Text()
    for piece, span in pieces(parse.text, slots):
        shown.append(piece, f"underline {styles[span.start]}" if span else None)
    if parse.error:
        return shown.append(f"\n  {printable(parse.error)}", "red")
    shown.append(f"\n  {printable(parse.domain)}: " if parse.domain else "\n  ")
    shown.append_text(_request(parse, styles))
    for other in parse.others:
        shown.append("\n  and ").append_text(_request(other, styles))
    for words in parse.unmatched:
        shown.append(f'\n  {printable(words.slot)}: "{printable(words.text)}" is not in its list', "red")
    for rank, (intent, confidence) in enumerate(parse.ranking, 1):
        shown.append(f"\n  {rank}. {printable(intent)}  {confidence:.2f}", "dim")
    return shown


def _request(request: Parse | Request, styles: dict[int, str]) -> Text:
    shown = Text()
    shown.append(printable(request.intent or "out of scope"), "bold" if request.intent else "italic")
    shown.append(f"  {request.confidence:.2f}", "dim")
    for slot in request.slots:
        shown.append(f"\n  {printable(slot.slot)}", styles[slot.start])
        shown.append(f" = {printable(_value(slot))}")
        shown.append(f"  {slot.confidence:.2f}", "dim")
    return shown


def _value(slot: Slot) -> str:
    if not slot.resolved:
        return f'"{slot.value}" (unresolved)'
    unit = f" {slot.unit}" if slot.unit else ""
    identifier = f" (id {slot.id})" if slot.id else ""
    alternatives = f" (or {', '.join(map(str, slot.alternatives))})" if slot.alternatives else ""
    return f"{slot.value}{unit}{identifier}{alternatives}"


def _client(args: argparse.Namespace) -> "zoo.serving.Client":
    files = (args.tls_ca, args.tls_cert, args.tls_key)
    tls = zoo.serving.TLS(*files) if any(files) else bool(args.tls)
    return zoo.serving.Client(args.server, args.model, version=args.version, label=args.label, tls=tls)


def _options(args: argparse.Namespace) -> Options:
    values: dict[str, list[str]] = {}
    for name, items in args.values or ():
        values.setdefault(name, []).extend(items)
    given = vars(args) | {"values": values or None}
    return cast(
        Options, {name: given[name] for name in Options.__optional_keys__ if given.get(name) is not None}
    )


def _items(text: str) -> list[str]:
    """Comma-separated items. One that holds a comma goes in double quotes."""
    rows = csv.reader(text.split("\n"), skipinitialspace=True)
    return [item.strip() for row in rows for item in row if item.strip()]


def _values(text: str) -> tuple[str, list[str]]:
    name, equals, items = text.partition("=")
    if not equals:
        raise argparse.ArgumentTypeError("write SLOT=A,B, such as contact=Noor,Chidinma")
    return name.strip(), _items(items)


def _time(text: str) -> datetime:
    try:
        return datetime.fromisoformat(text)
    except ValueError:
        raise argparse.ArgumentTypeError("write it in ISO 8601, such as 2024-02-28T23:30-08:00") from None
