"""Read a SavedModel's graph and judge its ops: safe to load here, and servable by the stock server."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path

import tensorflow as tf
from google.protobuf.message import DecodeError
from tensorflow.core.framework.attr_value_pb2 import AttrValue
from tensorflow.core.framework.graph_pb2 import GraphDef
from tensorflow.core.framework.node_def_pb2 import NodeDef
from tensorflow.core.protobuf.meta_graph_pb2 import MetaGraphDef, TensorInfo
from tensorflow.core.protobuf.saved_model_pb2 import SavedModel

from zoo.core.errors import ModelError
from zoo.serving.versions import GRAPH

INIT_SIGNATURE = "__saved_model_init_op"

# The tensorflow-text ops that every stock server from 2.12 to 2.20 links. The three that need ICU's
# normalisation data are left out, because 2.20 seems to be built without it.
_TEXT_OPS = re.compile(
    r"""ConstrainedSequence | FastBertNormalize | FindSourceOffsets | MaxSpanningTree | PhraseTokenize
    | RegexSplitWithOffsets | RougeL | SentenceFragments(V2)? | TokenizerFromLogits
    | (FastWordpiece|SplitMerge|UnicodeScript|Whitespace|Wordpiece)TokenizeWithOffsets
    | Sentencepiece(Detokenize|IdToString|StringToId|Tokenize|TokenizeWithOffsets|VocabSize)?Op
    | TFText>( BoiseTagsToOffsets | OffsetsToBoiseTags | ByteSplit(By|With)Offsets | NgramsStringJoin
             | FastSentencepiece(Detokenize|Tokenize) | (FastWordpiece|Phrase)Detokenize
             | WhitespaceTokenizeWithOffsetsV2 )""",
    re.VERBOSE,
)
_PYTHON_OPS = re.compile("PyFunc")
_OUTSIDE_OPS = re.compile(  # these reach files, the network or the process
    r"""File | Reader | ^Save | ^Restore | Checkpoint | Summary(Db)?Writer | ^Debug | ^ImmutableConst
    | Remap | ^Abort | Rpc | DataService | Snapshot(?!$) | Dataset(From|To)Graph | DatasetToTFRecord
    | (Cache|CSV|FixedLengthRecord|LMDB|Load|Register|Sql|TextLine|TFRecord)Dataset | ^RecordInput""",
    re.VERBOSE,
)
_LOADING_OPS = re.compile("Restore(V2|Slice)?|InitializeTableFromTextFile(V2)?")


def read_graph(folder: Path) -> MetaGraphDef:
    """The graph tagged `serve`, with its signatures."""
    try:
        saved = SavedModel.FromString((folder / GRAPH).read_bytes())
    except (OSError, DecodeError) as error:
        raise ModelError(f"{folder} is not a whole SavedModel: {error}. Copy or train it again.") from error
    for graph in saved.meta_graphs:
        if set(graph.meta_info_def.tags) == {"serve"}:
            return graph
    raise ModelError(f'{folder / GRAPH} has no graph tagged "serve". Copy or export the model again.')


def unsafe_ops(graph: GraphDef, serving: Iterable[str], loading: Iterable[str]) -> set[str]:
    """The ops that would run Python or touch files, given the tensors run to serve and to load.

    Only loading may read files, and only as variables and vocabulary tables do.
    """
    at_load = (node for node in _reachable(graph, loading) if not _LOADING_OPS.fullmatch(node.op))
    functions = {function.signature.name for function in graph.library.function}
    nodes = (*_reachable(graph, serving), *at_load)
    return {node.op for node in nodes if node.op not in functions and _is_unsafe(node)}


def check_servable(graph: MetaGraphDef, source: object) -> None:
    """Raise unless stock TensorFlow Serving can load and batch this graph on a CPU."""
    if found := sorted({*_op_problems(graph.graph_def), *_signature_problems(graph)}):
        raise ModelError("\n  ".join([f"Stock TensorFlow Serving cannot serve {source}:", *found]))


def _is_unsafe(node: NodeDef) -> bool:
    if node.op == "PrintV2":
        return "output_stream" in node.attr and node.attr["output_stream"].s.startswith(b"file:")
    return bool(_PYTHON_OPS.search(node.op) or _OUTSIDE_OPS.search(node.op))


def _reachable(graph: GraphDef, tensors: Iterable[str]) -> Iterator[NodeDef]:
    nodes = {node.name: node for node in graph.node}
    functions = {function.signature.name: function for function in graph.library.function}
    # TensorFlow may swap a function for any other that declares the same interface.
    called = [name for name, function in functions.items() if "api_implements" in function.attr]
    wanted = list(tensors)
    while wanted:
        if (node := nodes.pop(wanted.pop().lstrip("^").partition(":")[0], None)) is not None:
            wanted += node.input
            called += [node.op, *_functions_in(node.attr.values())]
            yield node
    while called:
        if (function := functions.pop(called.pop(), None)) is not None:
            for node in function.node_def:
                called += [node.op, *_functions_in(node.attr.values())]
                yield node


def _functions_in(attributes: Iterable[AttrValue]) -> Iterator[str]:
    for value in attributes:
        for function in (value.func,) if value.HasField("func") else value.list.func:
            yield function.name
            yield from _functions_in(function.attr.values())


def _op_problems(graph: GraphDef) -> Iterator[str]:
    library = graph.library.function
    functions = {function.signature.name for function in library}
    nodes = [*graph.node, *(node for function in library for node in function.node_def)]
    compiled = any(
        "_XlaMustCompile" in part.attr and part.attr["_XlaMustCompile"].b for part in (*nodes, *library)
    )
    ops = {node.op for node in nodes} - functions
    if compiled or any(op.startswith("Xla") for op in ops):
        yield "it needs XLA, which the server switches off. Build it without jit_compile."
    for op in ops:
        if op.startswith("CudnnRNN"):
            yield f"{op} runs only on a GPU. Build recurrent layers with use_cudnn=False."
        elif _PYTHON_OPS.search(op):
            yield f"{op} calls Python, which the server lacks. Use TensorFlow ops."
        elif not (hasattr(tf.raw_ops, op) or _TEXT_OPS.fullmatch(op) or op.startswith("Xla")):
            yield f"{op} is missing from some or all releases of the server. Use other ops."


def _signature_problems(graph: MetaGraphDef) -> Iterator[str]:
    for signature, definition in graph.signature_def.items():
        for name, output in definition.outputs.items() if signature != INIT_SIGNATURE else ():
            if not output.name:
                yield f'output "{name}" of {signature} is ragged or sparse. Return a padded tensor.'
            elif not _is_batch_first(output):
                yield f'output "{name}" of {signature} is not known to have the shape [batch, ...].'


def _is_batch_first(output: TensorInfo) -> bool:
    return bool(output.tensor_shape.dim and output.tensor_shape.dim[0].size == -1)
