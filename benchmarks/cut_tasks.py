"""Cut small development tasks from a multi-domain corpus, so that nothing is tuned on a benchmark's tests.

Usage: python benchmarks/cut_tasks.py CORPUS OUT

CORPUS holds *.jsonl.gz with `text`, `intent`, `slots` and `domain`. Each task gets `domain/` and
`test.jsonl`. Lists come from utterances that are in neither.
"""

import gzip
import json
import sys
from collections import defaultdict
from pathlib import Path
from random import Random

# Name: source domains, training phrases, and whether it has lists.
TASKS = {
    "dev-questions": (["qa", "recommendation"], 56, True),
    "dev-navigation": (["topv2-navigation", "topv2-event"], 100, False),
    "dev-staff": (["mindmeld-hr_assistant"], 90, True),
    "dev-insurance": (["dstc11-insurance"], 110, False),
}
DEVELOPMENT_DOMAINS = {domain for domains, _, _ in TASKS.values() for domain in domains}
"""The shipped encoder is not trained on these."""


def read_corpus(folder: Path) -> dict[str, list[dict]]:
    """Each domain's distinct utterances that have an intent."""
    domains = defaultdict(dict)
    for path in sorted(folder.rglob("*.jsonl.gz")):
        with gzip.open(path, "rt", encoding="utf-8") as lines:
            for row in map(json.loads, lines):
                if row["intent"]:
                    domains[row.pop("domain")].setdefault(row["text"].casefold(), row)
    return {name: list(rows.values()) for name, rows in domains.items()}


def write_task(
    folder: Path, rows: list[dict], phrases: int, lists: bool, random: Random, tests: int = 500
) -> None:
    """Training takes each intent in turn; the test and the lists take half of the rest each."""
    rows = random.sample(rows, len(rows))
    seen: dict[str, int] = defaultdict(int)
    turns = []
    for row in rows:
        seen[row["intent"]] += 1
        turns.append(seen[row["intent"]])
    order = sorted(range(len(rows)), key=turns.__getitem__)
    train, rest = [rows[n] for n in order[:phrases]], [rows[n] for n in sorted(order[phrases:])]
    (folder / "domain").mkdir(parents=True, exist_ok=True)
    for path, part in (("domain/examples.jsonl", train), ("test.jsonl", rest[::2][:tests])):
        (folder / path).write_text("".join(json.dumps(row) + "\n" for row in part), "utf-8")
    values: dict[str, set[str]] = {slot["slot"]: set() for row in train for slot in row["slots"] if lists}
    for row in train + rest[1::2][:tests]:
        for slot in row["slots"]:
            values.get(slot["slot"], set()).add(row["text"][slot["start"] : slot["end"]])
    for slot, texts in values.items():
        (folder / "domain/lists").mkdir(exist_ok=True)
        (folder / f"domain/lists/{slot}.txt").write_text("\n".join(sorted(texts)) + "\n", "utf-8")


if __name__ == "__main__":
    corpus, out = read_corpus(Path(sys.argv[1])), Path(sys.argv[2])
    for name, (domains, phrases, lists) in TASKS.items():
        write_task(
            out / name, [row for domain in domains for row in corpus[domain]], phrases, lists, Random(0)
        )
