"""TensorProto to and from NumPy, quickly for the small tensors of one request."""

import math
from typing import Any

import numpy as np
import tensorflow as tf
from numpy.typing import NDArray
from tensorflow.core.framework import types_pb2 as types
from tensorflow.core.framework.tensor_pb2 import TensorProto

_FIELDS = {
    types.DT_BOOL: "bool_val",
    types.DT_DOUBLE: "double_val",
    types.DT_FLOAT: "float_val",
    types.DT_INT8: "int_val",
    types.DT_INT16: "int_val",
    types.DT_INT32: "int_val",
    types.DT_INT64: "int64_val",
    types.DT_STRING: "string_val",
    types.DT_UINT8: "int_val",
    types.DT_UINT16: "int_val",
    types.DT_UINT32: "uint32_val",
    types.DT_UINT64: "uint64_val",
}
NUMPY_TYPES = {dtype: np.dtype(tf.as_dtype(dtype).as_numpy_dtype) for dtype in _FIELDS}
_PROTO_TYPES = {numpy: dtype for dtype, numpy in NUMPY_TYPES.items()}


def to_array(proto: TensorProto, max_bytes: float = math.inf) -> NDArray[Any]:
    """The tensor's values, from its repeated field or its packed content. Raises ValueError if malformed."""
    shape = [dim.size for dim in proto.tensor_shape.dim]
    values = getattr(proto, _FIELDS[proto.dtype])[:] if proto.dtype in _FIELDS else None
    size = math.prod(shape)
    if values is not None and len(values) == size:
        return np.array(values, NUMPY_TYPES[proto.dtype]).reshape(shape)
    # The last value is repeated to fill the shape, so a short message can stand for a huge tensor.
    each = tf.as_dtype(proto.dtype).size + (len(proto.string_val[-1]) if proto.string_val else 0)
    if min(shape, default=0) < 0 or size * each > max_bytes:
        raise ValueError(f"the shape {shape} is negative or takes more than {max_bytes} bytes")
    if proto.tensor_content and proto.dtype == types.DT_STRING:
        raise ValueError("strings go in string_val")
    return np.asarray(tf.make_ndarray(proto))


def fill(proto: TensorProto, array: NDArray[Any]) -> None:
    """Write an array into an empty proto's repeated field, as TensorFlow Serving does."""
    if (dtype := _PROTO_TYPES.get(array.dtype)) is None:
        proto.CopyFrom(tf.make_tensor_proto(array))
        return
    proto.dtype = dtype
    shape = proto.tensor_shape
    shape.SetInParent()
    for size in array.shape:
        shape.dim.add(size=size)
    if array.size:
        getattr(proto, _FIELDS[dtype]).extend(array.ravel().tolist())
