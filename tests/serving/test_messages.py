"""Our own gRPC messages against the official classes."""

import numpy as np
import tensorflow as tf
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays
from tensorflow_serving.apis.get_model_status_pb2 import ModelVersionStatus
from tensorflow_serving.apis.predict_pb2 import PredictRequest, PredictResponse

from zoo.serving import grpc_transport, messages, tensors
from zoo.serving.protocol import ModelRef

SHAPES = array_shapes(min_side=0, max_dims=3, max_side=3)
NUMBERS = st.sampled_from(["float32", "float64", "int32", "int64", "bool"]).flatmap(
    lambda kind: arrays("int8", SHAPES).map(lambda array: array.astype(kind))
)
STRINGS = arrays(object, SHAPES, elements=st.sampled_from([b"", b"\0a", b"long" * 100]))


@given(NUMBERS | STRINGS, st.booleans())
def test_we_read_outputs_from_repeated_fields_and_from_tensor_content(array, packed):
    response = PredictResponse()
    if packed:
        response.outputs["y"].ParseFromString(
            tf.io.serialize_tensor(tf.constant(array, tf.as_dtype(array.dtype))).numpy()
        )
    else:
        tensors.fill(response.outputs["y"], array)
    ours = messages.PredictResponse.FromString(response.SerializeToString())
    assert grpc_transport._outputs(ours) == {"y": array.tolist()}


@given(st.sampled_from([ModelRef("é"), ModelRef("a", 0), ModelRef("a", 7), ModelRef("a", label="stable")]))
def test_the_official_classes_read_our_request(model):
    ours = grpc_transport._predict_request(model, "parse", {"text": [b"a", b""]})
    request = PredictRequest.FromString(ours.SerializeToString())
    spec = request.model_spec
    version = spec.version.value if spec.HasField("version") else None
    assert (spec.name, version, spec.version_label or None, spec.signature_name) == (*model, "parse")
    np.testing.assert_array_equal(tf.make_ndarray(request.inputs["text"]), [b"a", b""])


def test_states_have_the_official_numbers():
    assert {number: name for name, number in ModelVersionStatus.State.items()} == {
        0: "UNKNOWN"
    } | messages.STATES
