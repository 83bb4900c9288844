"""TensorFlow Serving's JSON forms of tensors: by row (`instances`) and by column (`inputs`)."""

import base64
import json
from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray
from tensorflow.core.protobuf.meta_graph_pb2 import TensorInfo

from zoo.serving.protocol import ServingError
from zoo.serving.session import Tensors
from zoo.serving.tensors import NUMPY_TYPES

_JSON_TYPES: dict[str, set[type]] = {"f": {int, float}, "i": {int}, "u": {int}, "b": {bool}}


def read_body(body: bytes, max_bytes: int) -> dict[str, Any]:
    # A list or an object takes two bytes here, and up to 200 in memory.
    if body.count(b"[") + body.count(b"{") > (most := max(max_bytes // 10, 1000)):
        raise ServingError(f"The request has over {most} lists and objects. Split it, or use gRPC.")
    try:
        request = json.loads(body)
    except (ValueError, RecursionError) as error:
        raise ServingError(f"JSON Parse error: {error}") from None
    if not isinstance(request, dict) or ("instances" in request) == ("inputs" in request):
        raise ServingError("The body must be an object with exactly one of 'instances' and 'inputs'")
    if not isinstance(request.setdefault("signature_name", ""), str):
        raise ServingError("'signature_name' must be a string")
    return request


def read_inputs(request: dict[str, Any], expected: Mapping[str, TensorInfo]) -> Tensors:
    names = sorted(expected)
    columns = (
        _by_row(request["instances"], names) if "instances" in request else _named(request["inputs"], names)
    )
    inputs = {}
    for name in names:
        if name not in columns:
            raise ServingError(f"Missing named input: {name} in 'inputs' object.")
        try:
            inputs[name] = _array(columns[name], expected[name].dtype)
        except (ValueError, OverflowError, RuntimeError) as error:
            raise ServingError(f"Failed to process input {name}: {error}") from None
    return inputs


def write_outputs(outputs: Tensors, by_row: bool) -> bytes:
    columns = {name: _lists(name, array) for name, array in outputs.items()}
    sizes = {array.shape[:1] for array in outputs.values()}
    if by_row and (len(sizes) != 1 or () in sizes):
        raise ServingError("The outputs do not share a first dimension. Send 'inputs', not 'instances'.")
    result: Any = columns
    if len(columns) == 1:
        [result] = columns.values()
    elif by_row:
        result = [dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True)]
    reply = json.dumps({"predictions" if by_row else "outputs": result}, ensure_ascii=False)
    return reply.encode(errors="surrogateescape")


def _is_object(value: Any) -> bool:
    return isinstance(value, dict) and value.keys() != {"b64"}


def _named(value: Any, names: list[str]) -> dict[str, Any]:
    if _is_object(value):
        return dict(value)
    if len(names) != 1:
        raise ServingError(f"Expecting an object with the keys {', '.join(names)}, not a plain value or list")
    return {names[0]: value}


def _by_row(instances: Any, names: list[str]) -> dict[str, Any]:
    if not isinstance(instances, list) or not instances:
        raise ServingError("'instances' must be a list with at least one value")
    if not _is_object(instances[0]):
        return _named(instances, names)
    for index, instance in enumerate(instances):
        if not _is_object(instance) or sorted(instance) != names:
            raise ServingError(
                f"Element {index} of 'instances' must have exactly the keys {', '.join(names)}"
            )
    return {name: [instance[name] for instance in instances] for name in names}


def _array(value: Any, proto_type: int) -> NDArray[Any]:
    if (dtype := NUMPY_TYPES.get(proto_type)) is None:
        raise ValueError("its type has no JSON form. Use gRPC.")
    nested = np.array(value, object)
    items = nested.ravel().tolist()
    kinds = set(map(type, items))
    if list in kinds:
        raise ValueError("its lists differ in length or depth")
    if dtype.kind == "O":
        items = list(map(_bytes, items))
    elif wrong := kinds - _JSON_TYPES[dtype.kind]:
        raise ValueError(f"a value of type {wrong.pop().__name__} is not of expected type: {dtype}")
    return np.array(items, dtype).reshape(nested.shape)


def _bytes(value: Any) -> bytes:
    if isinstance(value, str):
        return value.encode()
    if isinstance(value, dict) and not _is_object(value) and isinstance(value["b64"], str):
        return base64.b64decode(value["b64"] + "=" * (-len(value["b64"]) % 4), validate=True)
    raise ValueError(f"a value of type {type(value).__name__} is not of expected type: string")


def _lists(name: str, array: NDArray[Any]) -> Any:
    if array.dtype not in NUMPY_TYPES.values():
        raise ServingError(f"Output {name} is {array.dtype}, which has no JSON form. Use gRPC.")
    items = array.ravel().tolist()
    if array.dtype.kind == "O" and name.endswith("_bytes"):
        items = [{"b64": base64.b64encode(item).decode()} for item in items]
    elif array.dtype.kind == "O":
        items = [item.decode(errors="surrogateescape") for item in items]
    elif array.dtype == np.float32:
        items = list(map(_shortened, items))
    return np.array(items, object).reshape(array.shape).tolist()


def _shortened(value: float) -> float:
    """Six significant digits if they give the same float32, else nine."""
    short = float(f"{value:.6g}")
    return short if float(np.float32(short)) == value else float(f"{value:.9g}")
