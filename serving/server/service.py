"""What the server and the gateway share: running until they are told to stop."""

import signal
import threading
from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Self

from zoo.serving.protocol import log


class Service(ABC):
    def __init__(self) -> None:
        self._stopping = threading.Event()

    def wait(self, ready: Callable[[], object] = lambda: None) -> None:
        """Serve until SIGTERM or Ctrl-C, then drain. Call it on the main thread.

        `ready` is called once those signals are handled.
        """
        previous = signal.signal(signal.SIGTERM, signal.default_int_handler)
        try:
            ready()
            while not self._stopping.wait(0.2):  # a signal may land on another thread, and wake nobody
                pass
        except KeyboardInterrupt:
            log.info("Finishing the running requests")
        finally:
            signal.signal(signal.SIGTERM, previous)
            self.stop()

    def stop(self) -> None:
        """Refuse new requests, give the running ones `drain_seconds` to finish, and free everything."""
        self._stopping.set()
        self._close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()

    @abstractmethod
    def _close(self) -> None: ...
