"""Run a SavedModel through TensorFlow's C++ loader, with nothing but the standard library.

Standard input is JSON: `libraries` to load, and `calls`, each with a `folder`, `feeds` (tensor name to
strings) and `fetches` (output name to tensor name). Standard output has each call's outputs, flattened.
"""

import ctypes as c
import json
import sys

STRING, STRING_SIZE = 7, 24
NUMBERS = {1: c.c_float, 3: c.c_int32, 9: c.c_int64}
job = json.load(sys.stdin)
tensorflow = c.CDLL(job["libraries"][0], c.RTLD_GLOBAL)


class Pointer(c.c_void_p):
    """As a subclass, it is not turned into an int when returned."""


class Output(c.Structure):
    _fields_ = (("operation", Pointer), ("index", c.c_int))


def tf(name, *arguments, returns=Pointer):
    function = getattr(tensorflow, f"TF_{name}")
    function.restype = returns
    return function(*arguments)


def checked(name, *arguments):
    status = tf("NewStatus")
    result = tf(name, *arguments, status)
    if tf("GetCode", status, returns=c.c_int):
        sys.exit(tf("Message", status, returns=c.c_char_p).decode())
    return result


def ports(graph, names):
    pairs = (name.split(":") for name in names)
    found = [Output(tf("GraphOperationByName", graph, op.encode()), int(index)) for op, index in pairs]
    return (Output * len(found))(*found)


def cells(tensor):
    start, count = tf("TensorData", tensor).value, tf("TensorElementCount", tensor, returns=c.c_int64)
    return [Pointer(start + STRING_SIZE * n) for n in range(count)]


def strings(texts):
    tensor = tf(
        "AllocateTensor", STRING, (c.c_int64 * 1)(len(texts)), 1, c.c_size_t(STRING_SIZE * len(texts))
    )
    for cell, text in zip(cells(tensor), texts, strict=True):
        tf("StringInit", cell)
        tf("StringCopy", cell, text.encode(), c.c_size_t(len(text.encode())))
    return tensor


def values(tensor):
    if (kind := tf("TensorType", tensor, returns=c.c_int)) == STRING:
        return [
            c.string_at(
                tf("StringGetDataPointer", cell), tf("StringGetSize", cell, returns=c.c_size_t)
            ).decode()
            for cell in cells(tensor)
        ]
    count = tf("TensorElementCount", tensor, returns=c.c_int64)
    return c.cast(tf("TensorData", tensor), c.POINTER(NUMBERS[kind]))[:count] if count else []


def run(folder, feeds, fetches):
    graph, tags = tf("NewGraph"), (c.c_char_p * 1)(b"serve")
    tf("SetRequireShapeInferenceFns", graph, False)  # for the C API's view of the graph; servers have none
    session = checked(
        "LoadSessionFromSavedModel", tf("NewSessionOptions"), None, folder.encode(), tags, 1, graph, None
    )
    given, results = (Pointer * len(feeds))(*map(strings, feeds.values())), (Pointer * len(fetches))()
    inputs = (ports(graph, feeds), given, len(feeds))
    outputs = (ports(graph, fetches.values()), results, len(fetches))
    checked("SessionRun", session, None, *inputs, *outputs, None, 0, None)
    return dict(zip(fetches, map(values, results), strict=True))


for library in job["libraries"][1:]:
    checked("LoadLibrary", library.encode())
json.dump([run(**call) for call in job["calls"]], sys.stdout)
