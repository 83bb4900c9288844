"""Warm-up requests, which a server replays before a version takes traffic."""

import errno
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

import tensorflow as tf
from tensorflow_serving.apis.predict_pb2 import PredictRequest
from tensorflow_serving.apis.prediction_log_pb2 import PredictionLog

from zoo.core.formats import CONTEXT_INPUTS, DEFAULT, IN_DOMAIN, WARMUP, WITH_CONTEXT

STOCK_TEXTS = ["hello", "what can you do", "two of them tomorrow at 7 pm", "no, the other one, please"]
"""For a model that keeps none of its own phrases."""
_BATCH = 4  # a batching server refuses a warm-up request above its max_batch_size


def write_warmup(version: Path, manifest: Mapping[str, Any]) -> None:
    """Record one request of a single text and one of several, for each signature."""
    requests = {DEFAULT: {}, WITH_CONTEXT: dict.fromkeys(CONTEXT_INPUTS, "")}
    if domains := manifest.get("domains"):
        requests |= {IN_DOMAIN[key]: own | {"domain": next(iter(domains))} for key, own in requests.items()}
    texts = [*manifest["phrases"], *STOCK_TEXTS]
    try:
        with tf.io.TFRecordWriter(str(version / WARMUP)) as writer:
            for signature, inputs in requests.items():
                for size in (1, _BATCH):
                    writer.write(_log(signature, texts[:size], inputs).SerializeToString())
    except tf.errors.ResourceExhaustedError as error:
        raise OSError(errno.ENOSPC, error.message) from error


def read_warmup(version: Path) -> Iterator[PredictRequest]:
    """The Predict requests recorded for a version, if any."""
    if (version / WARMUP).exists():
        for record in tf.data.TFRecordDataset(str(version / WARMUP)).as_numpy_iterator():
            if (log := PredictionLog.FromString(record)).HasField("predict_log"):
                yield log.predict_log.request


def _log(signature: str, texts: Sequence[str], shared: Mapping[str, str]) -> PredictionLog:
    log = PredictionLog()
    request = log.predict_log.request
    request.model_spec.signature_name = signature
    columns = {"text": texts} | {name: [text] * len(texts) for name, text in shared.items()}
    for name, column in columns.items():
        encoded = [text.encode(errors="replace") for text in column]
        request.inputs[name].CopyFrom(tf.make_tensor_proto(encoded, tf.string))
    return log
