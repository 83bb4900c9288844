"""The one export: a Keras model as a text-in graph, to run in memory or to write as a SavedModel."""

import errno
import json
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import keras
import tensorflow as tf

from zoo import signatures
from zoo.layers.base import Tensor, Tensors
from zoo.models.answers import answer
from zoo.models.centroids import intent_centroids
from zoo.models.model import NluModel
from zoo.serving.session import Session
from zoo.serving.versions import FORMAT, MANIFEST
from zoo.serving.warmup import write_warmup

v1 = tf.compat.v1

# Constants let the server fuse and pre-pack a matrix product, but it copies them many times as it loads.
_LARGEST_CONSTANT = 1_000_000

# The nodes by which a bundle takes an export apart.
SHARED = "shared_"
CENTROIDS = "intent_centroids"


class Export:
    """A snapshot of a model, traced once. `session` runs it."""

    def __init__(self, model: NluModel, **record: Any) -> None:
        """`record` is added to the manifest."""
        self.manifest = _manifest(model) | record
        self._graph = tf.Graph()
        arrays, feeds = [weight.numpy() for weight in model.weights], {}
        centroids = intent_centroids(model)
        with self._graph.as_default():
            if centroids is not None:
                tf.constant(centroids, name=CENTROIDS)
            values = []
            for array in arrays:
                if array.size <= _LARGEST_CONSTANT:
                    values.append(tf.constant(array, name="weight"))
                else:
                    feeds[start := v1.placeholder(array.dtype, array.shape)] = array
                    values.append(tf.Variable(start, trainable=False, name="table").value())
            with keras.StatelessScope(list(zip(model.weights, values, strict=True))):
                self._signatures = _signatures(model)
            initialise = v1.global_variables_initializer()
            self._saver = v1.train.Saver(allow_empty=True)
        self.session = Session.from_graph(self._graph, self._signatures)
        self.session.session.run(initialise, feeds)

    def write(self, folder: Path) -> None:
        """Fill an empty folder with a SavedModel, its manifest and its warm-up requests."""
        with writing(folder, self.manifest), self._graph.as_default():
            builder = v1.saved_model.Builder(str(folder))
            builder.add_meta_graph_and_variables(
                self.session.session, ["serve"], self._signatures, strip_default_attrs=True, saver=self._saver
            )
            builder.save()


@contextmanager
def writing(folder: Path, manifest: dict[str, Any]) -> Iterator[None]:
    """Once the block has written a SavedModel, add its manifest and its warm-up requests."""
    try:
        yield
        (folder / MANIFEST).parent.mkdir()
        (folder / MANIFEST).write_text(json.dumps(manifest, indent=1), "utf-8")
        write_warmup(folder, manifest["phrases"])
    except tf.errors.OpError as error:
        full = isinstance(error, tf.errors.ResourceExhaustedError)
        raise OSError(errno.ENOSPC if full else errno.EIO, error.message) from error


def write(model: NluModel, folder: Path, **record: Any) -> None:
    export = Export(model, **record)
    with export.session:
        export.write(folder)


def _manifest(model: NluModel) -> dict[str, Any]:
    labels = model.labels
    return {
        "format": FORMAT,
        "name": labels.name,
        "model": model.name,
        "settings": model.settings,
        "intents": labels.intents,
        "slots": sorted(set(labels.slots)),
        "language": labels.language,
        "phrases": labels.phrases,
    }


def _signatures(model: NluModel) -> dict[str, Any]:
    text = {"text": v1.placeholder(tf.string, [None], "text")}
    request = {name: v1.placeholder(tf.string, [None], name) for name in signatures.CONTEXT_INPUTS}
    words = model.splitter(text["text"])
    words, encoded = _shared(words), _shared(model.featurizer(words))
    features = model.features(words, encoded)
    return {
        signatures.DEFAULT: signature(text, answer(model, words, features)),
        signatures.WITH_CONTEXT: signature(text | request, answer(model, words, features, request)),
    }


def signature(inputs: Tensors, outputs: Tensors) -> Any:
    named = {name: _batch_first(name, tensor) for name, tensor in outputs.items()}
    return v1.saved_model.predict_signature_def(inputs, named)


def is_list(output: str) -> bool:
    """Whether an output is `[batch, n]` and not `[batch]`."""
    return output.startswith(("slot_", "ranked_")) and output != "slot_count"


def _shared(tensors: Tensors) -> Tensors:
    return {name: tf.identity(tensor, SHARED + name) for name, tensor in tensors.items()}


def _batch_first(name: str, tensor: Tensor) -> Tensor:
    tensor = tf.identity(tensor, name)
    tensor.set_shape([None, None] if is_list(name) else [None])
    return tensor
