"""What the embedded server costs, and whether it lasts: `python benchmarks/serving.py`.

The server runs in a process of its own, as `zoo serve`, and shares the machine with the clients. Linux only.
"""

import argparse
import asyncio
import itertools
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

import zoo
from zoo.evaluation.runs import read_test
from zoo.serving import AsyncClient, Client, ServingError
from zoo.serving.publishing import publish
from zoo.serving.versions import GRAPH, find_version, read_manifest

DOMAIN = Path(__file__).parents[1] / "examples" / "restaurants"
MODELS = {"speed": "transformer_crf", "soak": "crf_maxent"}  # a small model keeps the soak short
NAME = "model"
CLIENTS = 32
ROUNDS = 3


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model", nargs="?", type=Path, help="a trained folder (default: train the example)")
    parser.add_argument("--only", choices=MODELS)
    parser.add_argument("--requests", type=int, default=50_000, help="the length of the soak")
    parser.add_argument("--swaps", type=int, default=10, help="new versions during the soak")
    args = parser.parse_args()
    texts = [phrase.text for phrase in read_test(DOMAIN / "test.yaml")]
    print(f"{len(texts)} phrases of {statistics.mean(len(text.split()) for text in texts):.1f} words")
    for part in [args.only] if args.only else MODELS:
        with tempfile.TemporaryDirectory() as scratch:
            trained, base = args.model or Path(scratch, "trained"), Path(scratch, NAME)
            if not args.model:
                zoo.train(DOMAIN, MODELS[part], out=trained)
            source = find_version(trained)
            print(f"{part}, with {read_manifest(source)['model']}")
            add_version(source, base)
            with serving(base) as (address, process):
                if part == "speed":
                    speed(source, address, texts)
                else:
                    asyncio.run(Soak(address, texts).run(source, base, process, args.requests, args.swaps))


def add_version(source: Path, base: Path, *, corrupt: bool = False) -> int:
    with publish(base) as draft:
        shutil.copytree(source, draft.folder, dirs_exist_ok=True)
        if corrupt:
            (draft.folder / GRAPH).write_bytes((source / GRAPH).read_bytes()[:1000])
    return int(draft.path.name)


@contextmanager
def serving(base: Path) -> Iterator[tuple[str, int]]:
    """The gRPC address and the process id of a server with default settings."""
    command = [sys.executable, "-m", "zoo", "serve", str(base), "--port=0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as process:
        try:
            assert process.stdout
            yield re.findall(r"\S+:\d+", process.stdout.readline())[0], process.pid
        finally:
            process.terminate()


def speed(source: Path, address: str, texts: list[str]) -> None:
    """Each round measures both sides, so that a drift in the machine's speed falls on both."""
    parser, client = zoo.load(source), Client(address, NAME)
    many = list(itertools.islice(itertools.cycle(texts), 768))
    rounds = [
        (
            median_ms(parser.parse, many[:96]),
            median_ms(client.parse, many[:96]),
            len(many) / seconds(partial(parser.parse_batch, many)),
            len(many) / seconds(lambda: asyncio.run(crowd(address, many))),
        )
        for _ in range(1 + ROUNDS)
    ][1:]  # the first is a warm-up
    local, remote, batch, served = map(statistics.median, zip(*rounds, strict=True))
    print(f"median ms: {local:.2f} in process, {remote:.2f} over gRPC; adds {remote - local:.2f}")
    print(
        f"utterances a second: {batch:.0f} by parse_batch, {served:.0f} by {CLIENTS} clients; "
        f"{served / batch:.0%}"
    )


def seconds(call: Callable[[], object]) -> float:
    start = time.perf_counter()
    call()
    return time.perf_counter() - start


def median_ms(parse: Callable[[str], object], texts: list[str]) -> float:
    return 1000 * statistics.median(seconds(partial(parse, text)) for text in texts)


async def crowd(address: str, texts: list[str]) -> None:
    """Each client has its own connection, and sends one text at a time."""
    waiting = iter(texts)

    async def ask() -> None:
        async with AsyncClient(address, NAME, retries=0) as client:
            for text in waiting:
                await client.parse(text)

    await asyncio.gather(*(ask() for _ in range(CLIENTS)))


class Soak:
    """Clients that never retry, while versions come and go."""

    def __init__(self, address: str, texts: list[str]) -> None:
        self.address, self.texts = address, itertools.cycle(texts)
        self.answers: dict[str, object] = {}
        self.requests = self.failures = 0
        self.running = True

    async def run(self, source: Path, base: Path, process: int, requests: int, swaps: int) -> None:
        clients = [asyncio.create_task(self.ask()) for _ in range(CLIENTS)]
        steps = swaps + 2  # the first version, and the corrupt one
        async with AsyncClient(self.address, NAME) as watcher:
            for step in range(steps):
                if step:
                    corrupt = step == steps // 2
                    version = await asyncio.to_thread(add_version, source, base, corrupt=corrupt)
                    await settled(watcher, version, "END" if corrupt else "AVAILABLE")
                until = max(requests * (step + 1) / steps, self.requests + 1000)
                while self.requests < until:
                    await asyncio.sleep(0.05)
                print(f"  {self.requests} requests, {self.failures} failures, {memory_mb(process):.0f} MB")
        self.running = False
        await asyncio.gather(*clients)
        print(f"soak: {self.requests} requests, {swaps} swaps, 1 corrupt version; {self.failures} failures")

    async def ask(self) -> None:
        """A failure is an error, or an answer that differs from the first one to the same text."""
        async with AsyncClient(self.address, NAME, retries=0) as client:
            while self.running:
                try:
                    parse = await client.parse(next(self.texts))
                    answer = (parse.intent, [(slot.slot, slot.text) for slot in parse.slots])
                    self.failures += self.answers.setdefault(parse.text, answer) != answer
                except ServingError:
                    self.failures += 1
                self.requests += 1


async def settled(client: AsyncClient, version: int, state: str) -> None:
    """Wait until `version` is in `state`, and exactly one version is loaded."""
    async with asyncio.timeout(120):
        while True:
            states = {status.version: status.state for status in await client.status()}
            if states.get(version) == state and [s for s in states.values() if s != "END"] == ["AVAILABLE"]:
                return
            await asyncio.sleep(0.1)


def memory_mb(process: int, field: str = "VmRSS") -> float:
    """Resident memory, or with "VmHWM" its peak."""
    return int(re.findall(rf"{field}:\s*(\d+)", Path(f"/proc/{process}/status").read_text())[0]) / 1024


if __name__ == "__main__":
    main()
