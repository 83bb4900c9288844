"""What users said and what it was taken to mean, as JSON Lines."""

import os
import threading
from datetime import UTC, datetime
from io import FileIO
from pathlib import Path

from zoo.core.display import json_line
from zoo.core.errors import ZooError
from zoo.core.parse import Parse
from zoo.serving.protocol import log

_OWNER_ONLY = 0o600


class UtteranceLog:
    """At half of `max_bytes`, FILE replaces FILE.1. A failure to write never fails a request."""

    def __init__(self, path: Path, max_bytes: int) -> None:
        self._path, self._max_file_bytes = Path(path).resolve(), max_bytes // 2
        self._lock = threading.Lock()
        self._failing = False
        if self._path.exists() and not self._path.is_file():
            raise ZooError(f"{path} is not a file. Give --log-utterances a file's name.")
        try:
            self._file = self._open()
        except OSError as error:
            raise ZooError(f"Cannot log utterances: {error}. Choose a file that you can write.") from None

    def write(self, model: str, parse: Parse) -> None:
        fields = {"text": parse.text, "intent": parse.intent, "confidence": parse.confidence, "model": model}
        fields |= {"domain": parse.domain} if parse.domain else {}
        line = f"{json_line(fields | {'time': datetime.now(UTC).isoformat(timespec='milliseconds')})}\n"
        with self._lock:
            try:
                self._append(line.encode())
                self._failing = False
            except OSError as error:
                if not self._failing:
                    log.warning("Utterances are not being logged: %s", error)
                self._failing = True

    def close(self) -> None:
        with self._lock:
            self._file.close()

    def _append(self, line: bytes) -> None:
        if self._file.closed:
            return
        status = os.fstat(self._file.fileno())
        if not (self._path.exists() and os.path.samestat(status, self._path.stat())):
            self._reopen()  # its owner has moved or deleted it
        elif status.st_size + len(line) > self._max_file_bytes:
            self._path.replace(f"{self._path}.1")
            self._reopen()
        if (written := self._file.write(line)) < len(line):
            self._file.truncate(self._file.tell() - written)
            raise OSError("the disk is full")

    def _reopen(self) -> None:
        old, self._file = self._file, self._open()
        old.close()

    def _open(self) -> FileIO:
        file = FileIO(self._path, "a", opener=lambda path, flags: os.open(path, flags, _OWNER_ONLY))
        os.fchmod(file.fileno(), _OWNER_ONLY)
        return file
