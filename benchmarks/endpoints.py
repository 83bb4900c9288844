"""Measure the HTTP endpoints. Servers and callers share this machine, over loopback. Linux only.

python benchmarks/endpoints.py rasa MODEL WORK    :parse against Rasa's HTTP server
python benchmarks/endpoints.py upstream MODEL     the memory and the latency that --upstream adds
python benchmarks/endpoints.py memory MODEL       the memory that the costliest requests add

MODEL is examples/restaurants, trained. WORK keeps Rasa's environment, as `rasa-venv`, and its trained model.
"""

import argparse
import asyncio
import itertools
import json
import os
import re
import socket
import statistics
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any, NamedTuple

import urllib3
from side_by_side import peer_python

import zoo
from serving import CLIENTS, DOMAIN, NAME, memory_mb
from zoo.domain.grammar import Grammar
from zoo.evaluation.runs import read_test
from zoo.serving import grpc_transport, signatures
from zoo.serving.protocol import ModelRef

HOST = "127.0.0.1"
PARSE = f"/v1/models/{NAME}:parse"
ROUNDS, ROUND_SECONDS, STARTUP_SECONDS = 3, 5, 300
RASA_ENVIRONMENT = os.environ | {"RASA_TELEMETRY_ENABLED": "false", "RASA_MAX_CACHE_SIZE": "0"}


class Running(NamedTuple):
    port: int
    process: int


def free_port() -> int:
    with socket.create_server((HOST, 0)) as probe:
        return int(probe.getsockname()[1])


def post(port: int, path: str, body: object) -> Any:
    return urllib3.request("POST", f"http://{HOST}:{port}{path}", json=body, timeout=120, retries=False)


@contextmanager
def running(command: list[Any], port_flag: str, path: str, **options: Any) -> Iterator[Running]:
    """A server, once it parses at `path`."""
    port, deadline = free_port(), time.monotonic() + STARTUP_SECONDS
    quiet = dict.fromkeys(("stdout", "stderr"), subprocess.DEVNULL)
    with subprocess.Popen([*command, f"{port_flag}={port}"], **quiet, **options) as process:
        try:
            while process.poll() is None and time.monotonic() < deadline:
                with suppress(urllib3.exceptions.HTTPError):
                    if post(port, path, {"text": "hello"}).status == 200:
                        break
                time.sleep(0.5)
            else:
                sys.exit(f"This did not start: {' '.join(map(str, command))}")
            yield Running(port, process.pid)
        finally:
            process.terminate()


def zoo_serve(*flags: object) -> Any:
    command = [sys.executable, "-m", "zoo", "serve", f"--model_name={NAME}", *map(str, flags)]
    return running(command, "--rest_api_port", PARSE)


async def load(port: int, path: str, texts: list[str], clients: int, seconds: float) -> list[float]:
    """Each request's latency. The callers write HTTP by hand, to leave the cores to the server."""
    bodies = itertools.cycle([json.dumps({"text": text}).encode() for text in texts])
    head = (
        f"POST {path} HTTP/1.1\r\nHost: {HOST}\r\nContent-Type: application/json\r\nContent-Length: ".encode()
    )
    latencies, end = [], time.perf_counter() + seconds

    async def call() -> None:
        reader, writer = await asyncio.open_connection(HOST, port)
        while (start := time.perf_counter()) < end:
            body = next(bodies)
            writer.write(b"%b%d\r\n\r\n%b" % (head, len(body), body))
            headers = await reader.readuntil(b"\r\n\r\n")
            reply = await reader.readexactly(int(re.findall(rb"(?i)content-length: (\d+)", headers)[0]))
            if not headers.startswith(b"HTTP/1.1 200"):
                raise RuntimeError(f"A request failed: {reply!r}")
            latencies.append(time.perf_counter() - start)
        writer.close()

    await asyncio.gather(*(call() for _ in range(clients)))
    return latencies


def per_second(port: int, path: str, texts: list[str]) -> float:
    start = time.perf_counter()
    return len(asyncio.run(load(port, path, texts, CLIENTS, ROUND_SECONDS))) / (time.perf_counter() - start)


def trained_rasa(work: Path) -> list[Any]:
    """The command that serves Rasa's default pipeline, trained on the example's phrases."""
    rasa = [peer_python("rasa", work), "-m", "rasa"]
    if not (work / "models/nlu.tar.gz").exists():
        domain = zoo.load_domain(DOMAIN)
        examples = [
            {
                "text": phrase.text,
                "intent": phrase.intent,
                "entities": [
                    {"entity": s.slot, "start": s.start, "end": s.end, "value": phrase.text[s.start : s.end]}
                    for s in phrase.spans
                ],
            }
            for phrase in map(Grammar(domain).fill, domain.phrases())
        ]
        (work / "nlu.json").write_text(json.dumps({"rasa_nlu_data": {"common_examples": examples}}))
        (work / "config.yml").write_text("recipe: default.v1\nlanguage: en\npipeline:\n")
        train = [*rasa, "train", "nlu", "--nlu=nlu.json", "--fixed-model-name=nlu"]
        subprocess.run(train, cwd=work, env=RASA_ENVIRONMENT, check=True, capture_output=True)
    return [*rasa, "run", "--enable-api", f"--interface={HOST}", "--model=models/nlu.tar.gz"]


