"""The one export: a Keras model as a text-in graph, and that graph as a SavedModel."""

import errno
import json
from collections.abc import Mapping
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Any

import keras
import tensorflow as tf
from tensorflow.core.protobuf.meta_graph_pb2 import MetaGraphDef, SignatureDef, TensorInfo
from tensorflow.core.protobuf.saved_model_pb2 import SavedModel
from tensorflow.core.protobuf.saver_pb2 import SaverDef

from zoo.core.catalog import Card
from zoo.core.errors import ModelError
from zoo.core.formats import CONTEXT_INPUTS, DEFAULT, GRAPH, MANIFEST, MODEL_FORMAT, VARIABLES, WITH_CONTEXT
from zoo.core.warmup import write_warmup
from zoo.layers.base import Tensor, Tensors
from zoo.layers.rewriting import aligned, as_spelled
from zoo.models.shared.answers import answer
from zoo.models.shared.registry import entry_if_known

if TYPE_CHECKING:
    from zoo.models.shared.model import NluModel

v1 = tf.compat.v1

# A server folds what is computed from constants, but holds several copies of them. Variables it holds once.
_LARGEST_CONSTANT = 250_000

# The nodes by which a bundle takes an export apart.
SHARED = "shared_"
READ = "read_"  # the corrected words that the encoder reads
READ_ENDS = "typed_ends_of_read"
CENTROIDS = "intent_centroids"


class Snapshot:
    """A model with the weights that it has now, traced once. `record` is added to its manifest."""

    def __init__(self, model: "NluModel", **record: Any) -> None:
        entry = entry_if_known(model.name)
        self.manifest = _manifest(model, entry.card if entry else Card()) | record
        self.graph = tf.Graph()
        self.tables: list[tuple[tf.Variable, Any]] = []
        arrays = [weight.numpy() for weight in model.weights]
        centroids = entry.centroids(model) if entry and entry.centroids else None
        with self.graph.as_default():
            if centroids is not None:
                tf.constant(centroids, name=CENTROIDS)
            held = [self._hold(array) for array in arrays]
            with keras.StatelessScope(list(zip(model.weights, held, strict=True))):
                self.signatures = _signatures(model)
            self._saver = v1.train.Saver(allow_empty=True).saver_def

    def write(self, folder: Path) -> None:
        """Fill an empty folder with a SavedModel, its manifest and its warm-up requests."""
        variables = {table.op.name: array for table, array in self.tables}
        write_saved(folder, meta_graph(self.graph, self.signatures, self._saver), variables, self.manifest)

    def _hold(self, array: Any) -> Tensor:
        if array.size <= _LARGEST_CONSTANT:
            return tf.constant(array, name="weight")
        table = tf.Variable(v1.placeholder(array.dtype, array.shape), trainable=False, name="table")
        self.tables.append((table, array))
        return table.value()


def export_to(model: "NluModel", folder: Path) -> None:
    """Write a SavedModel as `folder`. It replaces an earlier export, and nothing else."""
    folder = folder.expanduser().resolve()
    own = {Path(name).parts[0] for name in (GRAPH, MANIFEST, VARIABLES)}
    if folder.is_file() or (folder.exists() and {path.name for path in folder.iterdir()} not in (set(), own)):
        raise ModelError(
            f"{folder} holds other files. Give a new folder, or add a version to this one with "
            "zoo.Parser.from_model(model).save(folder)."
        )
    folder.parent.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(prefix=".export-", dir=folder.parent) as scratch:
        Snapshot(model).write(Path(scratch, "new"))
        if folder.exists():
            folder.rename(Path(scratch, "old"))
        Path(scratch, "new").rename(folder)


def meta_graph(graph: tf.Graph, definitions: Mapping[str, Any], saver: SaverDef | None) -> MetaGraphDef:
    with graph.as_default():
        saved = v1.train.export_meta_graph(saver_def=saver, strip_default_attrs=True)
    saved.meta_info_def.tags.append("serve")
    for key, definition in definitions.items():
        saved.signature_def[key].CopyFrom(definition)
    return saved


def write_saved(folder: Path, graph: MetaGraphDef, variables: Tensors, manifest: dict[str, Any]) -> None:
    """TensorFlow's own builder would need a session, which takes longer to start than this does to write."""
    (folder / MANIFEST).parent.mkdir(parents=True)
    (folder / MANIFEST).write_text(json.dumps(manifest, indent=1), "utf-8")
    (folder / GRAPH).write_bytes(
        SavedModel(saved_model_schema_version=1, meta_graphs=[graph]).SerializeToString()
    )
    (folder / VARIABLES).parent.mkdir()
    try:
        if variables:
            tf.raw_ops.SaveV2(
                prefix=str(folder / VARIABLES),
                tensor_names=list(variables),
                shape_and_slices=[""] * len(variables),
                tensors=list(map(tf.convert_to_tensor, variables.values())),
            )
        write_warmup(folder, manifest)
    except tf.errors.OpError as error:
        full = isinstance(error, tf.errors.ResourceExhaustedError)
        raise OSError(errno.ENOSPC if full else errno.EIO, error.message) from error


def _manifest(model: "NluModel", card: Card) -> dict[str, Any]:
    labels = model.labels
    return {
        "format": MODEL_FORMAT,
        "name": labels.name,
        "model": model.name,
        "settings": model.settings,
        "intents": labels.intents,
        "slots": sorted(set(labels.slots)),
        "language": labels.language,
        "phrases": labels.phrases if model.settings["remember_phrases"] else [],
        "small_ops": card.small_ops,
    }


def _signatures(model: "NluModel") -> dict[str, Any]:
    text = {"text": v1.placeholder(tf.string, [None], "text")}
    request = {name: v1.placeholder(tf.string, [None], name) for name in CONTEXT_INPUTS}
    rows = model.clauses(text["text"])
    words = model.speller(_named(SHARED, model.splitter(rows.pop("text"))))
    rows = _named(SHARED, rows)
    encoded = _named(SHARED, model.featurizer(_named(READ, as_spelled(words))))
    if "states" in encoded:
        encoded["states"] = aligned(encoded["states"], tf.identity(words["ends"], READ_ENDS), words)
    features = model.features(words, encoded)
    return {
        DEFAULT: signature(text, answer(model, rows, words, features)),
        WITH_CONTEXT: signature(text | request, answer(model, rows, words, features, request)),
    }


def signature(inputs: Tensors, outputs: Tensors) -> SignatureDef:
    """TensorFlow's `predict_signature_def` makes the same, but logs that it is deprecated."""
    return SignatureDef(
        inputs={name: _describe(tensor) for name, tensor in inputs.items()},
        outputs={name: _describe(_batch_first(name, tensor)) for name, tensor in outputs.items()},
        method_name=tf.saved_model.PREDICT_METHOD_NAME,
    )


def is_list(output: str) -> bool:
    """Whether an output is `[batch, n]` and not `[batch]`."""
    return output.startswith(("slot_", "ranked_", "other_", "unmatched_")) and not output.endswith("_count")


def _describe(tensor: Tensor) -> TensorInfo:
    return TensorInfo(
        name=tensor.name, dtype=tensor.dtype.as_datatype_enum, tensor_shape=tensor.shape.as_proto()
    )


def _named(prefix: str, tensors: Tensors) -> Tensors:
    return {name: tf.identity(tensor, prefix + name) for name, tensor in tensors.items()}


def _batch_first(name: str, tensor: Tensor) -> Tensor:
    tensor = tf.identity(tensor, name)
    tensor.set_shape([None, None] if is_list(name) else [None])
    return tensor
