"""Measure `zoo review`: what its order is worth to an author, and how quick it is.

Usage: python benchmarks/review.py author TASK... [--seeds 3]
       python benchmarks/review.py speed DOMAIN CORPUS

`author` cuts each task's test.jsonl in two, as a log and a test. It adds 40 logged utterances to the
domain with their gold labels, either those offered first or random ones, and retrains.
`speed` orders 100,000 different lines of the *.jsonl.gz under CORPUS, and then types 200 of them.
"""

import argparse
import asyncio
import gzip
import json
import shutil
import tempfile
import time
from collections import Counter
from pathlib import Path
from random import Random
from statistics import fmean, median, quantiles, stdev

import aiohttp

import zoo
from zoo.core.backend import import_tensorflow
from zoo.core.reuse import reusing
from zoo.domain.types import Phrase
from zoo.evaluation import evaluate
from zoo.review.logs import one_line, read_logs
from zoo.review.workspace import Workspace

LABELS = 40
LINES = 100_000


def play_author(task: Path, seed: int) -> dict[str, float]:
    from zoo.review.candidate import Candidate
    from zoo.review.ordering import order

    phrases = zoo.load_phrases(task / "test.jsonl")
    Random(seed).shuffle(phrases)
    log, test = phrases[: len(phrases) // 2], phrases[len(phrases) // 2 :]
    gold = {phrase.text: phrase for phrase in log}
    contents = Workspace(task / "domain").contents
    first = Candidate(contents.domain, zoo.train(contents.domain, seed=seed))
    groups = order(Counter(phrase.text for phrase in log), first, contents.labelled).groups
    offered = [group[0].parse.text for group in groups]
    # Both draw on the same phrases, so neither wastes a label on a repeat or on one that the domain has.
    eligible = sorted(utterance.parse.text for group in groups for utterance in group)
    sers = {"before": evaluate(first.parser, test).overall["ser"]}
    for name, texts in (("random", Random(seed).sample(eligible, LABELS)), ("offered", offered[:LABELS])):
        sers[name] = evaluate(retrained(task, [gold[text] for text in texts], seed), test).overall["ser"]
    return sers


def retrained(task: Path, labelled: list[Phrase], seed: int) -> "zoo.Parser":
    with tempfile.TemporaryDirectory() as folder:
        shutil.copytree(task / "domain", folder, dirs_exist_ok=True, copy_function=shutil.copyfile)
        Path(folder).chmod(0o700)
        workspace = Workspace(Path(folder))
        workspace.add(labelled, "domain")
        return zoo.train(workspace.contents.domain, seed=seed)


def author(args: argparse.Namespace) -> None:
    runs = []
    with reusing():
        for seed in range(args.seeds):
            for task in args.tasks:
                runs.append(play_author(task, seed))
                print(
                    task.name,
                    f"seed {seed}:",
                    *(f"{name} {ser:.1f}" for name, ser in runs[-1].items()),
                    flush=True,
                )
    print("mean SER:", *(f"{name} {fmean(run[name] for run in runs):.1f}" for name in runs[0]))
    leads = [run["random"] - run["offered"] for run in runs]
    error = f" (standard error {stdev(leads) / len(leads) ** 0.5:.1f})" if leads[1:] else ""
    print(f"offered leads random by {fmean(leads):.1f} points{error}")


def speed(args: argparse.Namespace) -> None:
    from zoo.review.candidate import Candidate
    from zoo.review.logs import Log
    from zoo.review.ordering import order
    from zoo.review.session import Session

    texts = set()
    for path in args.corpus.rglob("*.jsonl.gz"):
        with gzip.open(path, "rt", encoding="utf-8") as rows:
            texts.update(one_line(json.loads(row)["text"]) for row in rows)
    lines = Random(0).sample(sorted(texts), args.lines)
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder, "log.jsonl")).write_text(
            "".join(json.dumps({"text": one}) + "\n" for one in lines)
        )
        session = Session(Workspace(args.domain), Log(), Path(folder, "out"), {})
        contents = session.workspace.contents
        session.candidate = Candidate(contents.domain, zoo.train(contents.domain))
        start, cpu = time.perf_counter(), time.process_time()
        queue = order(read_logs([path]).counts, session.candidate, contents.labelled)
    print(
        f"{len(lines):,} lines of {fmean(len(line.split()) for line in lines):.1f} words ordered into "
        f"{len(queue.groups):,} groups ({queue.deferred:,} lines not drawn) in "
        f"{time.perf_counter() - start:.0f} s ({time.process_time() - cpu:.0f} s of CPU)"
    )
    waits = asyncio.run(type_in(session, lines[:210]))[10:]
    print(f"typed: median {median(waits):.1f} ms, 95th percentile {quantiles(waits, n=20)[-1]:.1f} ms")


async def type_in(session, texts: list[str]) -> list[float]:
    """The milliseconds that each of the page's requests takes, over HTTP."""
    from zoo.review.server import serving

    waits = []
    async with serving(session) as address:
        base, key = address.split("#")
        async with aiohttp.ClientSession(
            headers={"Authorization": f"Bearer {key}"}, raise_for_status=True
        ) as client:
            for text in texts:
                start = time.perf_counter()
                async with client.post(f"{base}api/explain", json={"text": text}) as response:
                    await response.json()
                waits.append(1000 * (time.perf_counter() - start))
    return waits


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    commands = parser.add_subparsers(required=True)
    command = commands.add_parser("author")
    command.add_argument("tasks", type=Path, nargs="+")
    command.add_argument("--seeds", type=int, default=3)
    command.set_defaults(run=author)
    command = commands.add_parser("speed")
    command.add_argument("domain", type=Path)
    command.add_argument("corpus", type=Path)
    command.add_argument("--lines", type=int, default=LINES)
    command.set_defaults(run=speed)
    arguments = parser.parse_args()
    import_tensorflow()
    arguments.run(arguments)
