"""Finds a domain's files in a folder."""

import os
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from zoo.domain import sources
from zoo.domain.additions import ADDITIONS
from zoo.domain.draft import Draft
from zoo.domain.names import export_root, is_held_out
from zoo.domain.sources import Refusal, is_visible_within, suffix
from zoo.domain.types import Place

DOCUMENT_SUFFIXES = (".yaml", ".yml", ".json", ".md")
LIST_SUFFIXES = (".txt", ".csv", ".tsv", ".xlsx")

_SUFFIXES = (*DOCUMENT_SUFFIXES, *LIST_SUFFIXES, ".jsonl", ".ndjson", ".conll", ".iob", ".bio", ".in")
_SNIFFED_BYTES = 5_000_000
_LIST_FOLDERS = ("lists", "plist", "plists")
_FOREIGN_FOLDERS = ("node_modules", "__pycache__", "__MACOSX", "saved_models")
_FOREIGN_MARKS = ("pyvenv.cfg", "saved_model.pb")
_UNREAD_SUFFIXES = (".zip", ".xls", ".xlsm", ".ods", ".numbers", ".parquet", ".tab", ".lu", ".chatito")
_README = re.compile(r"readme(\W\w+)?\.(md|txt)", re.IGNORECASE)
_BOILERPLATE = re.compile(
    r"(readme|licen[cs]e|changelog|notice|requirements)([-.]\w+)?\.(md|txt)|package(-lock)?\.json",
    re.IGNORECASE,
)


@dataclass
class Files:
    data: list[Path] = field(default_factory=list)
    lists: list[Path] = field(default_factory=list)
    others: list[Path] = field(default_factory=list)
    """Files that are never read, but might hold data."""
    is_split: bool = False
    """The data is only the folder's test files."""


def find(folder: Path, draft: Draft) -> Files:
    """A domain leaves out a folder's test files, and a test takes only those, if there are any."""
    files = Files()
    held_out: list[Path] = []
    for path in walk(folder):
        is_read = suffix(path) in _SUFFIXES and (_is_list(path) or not _README.fullmatch(path.name))
        if path.is_dir() or not is_visible_within(path, folder):
            if is_read or path.is_dir():
                draft.report(
                    Place(str(path)), "left out a link to a folder or an outside file. Copy that in."
                )
        elif not is_read:
            if _may_be_misnamed(path) and not is_held_out(path, folder):
                files.others.append(path)
        elif _is_list(path):
            files.lists.append(path)
        elif not path.name.endswith(ADDITIONS):
            (held_out if is_held_out(path, folder) else files.data).append(path)
    if not files.data or (draft.is_test and held_out):
        tests = [path for path in held_out if "test" in str(path.relative_to(folder)).lower()]
        files.data, files.is_split = tests or held_out, draft.is_test
    elif held_out := [path for path in held_out if not _is_plainly_a_test(path, folder)]:
        draft.report(Place(str(folder)), f"left out as test data: {listing(held_out, folder)}.")
    return files


def lists_beside(file: Path) -> list[Path]:
    """The lists of a file whose format cannot name any: beside it, or beside its `Train` folder."""
    in_split = file.absolute().parent.name.lower() == "train"
    for parent in (file.parent, *([file.absolute().parent.parent] if in_split else [])):
        for folder in (parent / name for name in _LIST_FOLDERS):
            if folder.is_dir():
                return [path for path in walk(folder) if _is_list(path) and is_visible_within(path, parent)]
    return []


def listing(paths: list[Path], folder: Path) -> str:
    names = [str(path.relative_to(folder)) for path in paths]
    return ", ".join(names[:10]) + (f" and {len(names) - 10} more" if len(names) > 10 else "")


def is_boilerplate(path: Path) -> bool:
    """Whether it is named like a file that any project has. Its content still decides if it is data."""
    return _BOILERPLATE.fullmatch(path.name) is not None


def may_hold_data(path: Path) -> bool:
    return suffix(path) in (*_SUFFIXES, *_UNREAD_SUFFIXES) and not is_boilerplate(path)


def is_in_export(path: Path) -> bool:
    return export_root(path) is not None or any(suffix(parent) == ".zip" for parent in path.parents)


def _may_be_misnamed(path: Path) -> bool:
    if suffix(path) in _UNREAD_SUFFIXES:
        return True
    return suffix(path) in ("", ".ini", ".md", ".txt", ".dat") and path.stat().st_size < _SNIFFED_BYTES


def _is_plainly_a_test(path: Path, folder: Path) -> bool:
    return re.match(r"tests?\b", path.relative_to(folder).parts[0], re.IGNORECASE) is not None


def _is_list(path: Path) -> bool:
    return path.parent.name.lower() in _LIST_FOLDERS and suffix(path) in LIST_SUFFIXES


def walk(folder: Path) -> Iterator[Path]:
    count = 0
    for parent, subfolders, names in os.walk(folder, onerror=_refuse):
        if any(mark in names for mark in _FOREIGN_MARKS) and Path(parent) != folder:
            subfolders.clear()
            continue
        subfolders[:] = sorted(name for name in subfolders if name[0] != "." and name not in _FOREIGN_FOLDERS)
        if (count := count + len(names)) > sources.MAX_FILES:
            raise Refusal(
                Place(str(folder)),
                f"it holds more than {sources.MAX_FILES:,} files. Give the domain's own folder.",
            )
        yield from (path for name in subfolders if (path := Path(parent, name)).is_symlink())
        for path in (Path(parent, name) for name in sorted(names)):
            if path.is_file() and not path.name.startswith((".", "~$")):
                yield path


def _refuse(error: OSError) -> None:
    raise Refusal(Place(error.filename), f"cannot read the folder: {error.strerror}.")
