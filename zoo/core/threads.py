"""How to use the cores."""

import os
import sys
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from zoo.core.catalog import find_card

A = TypeVar("A")
B = TypeVar("B")

ENCODING_THREADS = min(os.cpu_count() or 1, 4)
"""How many batches of training text an encoder reads at once."""


def map_in_threads(function: Callable[[A], B], items: Sequence[A], threads: int) -> list[B]:
    """The results in order. An error or an interrupt drops the items that have not begun."""
    if min(len(items), threads) < 2:
        return list(map(function, items))
    with ThreadPoolExecutor(threads) as pool:
        return list(pool.map(function, items))


def choose_threads(model: str) -> None:
    """In a process that only trains, give each op one thread, if that suits the model.

    It holds for the whole process, and only before TensorFlow is imported. A user's own choice stands.
    """
    if find_card(model).trains_on_one_thread and "tensorflow" not in sys.modules:
        os.environ.setdefault("TF_NUM_INTRAOP_THREADS", "1")
        os.environ.setdefault("TF_NUM_INTEROP_THREADS", "2")
