"""Gather the corpus of the shipped encoder: labelled sources less the development domains, and general text.

Usage: python benchmarks/encoder_corpus.py OUT WORDNET SOURCE...

WORDNET is the folder of WordNet 3.0's data files (Debian's wordnet-base). Each SOURCE holds *.jsonl.gz.
"""

import gzip
import json
import re
import sys
from collections.abc import Iterator
from pathlib import Path

from cut_tasks import DEVELOPMENT_DOMAINS


def labelled(folders: list[Path]) -> Iterator[dict]:
    for path in (path for folder in folders for path in sorted(folder.glob("*.jsonl.gz"))):
        with gzip.open(path, "rt", encoding="utf-8") as lines:
            yield from (row for row in map(json.loads, lines) if row["domain"] not in DEVELOPMENT_DOMAINS)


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
    out, wordnet, *sources = map(Path, sys.argv[1:])
    out.mkdir(parents=True, exist_ok=True)
    for name, rows in {"labelled": labelled(sources), "general": general(wordnet)}.items():
        (out / f"{name}.jsonl").write_text("".join(json.dumps(row) + "\n" for row in rows), "utf-8")
