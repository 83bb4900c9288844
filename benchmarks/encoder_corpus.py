"""Gather the corpus of the shipped encoder: labelled sources less the development domains, and general text.

Usage: python benchmarks/encoder_corpus.py OUT WORDNET SOURCE... [--without-near MANIFEST]

WORDNET is the folder of WordNet 3.0's data files (Debian's wordnet-base). Each SOURCE holds *.jsonl.gz.
MANIFEST is a TSV whose columns `domain` and `near_a_test_subject` mark further domains to leave out.
"""

import argparse
import csv
import gzip
import json
import re
from collections.abc import Iterator
from pathlib import Path

from cut_tasks import DEVELOPMENT_DOMAINS

# Those near a test's subject that the manifest does not mark.
NEAR = """alarm audio banking banks buses calendar datetime flights media messaging movies music payment
restaurants ridesharing trains weather thingpedia-gmail thingpedia-media_player thingpedia-media_source
thingpedia-uber thingpedia-volume_control topv2-messaging""".split()  # noqa: SIM905


def near_domains(manifest: Path) -> set[str]:
    rows = csv.DictReader(manifest.read_text("utf-8").splitlines(), delimiter="\t")
    return {*NEAR, *(row["domain"] for row in rows if row["near_a_test_subject"] == "yes")}


def labelled(folders: list[Path], left_out: set[str]) -> Iterator[dict]:
    for path in (path for folder in folders for path in sorted(folder.glob("*.jsonl.gz"))):
        with gzip.open(path, "rt", encoding="utf-8") as lines:
            yield from (row for row in map(json.loads, lines) if row["domain"] not in left_out)


def general(wordnet: Path) -> Iterator[dict]:
    """WordNet's example sentences, and its common nouns with the start of their definitions."""
    for kind in ("noun", "verb", "adj", "adv"):
        for line in (wordnet / f"data.{kind}").read_text("utf-8").splitlines():
            entry, _, gloss = line.partition(" | ")
            texts = re.findall(r'"([^"]{12,90})"', gloss)
            definition = gloss.split(";")[0].strip()
            if kind == "noun" and 0 < len(definition) < 50 and (noun := entry.split()[4]).islower():
                texts.append(f"{noun.replace('_', ' ')} is {definition}")
            yield from ({"text": text, "intent": None, "domain": "wordnet"} for text in texts)


if __name__ == "__main__":
    arguments = argparse.ArgumentParser(description=__doc__)
    arguments.add_argument("out", type=Path)
    arguments.add_argument("wordnet", type=Path)
    arguments.add_argument("sources", type=Path, nargs="+")
    arguments.add_argument("--without-near", type=Path, metavar="MANIFEST")
    args = arguments.parse_args()
    left_out = DEVELOPMENT_DOMAINS | (near_domains(args.without_near) if args.without_near else set())
    args.out.mkdir(parents=True, exist_ok=True)
    for name, rows in {
        "labelled": labelled(args.sources, left_out),
        "general": general(args.wordnet),
    }.items():
        (args.out / f"{name}.jsonl").write_text("".join(json.dumps(row) + "\n" for row in rows), "utf-8")
