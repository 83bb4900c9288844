"""Files to a `Domain`."""

import os
from pathlib import Path

from zoo.domain.documents import parse_json, parse_yaml
from zoo.domain.draft import Draft
from zoo.domain.readers import lists, native, records, tagged
from zoo.domain.sources import Source, stem, suffix
from zoo.domain.types import Domain, Phrase, Place


def load_domain(path: str | os.PathLike[str]) -> Domain:
    """Read a domain from a file or a folder."""
    return _read(Path(path)).finish()


def load_phrases(path: str | os.PathLike[str]) -> list[Phrase]:
    """Read test phrases, in order, with repeats and out-of-scope ones."""
    return _read(Path(path)).phrases


def _read(path: Path) -> Draft:
    generic = ("domain", "test", "train", "testdata", "traindata", "examples")
    name = next(
        stem(p) for p in (path.absolute(), *path.absolute().parents) if stem(p).lower() not in generic
    )
    draft = Draft(path, name, name)
    files = [path]
    if path.is_dir():
        files = [*path.glob("examples.jsonl*"), *path.glob("Train/*.txt"), *path.glob("domain.yaml")]
    for file in files:
        source = Source.read(file)
        if suffix(file) == ".jsonl":
            records.read([parse_json(source, row, place.line) for place, row in source.rows()], draft)
        elif tagged.recognises(source):
            tagged.read(source, draft)
        else:
            native.read(parse_yaml(source), draft)
    for file in sorted([*path.glob("lists/*.txt"), *path.glob("plist/*.txt")]):
        if file.resolve() not in draft.list_files:
            lists.read(file, draft.type(file.stem, Place(str(file))), draft)
    return draft
