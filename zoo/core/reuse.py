"""Keep what is slow to make from one domain's training to the next."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import lru_cache, wraps
from typing import Any, ParamSpec, TypeVar

P = ParamSpec("P")
T = TypeVar("T")
Kept = dict[Callable[..., Any], Callable[..., Any]]

_kept: ContextVar[Kept | None] = ContextVar("kept", default=None)


@contextmanager
def reusing(kept: Kept | None = None) -> Iterator[None]:
    """Models built in this block share their frozen encoder and their compiled steps.

    Blocks that are given the same dictionary share with one another too.
    """
    token = _kept.set({} if kept is None else kept)
    try:
        yield
    finally:
        _kept.reset(token)


def reusable(most: int) -> Callable[[Callable[P, T]], Callable[P, T]]:
    """`lru_cache`, but only within `reusing`, so that a user's own models have nothing in common."""

    def decorate(function: Callable[P, T]) -> Callable[P, T]:
        @wraps(function)
        def call(*args: P.args, **kwargs: P.kwargs) -> T:
            if (kept := _kept.get()) is None:
                return function(*args, **kwargs)
            result: T = kept.setdefault(function, lru_cache(most)(function))(*args, **kwargs)
            return result

        return call

    return decorate
