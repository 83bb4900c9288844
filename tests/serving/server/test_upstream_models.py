"""TensorFlow Serving's own test models.

Set TF_SERVING_TESTDATA to tensorflow_serving/servables/tensorflow/testdata in a checkout of its source.
"""

import json
import os
from pathlib import Path

import pytest
from grpc import StatusCode

TESTDATA = os.environ.get("TF_SERVING_TESTDATA", "")
MODEL = "/v1/models/default"
pytestmark = pytest.mark.skipif(not TESTDATA, reason="TF_SERVING_TESTDATA is not set")


@pytest.mark.parametrize(("kind", "version"), [("cpu", 123), ("tf2_cpu", 123), ("2_versions", 124)])
def test_half_plus_two(serve, kind, version):
    stubs = serve(model_base_path=Path(TESTDATA, f"saved_model_half_plus_two_{kind}"))
    for output_filter in ([], ["y"]):
        reply = stubs.predict(output_filter=output_filter)
        assert (reply.outputs["y"].float_val, reply.model_spec.version.value) == ([3], version)
    assert stubs.http(f"{MODEL}:predict", {"instances": [2, 3, 4]}).json() == {"predictions": [3, 3.5, 4]}
    assert stubs.http(f"{MODEL}:predict", {"inputs": [2, 3, 4]}).json() == {"outputs": [3, 3.5, 4]}
    square = stubs.http(f"{MODEL}:predict", {"instances": [[1, 2], [3, 4]]})
    assert square.json() == {"predictions": [[2.5, 3], [3.5, 4]]}
    [status] = stubs.http(MODEL).json()["model_version_status"]
    assert (status["version"], status["state"]) == (str(version), "AVAILABLE")
    assert stubs.y(signature_name="other") == StatusCode.FAILED_PRECONDITION
    assert stubs.y(inputs={"x": [2]}) == stubs.y(inputs={"z": [2.0]}) == StatusCode.INVALID_ARGUMENT
    assert stubs.y(version={"value": 7}) == StatusCode.NOT_FOUND


def test_metadata_equals_the_fixture(serve):
    stubs = serve(model_base_path=Path(TESTDATA, "saved_model_half_plus_two_cpu"))
    expected = json.loads(Path(TESTDATA, "half_plus_two_model_metadata.json").read_bytes())
    assert stubs.http(f"{MODEL}/metadata").json() == expected
