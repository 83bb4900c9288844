"""Warm-up requests, which a server replays before a version takes traffic."""

import errno
from collections.abc import Iterator, Sequence
from itertools import product
from pathlib import Path

import tensorflow as tf
from tensorflow_serving.apis.predict_pb2 import PredictRequest
from tensorflow_serving.apis.prediction_log_pb2 import PredictionLog

from zoo.core.parse import Options
from zoo.serving import signatures
from zoo.serving.versions import read_manifest

WARMUP = "assets.extra/tf_serving_warmup_requests"
STOCK_TEXTS = ["hello", "what can you do", "two of them tomorrow at 7 pm", "no, the other one, please"]
"""For a model that keeps none of its own phrases."""
_BATCH = 4  # a batching server refuses a warm-up request above its max_batch_size


def write_warmup(version: Path, texts: Sequence[str]) -> None:
    """Record one request of a single text and one of several, for each signature."""
    path = version / WARMUP
    path.parent.mkdir(exist_ok=True)
    domains = [Options(), *(Options(domain=name) for name in read_manifest(version).get("domains", ()))][:2]
    try:
        with tf.io.TFRecordWriter(str(path)) as writer:
            for domain, context, size in product(domains, (Options(), Options(top=1)), (1, _BATCH)):
                writer.write(_log([*texts, *STOCK_TEXTS][:size], domain | context).SerializeToString())
    except tf.errors.ResourceExhaustedError as error:
        raise OSError(errno.ENOSPC, error.message) from error


def read_warmup(version: Path) -> Iterator[PredictRequest]:
    """The Predict requests recorded for a version, if any."""
    if (version / WARMUP).exists():
        for record in tf.data.TFRecordDataset(str(version / WARMUP)).as_numpy_iterator():
            if (log := PredictionLog.FromString(record)).HasField("predict_log"):
                yield log.predict_log.request


def _log(texts: Sequence[str], options: Options) -> PredictionLog:
    log = PredictionLog()
    request = log.predict_log.request
    request.model_spec.signature_name, inputs = signatures.encode(texts, options)
    for name, strings in inputs.items():
        request.inputs[name].CopyFrom(tf.make_tensor_proto(strings, tf.string))
    return log
