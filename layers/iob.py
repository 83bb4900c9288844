"""IOB tags as numbers. Tag 0 is O, and slot `s` has `2s + 1` for B and `2s + 2` for I.

The functions take whole numbers, arrays and tensors alike.
"""

from typing import Any

import numpy as np
import numpy.typing as npt

from zoo.layers.base import Tensor

OUTSIDE_TAG = 0
BEGIN_TAGS = slice(1, None, 2)
"""From an axis of tags, it picks each slot's B."""


def tag_count(slots: int) -> int:
    return 2 * slots + 1


def all_tags(slots: int) -> npt.NDArray[np.int32]:
    return np.arange(tag_count(slots), dtype=np.int32)


def begin_tag(slot: Tensor) -> Tensor:
    return 2 * slot + 1


def inside_tag(slot: Tensor) -> Tensor:
    return 2 * slot + 2


def slot_of(tag: Tensor) -> Tensor:
    """It is -1 for O."""
    return (tag - 1) // 2


def is_begin(tag: Tensor) -> Tensor:
    return tag % 2 > 0


def is_inside(tag: Tensor) -> Tensor:
    return (tag > OUTSIDE_TAG) & (tag % 2 < 1)


def continuation(tag: Tensor) -> Tensor:
    """The tag that carries a span on: its slot's I, or O for O."""
    return tag + tag % 2


def per_tag(slot_values: npt.ArrayLike, outside: Any, dtype: npt.DTypeLike) -> npt.NDArray[Any]:
    """From `[..., slots]` to `[..., tags]`: `outside` for O, and each slot's value for its B and its I."""
    repeated = np.repeat(np.asarray(slot_values, dtype), 2, -1)
    return np.insert(repeated, 0, outside, -1)


def by_position(slots: int, outside: Any, begin: Any, inside: Any, dtype: npt.DTypeLike) -> npt.NDArray[Any]:
    """`[tags]`: one value for O, one for every B, and one for every I."""
    return np.array([outside, *[begin, inside] * slots], dtype)
