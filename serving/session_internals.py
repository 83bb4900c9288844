"""The private parts of TensorFlow that `Session` uses. pyproject.toml holds TensorFlow to one release.

benchmarks/internals.py times each against its public counterpart.
"""

from collections.abc import Callable, Sequence
from typing import Any

import tensorflow as tf
from tensorflow.core.framework.graph_pb2 import GraphDef
from tensorflow.core.protobuf.config_pb2 import CallableOptions
from tensorflow.python.client import pywrap_tf_session as c_api
from tensorflow.python.framework import c_api_util


def import_graph(definition: GraphDef) -> tf.Graph:
    """`tf.import_graph_def` without its Python object for each op and its copy of each function."""
    graph = tf.Graph()
    options = c_api_util.ScopedTFImportGraphDefOptions()
    with c_api_util.tf_buffer(definition.SerializeToString()) as buffer, graph._c_graph.get() as target:
        c_api_util.ScopedTFImportGraphDefResults(
            c_api.TF_GraphImportGraphDefWithResults(target, buffer, options.options)
        )
    return graph


def make_callable(session: tf.compat.v1.Session, options: CallableOptions) -> Callable[..., Sequence[Any]]:
    """`session.run` without its look-ups on each call, and without the Python objects that those need."""
    call: Callable[..., Sequence[Any]] = session._make_callable_from_options(options)
    return call
