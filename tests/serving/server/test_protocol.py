"""What a caller sees, over gRPC and REST."""

import json
import math

import grpc
import numpy as np
import pytest
import tensorflow as tf
from google.protobuf.descriptor_pool import DescriptorPool
from grpc import StatusCode
from grpc_health.v1 import health_pb2, health_pb2_grpc
from grpc_reflection.v1alpha.proto_reflection_descriptor_database import ProtoReflectionDescriptorDatabase
from tensorflow_serving.apis.classification_pb2 import ClassificationRequest
from tensorflow_serving.apis.get_model_metadata_pb2 import GetModelMetadataRequest, SignatureDefMap
from tensorflow_serving.apis.get_model_status_pb2 import GetModelStatusRequest

from zoo.serving import Server

v1 = tf.compat.v1
MODEL = "/v1/models/default"


def echo():
    word, count = v1.placeholder(tf.string), v1.placeholder(tf.int32)
    outputs = {"word": tf.identity(word), "word_bytes": tf.identity(word), "count": count + 1}
    signature = v1.saved_model.predict_signature_def({"word": word, "count": count}, outputs)
    signature.defaults["count"].CopyFrom(tf.make_tensor_proto([7]))
    return signature


def unary(compute):
    def build():
        x = v1.placeholder(tf.float32)
        return {"x": x}, {"y": compute(x)}

    return build


@pytest.fixture(scope="module")
def stubs(tmp_path_factory, line, save, connect):
    root = tmp_path_factory.mktemp("models")
    line(root / "default" / "00000123")
    save(
        root / "my model" / "1",
        echo=echo,
        same=unary(tf.identity),
        total=unary(tf.reduce_sum),
        fourth=unary(lambda x: x[3]),
        half=unary(lambda x: tf.cast(x, tf.float16)),
    )
    with Server(root, port=0, rest_api_port=0, max_request_bytes=100_000) as server:
        yield connect(server)


def failure(call, *arguments, **keywords):
    with pytest.raises(grpc.RpcError) as caught:
        call(*arguments, **keywords)
    return caught.value.code(), caught.value.details()


def post(stubs, signature, **body):
    return stubs.http("/v1/models/my%20model:predict", {"signature_name": signature, **body})


@pytest.mark.parametrize("output_filter", [[], ["y"]])
def test_predict_names_the_version_and_uses_repeated_fields(stubs, output_filter):
    reply = stubs.predict({"x": np.float32([2, 4])}, output_filter)
    spec, y = reply.model_spec, reply.outputs["y"]
    assert (spec.name, spec.signature_name, spec.version.value) == ("default", "serving_default", 123)
    assert (y.dtype, y.float_val, y.tensor_content) == (tf.float32.as_datatype_enum, [3, 4], b"")


def test_defaults_and_the_output_filter(stubs):
    reply = stubs.predict({"word": [b"a"]}, ["count"], name="my model", signature_name="echo")
    assert {name: tensor.int_val for name, tensor in reply.outputs.items()} == {"count": [8]}


@pytest.mark.parametrize(
    ("arguments", "code", "ending"),
    [
        ({"name": ""}, StatusCode.INVALID_ARGUMENT, ""),
        ({"name": "other"}, StatusCode.NOT_FOUND, "Latest(other)"),
        ({"version": {"value": 7}}, StatusCode.NOT_FOUND, "Specific(default, 7)"),
        ({"version": {}}, StatusCode.NOT_FOUND, "Specific(default, 0)"),
        ({"name": "other", "version_label": "stable"}, StatusCode.INVALID_ARGUMENT, "stable"),
        ({"signature_name": "other"}, StatusCode.FAILED_PRECONDITION, '"other" not found.'),
        ({"inputs": {}}, StatusCode.INVALID_ARGUMENT, "required: {x}."),
        ({"inputs": {"x": [1.0], "z": [1.0]}}, StatusCode.INVALID_ARGUMENT, ""),
        ({"inputs": {"z": [1.0]}}, StatusCode.INVALID_ARGUMENT, ""),
        ({"inputs": {"x": [1]}}, StatusCode.INVALID_ARGUMENT, "float32"),
        ({"output_filter": ["z"]}, StatusCode.INVALID_ARGUMENT, "{y}."),
        ({"output_filter": ["y", "y"]}, StatusCode.INVALID_ARGUMENT, "alias: y"),
        ({"name": "my model", "signature_name": "fourth"}, StatusCode.INVALID_ARGUMENT, ""),
        ({"inputs": {"x": np.zeros(30_000, "float32")}}, StatusCode.RESOURCE_EXHAUSTED, ""),
        ({"inputs": {"x": tf.make_tensor_proto(1.0, shape=[10**10])}}, StatusCode.INVALID_ARGUMENT, "bytes"),
        ({"name": "é" * 5000}, StatusCode.NOT_FOUND, "é"),
    ],
)
def test_predict_errors(stubs, arguments, code, ending):
    found, text = failure(stubs.predict, **arguments)
    assert found == code
    assert text.endswith(ending)
    assert len(text.encode()) <= 1024


