import numpy as np
import pytest
import tensorflow as tf
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays
from tensorflow.core.framework.tensor_pb2 import TensorProto

from zoo.serving.tensors import fill, to_array

SHAPES = array_shapes(min_dims=0, min_side=0, max_dims=3, max_side=3)
TYPES = st.sampled_from(["float16", "float32", "float64", "int8", "int32", "int64", "uint64", "bool"])


@settings(derandomize=True, deadline=None)
@given(arrays(TYPES, SHAPES) | arrays(object, SHAPES, elements=st.binary(max_size=3)))
def test_tensorflow_reads_what_we_write_and_we_read_what_it_writes(array):
    ours = TensorProto()
    fill(ours, array)
    for found in (tf.make_ndarray(ours), to_array(ours), to_array(tf.make_tensor_proto(array))):
        np.testing.assert_array_equal(found, array, strict=True)


def test_the_last_value_fills_the_shape_up_to_a_limit():
    proto = tf.make_tensor_proto([b"x" * 100], shape=[3])
    assert to_array(proto, 1000).tolist() == [b"x" * 100] * 3
    proto.tensor_shape.dim[0].size = 30
    with pytest.raises(ValueError, match="1000 bytes"):
        to_array(proto, 1000)
