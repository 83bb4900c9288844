"""Seed a model's weights without disturbing the user's random numbers."""

import random
from collections.abc import Iterator
from contextlib import contextmanager

import keras
import numpy as np


@contextmanager
def seeded(seed: int) -> Iterator[None]:
    """Keras's initializers and dropout take their seeds from Python's generator, as they are created."""
    with _restored():
        random.seed(seed % 2**32)
        np.random.seed(seed % 2**32)
        yield


def draw_seed() -> int:
    """The next number of Keras's own generator, which `keras.utils.set_random_seed` resets."""
    with _restored():
        return int(keras.random.randint((), 0, 2**31 - 1))


@contextmanager
def _restored() -> Iterator[None]:
    python_state, numpy_state = random.getstate(), np.random.get_state()
    try:
        yield
    finally:
        random.setstate(python_state)
        np.random.set_state(numpy_state)