def test_metadata(stubs):
    def ask(*fields, name="default"):
        request = GetModelMetadataRequest(model_spec={"name": name}, metadata_field=fields)
        return stubs.prediction.GetModelMetadata(request)

    reply, signatures = ask("signature_def"), SignatureDefMap()
    assert (reply.model_spec.version.value, list(reply.metadata)) == (123, ["signature_def"])
    assert reply.metadata["signature_def"].Unpack(signatures)
    assert signatures.signature_def["serving_default"].inputs["x"].name == "x:0"
    assert failure(ask)[0] == failure(ask, "other")[0] == StatusCode.INVALID_ARGUMENT
    assert failure(ask, "signature_def", name="other")[0] == StatusCode.NOT_FOUND


def test_status(stubs):
    def ask(**spec):
        return stubs.models.GetModelStatus(GetModelStatusRequest(model_spec=spec)).model_version_status

    [status] = ask(name="default", version_label="is ignored")
    assert (status.version, status.state, status.HasField("status")) == (123, status.AVAILABLE, True)
    assert failure(ask)[0] == StatusCode.INVALID_ARGUMENT
    assert failure(ask, name="other")[0] == StatusCode.NOT_FOUND
    assert failure(ask, name="default", version={"value": 7})[0] == StatusCode.NOT_FOUND


@pytest.mark.parametrize("service", ["", "ModelService", "PredictionService"])
def test_health(stubs, service):
    reply = health_pb2_grpc.HealthStub(stubs.channel).Check(health_pb2.HealthCheckRequest(service=service))
    assert reply.status == reply.SERVING


def test_reflection_lists_and_describes_the_services(stubs):
    database = ProtoReflectionDescriptorDatabase(stubs.channel)
    assert {"tensorflow.serving.ModelService", "grpc.health.v1.Health"} < set(database.get_services())
    service = DescriptorPool(database).FindServiceByName("tensorflow.serving.PredictionService")
    assert "inputs" in service.methods_by_name["Predict"].input_type.fields_by_name


def test_classify_is_unimplemented(stubs):
    assert failure(stubs.prediction.Classify, ClassificationRequest())[0] == StatusCode.UNIMPLEMENTED


@pytest.mark.parametrize(
    ("body", "reply"),
    [
        ({"instances": [2, 3, 4]}, {"predictions": [3.0, 3.5, 4.0]}),
        ({"instances": [{"x": 2}]}, {"predictions": [3.0]}),
        ({"instances": [[1, 2], [3, 4]]}, {"predictions": [[2.5, 3.0], [3.5, 4.0]]}),
        ({"inputs": [2, 3, 4]}, {"outputs": [3.0, 3.5, 4.0]}),
        ({"inputs": 2}, {"outputs": 3.0}),
        ({"inputs": []}, {"outputs": []}),
        ({"inputs": {"x": [2], "extra": "is ignored"}, "signature_name": ""}, {"outputs": [3.0]}),
    ],
)
def test_rest_predict(stubs, body, reply):
    assert stubs.http(f"{MODEL}:predict", body).json() == reply
    assert stubs.http(f"{MODEL}/versions/123:predict", body).json() == reply


def test_rest_strings_and_named_tensors(stubs):
    rows = [{"word": {"b64": "aGk="}, "count": 1}, {"word": "é", "count": 2}]
    assert post(stubs, "echo", instances=rows).json()["predictions"] == [
        {"word": "hi", "word_bytes": {"b64": "aGk="}, "count": 2},
        {"word": "é", "word_bytes": {"b64": "w6k="}, "count": 3},
    ]
    assert b'"\xff"' in post(stubs, "echo", inputs={"word": {"b64": "/w=="}, "count": 1}).data


def test_rest_floats(stubs):
    reply = post(stubs, "same", inputs=[0.1, 1 / 3, math.nan, -math.inf])
    assert reply.data == b'{"outputs": [0.1, 0.333333343, NaN, -Infinity]}'


