"""What a path's names tell about a domain."""

import os
import re
import unicodedata
from pathlib import Path

from zoo.domain.sources import stem

_HELD_OUT = r"test(?:s|ing)?|dev|val(?:id(?:ation)?)?"
_SPLIT = rf"(?:train(?:ing)?|{_HELD_OUT})"
_GENERIC = re.compile(
    rf"{_SPLIT}(?:[-_ ]?(?:data|set|phrases))?|domain|data|dataset|nlu|examples|intents|seq|models?|custom"
    r"|interaction_?models?|skill-package|(?-i:[a-z]{2}[-_][A-Z]{2})|",
    re.IGNORECASE,
)
_AFFIX = re.compile(rf"^{_SPLIT}[-_.]|[-_.]{_SPLIT}$", re.IGNORECASE)
_TEST_NAME = re.compile(rf"(?:{_HELD_OUT})(?:[-_ ]?(?:data|set|phrases))?", re.IGNORECASE)
_TEST_WORD = re.compile(rf"(?<![a-z])(?:{_HELD_OUT})(?![a-z])", re.IGNORECASE)


def safe_name(name: str) -> str:
    """The name with only what is safe in a folder's name."""
    kept = "".join(c if unicodedata.category(c)[0] in "LMN" or c in "-_. " else "_" for c in name)
    return kept.strip("-. ")


def bare_name(name: str) -> str:
    """The same for `City`, `cities` and `city_list`."""
    bare = re.sub(r"[\W_]|(list|lookup|table|regex|pattern)$", "", name.casefold())
    return re.sub(r"(ies|es|s|e|y)$", "", bare)


def domain_name(path: Path) -> str:
    """The nearest name that says more than `domain` or `train`, so that training and test files share it."""
    path = Path(os.path.normpath(path.absolute()))
    for name in (path.name if path.is_dir() else stem(path), *(parent.name for parent in path.parents)):
        if not _GENERIC.fullmatch(name := safe_name(_AFFIX.sub("", name))):
            return name
    return "domain"


def is_held_out(file: Path, folder: Path) -> bool:
    """Whether it is named like `test.yaml` or `Test/x.txt`, or is `x_test.csv` beside `x_train.csv`."""
    if (export := export_root(file)) and not export.is_relative_to(folder):
        return False
    if export:  # within an export, an intent may have any name
        return any(map(is_test_name, export.relative_to(folder).parts))
    if any(map(is_test_name, (*file.parent.relative_to(folder).parts, stem(file)))):
        return True
    twin = _TEST_WORD.sub(lambda word: "Train" if word[0].istitle() else "train", file.name)
    return twin != file.name and file.with_name(twin).exists()


def is_test_name(name: str) -> bool:
    return _TEST_NAME.fullmatch(name) is not None


def export_root(file: Path) -> Path | None:
    """The folder of the Dialogflow agent or the Lex bot that a file is a part of."""
    if file.parent.name in ("intents", "entities") and (file.parent.parent / "agent.json").exists():
        return file.parent.parent
    return next((parent.parent.parent for parent in file.parents if parent.name == "BotLocales"), None)