def against_rasa(model: Path, work: Path, texts: list[str]) -> None:
    """The servers take turns, so that a drift in the machine's speed falls on both."""
    work.mkdir(parents=True, exist_ok=True)
    with (
        running(trained_rasa(work), "--port", "/model/parse", cwd=work, env=RASA_ENVIRONMENT) as rasa,
        zoo_serve(model, "--port=0") as ours,
    ):
        rounds = [
            (per_second(ours.port, PARSE, texts), per_second(rasa.port, "/model/parse", texts))
            for _ in range(1 + ROUNDS)
        ][1:]  # the first is a warm-up
    for own, theirs in rounds:
        print(f"requests a second: {own:.0f} by :parse, {theirs:.0f} by Rasa; {own / theirs:.1f} times")


def upstream(model: Path, texts: list[str]) -> None:
    """The baseline is a gRPC call straight to the upstream, which is `zoo serve` here."""
    address = f"{HOST}:{free_port()}"
    with (
        zoo_serve(model, f"--port={address.rpartition(':')[2]}"),
        zoo_serve(f"--upstream={address}") as gateway,
        closing(grpc_transport.Transport(address, None)) as transport,
    ):

        def direct(text: str) -> float:
            request = signatures.encode([text], {})
            start = time.perf_counter()
            transport.predict(ModelRef(NAME), *request, 10)
            return time.perf_counter() - start

        per_second(gateway.port, PARSE, texts)  # loads whatever resolving the values needs
        for _ in range(ROUNDS):
            straight = 1000 * statistics.median(map(direct, texts * 20))
            through = 1000 * statistics.median(
                asyncio.run(load(gateway.port, PARSE, texts, 1, ROUND_SECONDS))
            )
            print(f"median ms: {straight:.2f} straight, {through:.2f} through; adds {through - straight:.2f}")
        rate = per_second(gateway.port, PARSE, texts)
        peak = memory_mb(gateway.process, "VmHWM")
        print(f"{CLIENTS} clients: {rate:.0f} requests a second; the gateway's peak is {peak:.0f} MB")


def memory(model: Path) -> None:
    long, unknown = " ".join("a" * 250), " ".join(["qwzxkvbnmqwzxkvbnmqw"] * 47)
    million = [*(f"v {number}" for number in range(1_000_000)), long]
    slots = "thai food in " + "pune or oslo or " * 60
    predict = f"/v1/models/{NAME}:predict"
    requests = {
        "a long text and value, and 63 short texts": (
            PARSE,
            {"texts": [long, *["hi"] * 63], "values": {"city": [long]}},
        ),
        "64 texts of unknown words": (predict, {"inputs": [unknown] * 64}),
        "one text of many slots, and 9,999 short ones": (predict, {"inputs": [slots, *["hi"] * 9999]}),
        "64 texts of several requests": (predict, {"inputs": [" and ".join(["qwzxkvbnm " * 5] * 5)] * 64}),
        "10,000 ranked texts": (PARSE, {"texts": ["hi"] * 10_000, "top": 9}),
        "16 MB of empty objects": (predict, {"inputs": [{}] * 1_600_000, "pad": ["ab"] * 1_600_000}),
        "a million values and a long one": (PARSE, {"texts": ["hi"] * 2, "values": {"city": million}}),
    }
    with zoo_serve(model, "--port=0", "--rest_api_timeout_in_ms=120000") as server:
        for name, (path, body) in requests.items():
            Path(f"/proc/{server.process}/clear_refs").write_text("5")  # resets the peak
            before, status = memory_mb(server.process), post(server.port, path, body).status
            print(f"{name}: HTTP {status}, {memory_mb(server.process, 'VmHWM') - before:.0f} MB", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("part", choices=["rasa", "upstream", "memory"])
    parser.add_argument("model", type=Path)
    parser.add_argument("work", type=Path, nargs="?", default=Path("build/endpoints"))
    args = parser.parse_args()
    texts = [phrase.text for phrase in read_test(DOMAIN / "test.yaml")]
    if args.part == "rasa":
        against_rasa(args.model, args.work.resolve(), texts)
    elif args.part == "upstream":
        upstream(args.model, texts)
    else:
        memory(args.model)


if __name__ == "__main__":
    main()