def test_only_the_row_form_needs_a_first_dimension(stubs):
    assert post(stubs, "total", inputs=[1, 2]).json() == {"outputs": 3.0}
    assert post(stubs, "total", instances=[1, 2]).status == 400


@pytest.mark.parametrize(
    "body",
    [
        *(b"", b"{", b"[]", b"{}", b"\xff", b"[" * 50_000, b'{"inputs": ' + b"[" * 70 + b"]" * 70 + b"}"),
        {"instances": []},
        {"instances": 1},
        {"instances": [1], "inputs": [1]},
        {"instances": [[1], [1, 2]]},
        {"instances": [1, {"x": 1}]},
        {"instances": [{"x": 1}, 1]},
        {"instances": [{"x": 1, "extra": 1}]},
        {"instances": ["1"]},
        {"instances": [True]},
        {"instances": [None]},
        {"inputs": {"z": [1]}},
        {"inputs": [1], "signature_name": "other"},
        {"inputs": [1], "signature_name": 1},
        b'{"inputs": [1], "signature_name": "\\ud800"}',
    ],
    ids=lambda body: str(body)[:50],
)
def test_rest_refuses_a_bad_body(stubs, body):
    reply = stubs.http(f"{MODEL}:predict", body)
    assert (reply.status, list(reply.json())) == (400, ["error"])


@pytest.mark.parametrize(
    ("signature", "inputs"),
    [
        ("echo", ["a"]),
        ("echo", {"word": ["a default does not count"]}),
        ("echo", {"word": ["a"], "count": [1.5]}),
        ("echo", {"word": ["a"], "count": [2**40]}),
        ("echo", {"word": [1], "count": [1]}),
        ("echo", {"word": [{"b64": "?"}], "count": [1]}),
        ("half", [1]),
    ],
)
def test_rest_refuses_wrong_types(stubs, signature, inputs):
    assert post(stubs, signature, inputs=inputs).status == 400


@pytest.mark.parametrize(
    ("path", "body", "status"),
    [
        ("/v1/models/other:predict", {"inputs": 1}, 404),
        (f"{MODEL}/versions/7:predict", {"inputs": 1}, 404),
        (f"{MODEL}/labels/stable:predict", {"inputs": 1}, 400),
        (f"{MODEL}/versions/{'9' * 30}:predict", {"inputs": 1}, 400),
        (f"{MODEL}:predict", {"inputs": [1.0] * 30_000}, 413),
        (f"{MODEL}:predict", None, 400),
        (MODEL, {"inputs": 1}, 400),
        (f"{MODEL}/versions/7", None, 404),
        ("/v1/models/other", None, 404),
        ("/v1/models/other/metadata", None, 404),
        ("/v1/models", None, 400),
    ],
    ids=lambda value: str(value)[:50],
)
def test_rest_errors(stubs, path, body, status):
    reply = stubs.http(path, body)
    assert (reply.status, list(reply.json())) == (status, ["error"])


def test_other_paths_are_a_plain_404(stubs):
    reply = stubs.http("/health")
    assert reply.status == 404
    with pytest.raises(json.JSONDecodeError):
        reply.json()


def test_rest_status_and_metadata(stubs):
    status = {"version": "123", "state": "AVAILABLE", "status": {"error_code": "OK", "error_message": ""}}
    assert stubs.http(MODEL).json() == {"model_version_status": [status]}
    reply = stubs.http(f"{MODEL}/metadata").json()
    assert reply["model_spec"] == {"name": "default", "signature_name": "", "version": "123"}
    assert list(reply["metadata"]["signature_def"]) == ["signature_def"]
    assert reply["metadata"]["signature_def"]["signature_def"]["serving_default"]["inputs"]["x"] == {
        "dtype": "DT_FLOAT",
        "name": "x:0",
        "tensor_shape": {
            "dim": [{"size": "-1", "name": ""}, {"size": "1", "name": ""}],
            "unknown_rank": False,
        },
    }


def test_metrics_count_requests_and_ignore_invented_names(tmp_path, line, serve):
    stubs = serve(model_base_path=line(tmp_path / "1").parent)
    stubs.y(), stubs.y(name="invented"), stubs.http(f"{MODEL}:predict", {"inputs": 1})
    text = stubs.http("/monitoring/prometheus/metrics").data.decode()
    assert ':tensorflow:serving:request_count{model_name="default",status="OK"} 2' in text
    assert ':request_latency_count{API="predict",entrypoint="REST",model_name="default"} 1' in text
    assert 'status="NOT_FOUND"} 1' in text
    assert "invented" not in text
