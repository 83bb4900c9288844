import shutil
import socket
import subprocess
import time
from contextlib import ExitStack

import grpc
import pytest
import tensorflow as tf
import urllib3
from tensorflow_serving.apis.model_service_pb2_grpc import ModelServiceStub
from tensorflow_serving.apis.predict_pb2 import PredictRequest
from tensorflow_serving.apis.prediction_service_pb2_grpc import PredictionServiceStub

from zoo.serving import Server

v1 = tf.compat.v1


def _save(folder, **signatures):
    """Each signature is a function that builds ops and returns (inputs, outputs) or a SignatureDef."""
    with tf.Graph().as_default(), v1.Session() as session:
        built = {name: build() for name, build in signatures.items()}
        definitions = {
            name: v1.saved_model.predict_signature_def(*parts) if isinstance(parts, tuple) else parts
            for name, parts in built.items()
        }
        session.run(v1.global_variables_initializer())
        builder = v1.saved_model.Builder(str(folder))
        builder.add_meta_graph_and_variables(session, ["serve"], definitions, main_op=v1.tables_initializer())
        builder.save()
    return folder


@pytest.fixture(scope="session")
def save():
    return _save


@pytest.fixture(scope="session")
def line(tmp_path_factory):
    """`line(folder, offset)` puts the model y = x / 2 + offset there."""
    saved = tmp_path_factory.mktemp("lines")

    def build(offset):
        x = v1.placeholder(tf.float32, [None, 1], "x")
        return {"x": x}, {"y": tf.add(x * 0.5, tf.Variable(float(offset)), "y")}

    def put(folder, offset=2):
        source = saved / str(offset)
        if not source.exists():
            _save(source, serving_default=lambda: build(offset))
        return shutil.copytree(source, folder.with_name("draft")).rename(folder)

    return put


class Stubs:
    """A caller that uses nothing of ours: tensorflow-serving-api's stubs, and plain HTTP."""

    def __init__(self, server):
        self.server = server
        self.channel = grpc.insecure_channel(server.address)
        self.prediction = PredictionServiceStub(self.channel)
        self.models = ModelServiceStub(self.channel)

    def predict(self, inputs=None, output_filter=(), timeout=10, **spec):
        request = PredictRequest(model_spec={"name": "default"} | spec, output_filter=output_filter)
        for name, value in ({"x": [2.0]} if inputs is None else inputs).items():
            request.inputs[name].CopyFrom(
                value if hasattr(value, "CopyFrom") else tf.make_tensor_proto(value)
            )
        return self.prediction.Predict(request, timeout=timeout)

    def y(self, **spec):
        """The line model's answer to 2, which is 1 + its offset; or the code of the failure."""
        try:
            return self.predict(**spec).outputs["y"].float_val[0]
        except grpc.RpcError as error:
            return error.code()

    def http(self, path, body=None):
        content = {"body": body} if isinstance(body, bytes) else {"json": body}
        return urllib3.request("GET" if body is None else "POST", self.server.rest_address + path, **content)


@pytest.fixture(scope="session")
def connect():
    return Stubs


@pytest.fixture
def serve():
    """Starts a server on free ports that looks at the disk often, and returns stubs for it."""
    with ExitStack() as stack:

        def start(path=None, **settings):
            quick = {"file_system_poll_wait_seconds": 0.02, "model_config_file_poll_wait_seconds": 0.02}
            stubs = Stubs(
                stack.enter_context(Server(path, **{"port": 0, "rest_api_port": 0} | quick | settings))
            )
            stack.callback(stubs.channel.close)
            return stubs

        yield start


@pytest.fixture(scope="session")
def eventually():
    def wait(condition, seconds=60):
        deadline = time.monotonic() + seconds
        while not condition():
            assert time.monotonic() < deadline, "the condition never came true"
            time.sleep(0.01)

    return wait


@pytest.fixture(scope="session")
def free_port():
    def find():
        with socket.create_server(("127.0.0.1", 0)) as probe:
            return probe.getsockname()[1]

    return find


@pytest.fixture(scope="session")
def certificate(tmp_path_factory):
    """A self-signed certificate for 127.0.0.1, and its key."""
    if not shutil.which("openssl"):
        pytest.skip("needs openssl")
    cert, key = (tmp_path_factory.mktemp("tls") / name for name in ("cert.pem", "key.pem"))
    options = "-x509 -newkey rsa:2048 -nodes -days 2 -subj /CN=test -addext subjectAltName=IP:127.0.0.1"
    subprocess.run(["openssl", "req", *options.split(), "-out", cert, "-keyout", key], check=True)
    return cert, key
