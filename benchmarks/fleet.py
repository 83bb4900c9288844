"""Measure fleet training, a bundle of 200 domains, and routing.

Usage: python benchmarks/fleet.py WORK STEP [ARGUMENT...]

    cut CORPUS    cut 200 domains of 3 intents and 42 phrases from a corpus (see cut_tasks.py)
    train [N]     time them, or the first N, as a fleet
    alone [N]     time the last N of those alone, and compare their parses with the fleet's
    bundle        bundle those that are trained
    serve         its size, load time, memory and latency, and whether it answers as the exports do
    route TASK... train these tasks, each with `domain` and `test.jsonl`, and route their test sets
"""

import json
import re
import subprocess
import sys
import time
from collections import Counter
from itertools import pairwise
from pathlib import Path
from random import Random
from statistics import fmean, median

from cut_tasks import read_corpus, write_task

import zoo
from zoo.serving.versions import find_version

DOMAINS, INTENTS, PHRASES = 200, 3, 42


def command(*arguments):
    return [sys.executable, "-m", "zoo", *map(str, arguments)]


def timed(*arguments):
    start = time.perf_counter()
    subprocess.run(command(*arguments), check=True, capture_output=True)
    return time.perf_counter() - start


def megabytes(field, process="self"):
    status = Path(f"/proc/{process}/status").read_text()
    return round(int(re.search(rf"{field}:\s*(\d+)", status)[1]) * 1024 / 1e6)


def texts_of(task):
    return [json.loads(line)["text"] for line in (task / "test.jsonl").read_text("utf-8").splitlines()]


def agreement(pairs):
    def meaning(parse):
        return parse.intent, [(slot.slot, slot.start, slot.end, slot.value) for slot in parse.slots]

    equal = sum(meaning(a) == meaning(b) for a, b in pairs)
    gap = max(abs(a.confidence - b.confidence) for a, b in pairs)
    return f"{equal} of {len(pairs)} parses equal; confidences differ by at most {gap:.4f}"


def overlaps(row):
    spans = sorted((slot["start"], slot["end"]) for slot in row["slots"])
    return any(first[1] > second[0] for first, second in pairwise(spans))


def cut(work, corpus):
    """Each domain has three intents of one source domain, and its own draw of their utterances."""
    sources = {}
    for name, rows in read_corpus(Path(corpus)).items():
        common = [intent for intent, count in Counter(row["intent"] for row in rows).items() if count >= 40]
        if len(common) >= INTENTS:
            sources[name] = rows, common
    for number in range(DOMAINS):
        random, name = Random(number), sorted(sources)[number % len(sources)]
        rows, common = sources[name]
        intents = random.sample(common, INTENTS)
        rows = [row for row in rows if row["intent"] in intents and not overlaps(row)]
        write_task(work / f"tasks/{number:03}-{name}", rows, PHRASES, True, random, tests=100)


def train(work, count="200"):
    tasks = sorted(work.glob("tasks/*"))[: int(count)]
    arguments = command("train", *(task / "domain" for task in tasks), "--out", work / "fleet")
    ends, memory = [], []
    with subprocess.Popen(arguments, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True) as fleet:
        for line in fleet.stderr:
            if line.endswith(": trained\n"):
                ends.append(time.perf_counter())
                memory.append(megabytes("VmRSS", fleet.pid))
    print(f"each further domain: {(ends[-1] - ends[0]) / (len(ends) - 1):.1f} s; MB after each: {memory}")


def alone(work, count="3"):
    """The last domains of the fleet, which have borrowed the most from earlier ones."""
    names = [folder.name for folder in sorted(work.glob("fleet/*"))[-int(count) :]]
    seconds = [
        timed("train", work / "tasks" / name / "domain", "--out", work / "alone" / name) for name in names
    ]
    print(f"alone: {fmean(seconds):.1f} s")
    for name in names:
        texts = texts_of(work / "tasks" / name)
        lone, member = (zoo.load(work / kind / name).parse_batch(texts) for kind in ("alone", "fleet"))
        print(name, agreement(list(zip(lone, member, strict=True))))


def bundle(work):
    print(f"bundling: {timed('export', '--bundle', work / 'fleet', '--to', work / 'served'):.0f} s")


def serve(work):
    version = find_version(work / "served/bundle")
    print(f"disk: {sum(file.stat().st_size for file in version.rglob('*')) / 1e6:.0f} MB")
    start = time.perf_counter()
    parser = zoo.load(version)
    names = list(parser.manifest["domains"])
    for options in ({}, {"top": 1}, {"domain": names[0]}, {"domain": names[0], "top": 1}):
        parser.parse("hello", **options)
    print(f"{len(names)} domains; import, load and warm-up: {time.perf_counter() - start:.1f} s")
    texts = {name: texts_of(work / "tasks" / name) for name in names}
    for name in names:
        parser.parse(texts[name][0], domain=name)
    print(f"memory: {megabytes('VmRSS')} MB, at most {megabytes('VmHWM')} MB")

    lone = {name: zoo.load(work / "fleet" / name) for name in (*names[:3], names[-1])}
    ways = {
        "alone": lambda name, text: lone[name].parse(text),
        "named": lambda name, text: parser.parse(text, domain=name),
        "routed": lambda _, text: parser.parse(text),
    }
    times, pairs = {way: [] for way in ways}, []
    for name in lone:
        parses = {way: [] for way in ways}
        for way, parse in ways.items():
            for text in texts[name]:
                start = time.perf_counter()
                parses[way].append(parse(name, text))
                times[way].append(time.perf_counter() - start)
        pairs += zip(parses["alone"], parses["named"], strict=True)
    print("median ms:", {way: round(median(seconds) * 1000, 2) for way, seconds in times.items()})
    print(agreement(pairs))


def route(work, *tasks):
    tasks = list(map(Path, tasks))
    timed("train", *(task / "domain" for task in tasks), "--out", work / "routing")
    parser = zoo.load(zoo.serving.export_bundle(work / "routing", work / "served", name="routing"))
    total = Counter()
    for task in tasks:
        chosen = [parse.domain for parse in parser.parse_batch(texts_of(task))]
        counts = Counter("right" if name == task.name else "wrong" if name else "none" for name in chosen)
        total += counts
        print(task.name, dict(counts))
    print({kind: f"{count / total.total():.1%}" for kind, count in total.items()}, "of", total.total())


if __name__ == "__main__":
    steps = {step.__name__: step for step in (cut, train, alone, bundle, serve, route)}
    steps[sys.argv[2]](Path(sys.argv[1]), *sys.argv[3:])
