"""Cut a piece out of a saved graph, and tell its structure from its constants."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path

import tensorflow as tf
from tensorflow.core.framework.function_pb2 import FunctionDef
from tensorflow.core.framework.graph_pb2 import GraphDef
from tensorflow.core.framework.node_def_pb2 import NodeDef

from zoo.core.formats import VARIABLES
from zoo.layers.base import Tensor, Tensors

_HINTS = ("_output_shapes", "_class")  # these hold one export's shapes and names


@dataclass(frozen=True)
class Program:
    """A graph without its inputs and constants, which a call supplies. Nodes are named by position."""

    structure: bytes
    """A serialised GraphDef, equal for two programs that differ only in their constants' values."""
    inputs: dict[str, str]
    constants: tuple[str, ...]
    outputs: dict[str, str]

    def __call__(self, inputs: Tensors, constants: Sequence[Tensor]) -> Tensors:
        """Add it to the current graph."""
        given = {node: tf.identity(inputs[name]) for name, node in self.inputs.items()}
        given |= dict(zip(self.constants, constants, strict=True))
        results = tf.graph_util.import_graph_def(
            GraphDef.FromString(self.structure),
            {f"{node}:0": tensor for node, tensor in given.items()},
            list(self.outputs.values()),
        )
        return dict(zip(self.outputs, results, strict=True))


class SavedGraph:
    """The graph of one version folder."""

    def __init__(self, graph: GraphDef, folder: Path) -> None:
        self.nodes = {node.name: node for node in graph.node}
        self._library = {function.signature.name: function for function in graph.library.function}
        self._versions, self._folder = graph.versions, folder
        self._functions: dict[str, FunctionDef] = {}

    def cut(self, inputs: Mapping[str, str], outputs: Mapping[str, str]) -> tuple[Program, list[bytes]]:
        """The program between the named tensors, and its constants as serialised TensorProtos."""
        graph, constants = GraphDef(versions=self._versions), {}
        starts, names = {_node_of(tensor): name for name, tensor in inputs.items()}, dict[str, str]()
        for source in self._in_order(map(_node_of, outputs.values()), starts):
            names[source.name] = name = f"n{len(names)}"
            if _is_constant(source):
                constants[name] = self.value(source.name)
            elif source.name not in starts:
                graph.node.append(self._renamed(source, names))
        for name in sorted({name for node in graph.node for name in _called(node)}):
            graph.library.function.append(self._functions[name])
        program = Program(
            graph.SerializeToString(deterministic=True),
            {name: names[node] for node, name in starts.items() if node in names},
            tuple(constants),
            {name: _rename(tensor, names) for name, tensor in outputs.items()},
        )
        return program, list(constants.values())

    def value(self, name: str) -> bytes:
        """A constant, or the variable that a node reads."""
        node = self.nodes[name]
        if node.op == "Const":
            return bytes(node.attr["value"].tensor.SerializeToString())
        stored = tf.train.load_variable(str(self._folder / VARIABLES), node.input[0])
        return bytes(tf.make_tensor_proto(stored).SerializeToString())

    def _in_order(self, ends: Iterable[str], starts: Mapping[str, str]) -> Iterator[NodeDef]:
        """Each node after its inputs, in an order that does not depend on names."""
        seen: set[str] = set()
        stack = [(name, False) for name in ends]
        while stack:
            name, ready = stack.pop()
            if ready:
                yield self.nodes[name]
            elif name not in seen:
                seen.add(name)
                stack.append((name, True))
                if name not in starts and not _is_constant(self.nodes[name]):
                    stack += [(_node_of(tensor), False) for tensor in self.nodes[name].input]

    def _renamed(self, source: NodeDef, names: Mapping[str, str]) -> NodeDef:
        node = NodeDef(name=names[source.name], op=source.op)
        node.input.extend(_rename(tensor, names) for tensor in source.input)
        for key in source.attr.keys() - _HINTS:
            node.attr[key].CopyFrom(source.attr[key])
            if node.attr[key].HasField("func"):
                node.attr[key].func.name = self._shared_function(node.attr[key].func.name)
        _forget_sizes(node)
        return node

    def _shared_function(self, name: str) -> str:
        """Keep a function under a name that depends only on what it does."""
        source = self._library[name]
        function = FunctionDef(signature=source.signature)
        signature = function.signature
        parts = (*signature.input_arg, *source.node_def)
        names = {part.name: f"n{number}" for number, part in enumerate(parts)}
        function.node_def.extend(self._renamed(node, names) for node in source.node_def)
        _forget_element_shapes(function)
        for argument in signature.input_arg:
            argument.name = names[argument.name]
        for number, result in enumerate(signature.output_arg):
            function.ret[f"result{number}"] = _rename(source.ret[result.name], names)
            result.name = f"result{number}"
        signature.ClearField("name")
        signature.name = f"function_{sha256(function.SerializeToString(deterministic=True)).hexdigest()[:16]}"
        self._functions[signature.name] = function
        return str(signature.name)


def _forget_sizes(node: NodeDef) -> None:
    """Sizes that are written into an op are one domain's."""
    if node.op == "EnsureShape":
        node.op = "Identity"
        del node.attr["shape"]
    for shape in node.attr["output_shapes"].list.shape if "output_shapes" in node.attr else ():
        for axis in shape.dim:
            axis.size = -1


def _forget_element_shapes(function: FunctionDef) -> None:
    """`tf.scan` tells its loop the shape of a step's input, which is one domain's too."""
    shapes = {_node_of(node.input[2]) for node in function.node_def if node.op == "TensorListGetItem"}
    for node in function.node_def:
        if node.name in shapes and node.op == "Const":
            tensor = node.attr["value"].tensor
            tensor.CopyFrom(tf.make_tensor_proto(tf.make_ndarray(tensor) * 0 - 1))


def _is_constant(node: NodeDef) -> bool:
    return node.op in ("Const", "ReadVariableOp")


def _called(node: NodeDef) -> list[str]:
    return [value.func.name for value in node.attr.values() if value.HasField("func")]


def _node_of(tensor: str) -> str:
    return tensor.lstrip("^").partition(":")[0]


def _rename(tensor: str, names: Mapping[str, str]) -> str:
    return tensor.replace(_node_of(tensor), names[_node_of(tensor)], 1)
