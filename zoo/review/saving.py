"""Add a phrase to the author's files, whole or not at all, and never over someone else's edit."""

import codecs
import os
import shutil
import uuid
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from zoo.core.errors import DomainError
from zoo.core.files import sync
from zoo.domain import formats, markup
from zoo.domain.readers import native
from zoo.domain.sources import Source
from zoo.domain.types import Phrase
from zoo.review.insertion import UnusualLayout, with_phrase


class Edit(NamedTuple):
    """A file's bytes before and after. None stands for no file."""

    path: Path
    before: bytes | None
    after: bytes | None

    def reversed(self) -> "Edit":
        return Edit(self.path, self.after, self.before)

    def apply(self) -> None:
        target = Path(os.path.realpath(self.path))
        draft = target.with_name(f".{target.name}.{uuid.uuid4().hex}")
        try:
            if self.before is not None and target.exists() and not os.access(target, os.W_OK):
                raise DomainError(f"{self.path} is read-only. Make it writable, and try again.")
            if self.after is not None:
                target.parent.mkdir(parents=True, exist_ok=True)
                draft.touch()
                if target.exists():
                    shutil.copymode(target, draft)
                draft.write_bytes(self.after)
                sync(draft)
            if _contents(target) != self.before:  # checked last, after the slow flush
                raise DomainError(f"{self.path} was edited meanwhile, so it was left as it is.")
            if self.after is None:
                target.unlink()
            else:
                draft.replace(target)
            sync(target.parent)
        except OSError as error:
            raise DomainError(f"Cannot write {self.path}: {error.strerror}.") from None
        finally:
            with suppress(OSError):
                draft.unlink()


def home_file(phrase: Phrase, others: Sequence[Phrase]) -> Path | None:
    """The file that has the intent's last phrase, or else the first phrase of all."""
    alike = (other for other in reversed(others) if other.intent == phrase.intent)
    return next((Path(other.place.file) for other in (*alike, *others) if other.place), None)


def addition(phrase: Phrase, file: Path | None, side_file: Path) -> Edit:
    """The edit that adds the phrase to `file`, if that is our YAML, and otherwise to `side_file`."""
    for path in [file, side_file] if file and _is_our_yaml(file) else [side_file]:
        before = _contents(path)
        with suppress(UnusualLayout, UnicodeDecodeError):
            return Edit(path, before, _with_phrase(before or b"", phrase))
    raise DomainError(f"Cannot add to {side_file}. Save it as UTF-8, with a list of phrases for each intent.")


def _is_our_yaml(path: Path) -> bool:
    if path.suffix.lower() not in (".yaml", ".yml") or not path.is_file():
        return False
    return {formats.document_reader(one) for one in formats.documents(Source.read(path)) or ()} == {native}


def _with_phrase(data: bytes, phrase: Phrase) -> bytes:
    text = data.decode("utf-8-sig")
    edited = with_phrase(text.replace("\r\n", "\n"), phrase.intent, markup.render(phrase))
    mark = codecs.BOM_UTF8 if data.startswith(codecs.BOM_UTF8) else b""
    return mark + (edited.replace("\n", "\r\n") if "\r\n" in text else edited).encode()


def _contents(path: Path) -> bytes | None:
    return path.read_bytes() if path.exists() else None
