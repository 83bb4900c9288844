"""The parts of TensorFlow Serving's messages that we read and write without TensorFlow.

The official classes import TensorFlow, or do not exist. Ours have the same field numbers, and live in a
descriptor pool of their own, so both kinds can be used in one process.
"""

from collections.abc import Mapping
from typing import Any, NamedTuple

from google.protobuf import message_factory
from google.protobuf.descriptor_pb2 import FieldDescriptorProto, FileDescriptorProto


class Field(NamedTuple):
    number: int
    kind: str
    """A scalar type, such as "int64", or another message's name."""
    repeated: bool = False


def _declare(schema: Mapping[str, Mapping[str, Field]]) -> dict[str, Any]:
    """A message class for each entry of the schema."""
    file = FileDescriptorProto(name="zoo.proto", syntax="proto3")
    for name, fields in schema.items():
        message = file.message_type.add(name=name)
        for field_name, field in fields.items():
            label = "LABEL_REPEATED" if field.repeated else "LABEL_OPTIONAL"
            if field.kind in schema:
                kind = {"type": "TYPE_MESSAGE", "type_name": field.kind}
            else:
                kind = {"type": f"TYPE_{field.kind.upper()}"}
            message.field.append(
                FieldDescriptorProto(name=field_name, number=field.number, label=label, **kind)
            )
    return dict(message_factory.GetMessages([file]))


# On the wire, a map is a repeated message of a key and a value, and an enum is an int32.
CLASSES = _declare(
    {
        "Int64Value": {"value": Field(1, "int64")},
        "ModelSpec": {
            "name": Field(1, "string"),
            "version": Field(2, "Int64Value"),
            "signature_name": Field(3, "string"),
            "version_label": Field(4, "string"),
        },
        "Dim": {"size": Field(1, "int64")},
        "Shape": {"dim": Field(2, "Dim", repeated=True)},
        "Tensor": {
            "dtype": Field(1, "int32"),
            "tensor_shape": Field(2, "Shape"),
            "tensor_content": Field(4, "bytes"),
            "float_val": Field(5, "float", repeated=True),
            "double_val": Field(6, "double", repeated=True),
            "int_val": Field(7, "int32", repeated=True),
            "string_val": Field(8, "bytes", repeated=True),
            "int64_val": Field(10, "int64", repeated=True),
            "bool_val": Field(11, "bool", repeated=True),
        },
        "NamedTensor": {"key": Field(1, "string"), "value": Field(2, "Tensor")},
        "PredictRequest": {
            "model_spec": Field(1, "ModelSpec"),
            "inputs": Field(2, "NamedTensor", repeated=True),
        },
        "PredictResponse": {"outputs": Field(1, "NamedTensor", repeated=True)},
        "Status": {"error_message": Field(2, "string")},
        "VersionStatus": {
            "version": Field(1, "int64"),
            "state": Field(2, "int32"),
            "status": Field(3, "Status"),
        },
        "StatusRequest": {"model_spec": Field(1, "ModelSpec")},
        "StatusResponse": {"model_version_status": Field(1, "VersionStatus", repeated=True)},
        # The server's config files.
        "BatchingParameters": {
            "max_batch_size": Field(1, "Int64Value"),
            "max_enqueued_batches": Field(3, "Int64Value"),
            "num_batch_threads": Field(4, "Int64Value"),
        },
        "PrometheusConfig": {"enable": Field(1, "bool"), "path": Field(2, "string")},
        "MonitoringConfig": {"prometheus_config": Field(1, "PrometheusConfig")},
        "SSLConfig": {
            "server_key": Field(1, "bytes"),
            "server_cert": Field(2, "bytes"),
            "custom_ca": Field(3, "bytes"),
            "client_verify": Field(4, "bool"),
        },
    }
)
PredictRequest, PredictResponse = CLASSES["PredictRequest"], CLASSES["PredictResponse"]
StatusRequest, StatusResponse = CLASSES["StatusRequest"], CLASSES["StatusResponse"]

DT_STRING = 7
DTYPES = {
    1: ("float_val", "f"),
    2: ("double_val", "d"),
    3: ("int_val", "i"),
    DT_STRING: ("string_val", ""),
    9: ("int64_val", "q"),
    10: ("bool_val", "?"),
}
"""For each of TensorFlow's types: its repeated field, and its `struct` format in `tensor_content`."""
STATES = {10: "START", 20: "LOADING", 30: "AVAILABLE", 40: "UNLOADING", 50: "END"}
