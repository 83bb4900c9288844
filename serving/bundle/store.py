"""Keep a bundle's weights and tables in variables, from which a request reads its domain's."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import tensorflow as tf
from tensorflow.core.framework.tensor_pb2 import TensorProto
from tensorflow.core.protobuf.saver_pb2 import SaverDef

from zoo.layers.base import Tensor, Tensors

# Saving or restoring a shelf takes a few times its size in memory, and filling it takes quadratic time.
_SHELF_BYTES, _SHELF_ITEMS = 16_000_000, 1000


@dataclass
class _Shelf:
    """A variable that holds a TensorList. Reading an item copies nothing, whatever its type and size."""

    name: str
    dtype: tf.DType
    handle: Tensor
    content: Tensor
    items: dict[bytes, int] = field(default_factory=dict)

    def is_full(self) -> bool:
        return len(self.items) > _SHELF_ITEMS or sum(map(len, self.items)) > _SHELF_BYTES


class Column(NamedTuple):
    """One constant of several domains."""

    shelf: _Shelf
    places: list[int]
    shape: list[int] | int
    """As far as the domains agree on it."""

    def read(self, place: Tensor) -> Tensor:
        return tf.raw_ops.TensorListGetItem(
            input_handle=self.shelf.content,
            index=place,
            element_shape=tf.constant(self.shape, tf.int32),
            element_dtype=self.shelf.dtype,
        )


class Store:
    """Its variables belong to the graph that is current when `add` is called."""

    def __init__(self) -> None:
        self._shelves: list[_Shelf] = []
        self._columns: dict[tuple[bytes, ...], Column] = {}

    def add(self, values: Sequence[bytes]) -> Column:
        """Keep each domain's serialised tensor. Equal tensors and equal columns are kept once."""
        if (key := tuple(values)) not in self._columns:
            shapes = set()
            for tensor in map(TensorProto.FromString, set(values)):
                shapes.add(tuple(axis.size for axis in tensor.tensor_shape.dim))
            shelf = self._open_shelf(tf.as_dtype(tensor.dtype))
            places = [shelf.items.setdefault(value, len(shelf.items)) for value in values]
            self._columns[key] = Column(shelf, places, _common_shape(shapes))
        return self._columns[key]

    def saver(self) -> SaverDef:
        """Add the op with which a server restores the variables."""
        prefix = tf.compat.v1.placeholder_with_default("variables", [], "prefix")
        steps: list[Tensor] = []
        for shelf in self._shelves:
            with tf.control_dependencies(steps[-1:]):
                [value] = tf.raw_ops.RestoreV2(
                    prefix=prefix, tensor_names=[shelf.name], shape_and_slices=[""], dtypes=[tf.variant]
                )
                steps.append(tf.raw_ops.AssignVariableOp(resource=shelf.handle, value=value))
        restore = tf.group(steps, name="restore")
        return SaverDef(filename_tensor_name=prefix.name, restore_op_name=restore.name, version=SaverDef.V2)

    def variables(self) -> Tensors:
        """Their values, by name."""
        return {shelf.name: _tensor_list(shelf) for shelf in self._shelves}

    def _open_shelf(self, dtype: tf.DType) -> _Shelf:
        for shelf in self._shelves:
            if shelf.dtype == dtype and not shelf.is_full():
                return shelf
        name = f"shelf_{len(self._shelves)}"
        handle = tf.raw_ops.VarHandleOp(dtype=tf.variant, shape=[], shared_name=name, name=name)
        content = tf.raw_ops.ReadVariableOp(resource=handle, dtype=tf.variant)
        self._shelves.append(_Shelf(name, dtype, handle, content))
        return self._shelves[-1]


def _common_shape(shapes: set[tuple[int, ...]]) -> list[int] | int:
    if len(set(map(len, shapes))) > 1:
        return -1
    return [sizes[0] if len(set(sizes)) == 1 else -1 for sizes in zip(*shapes, strict=True)]


def _tensor_list(shelf: _Shelf) -> Tensor:
    items = tf.raw_ops.EmptyTensorList(element_shape=-1, max_num_elements=-1, element_dtype=shelf.dtype)
    for value in shelf.items:
        items = tf.raw_ops.TensorListPushBack(
            input_handle=items, tensor=tf.io.parse_tensor(value, shelf.dtype)
        )
    return items
