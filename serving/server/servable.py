"""One loaded version, and the checks that TensorFlow Serving makes on a Predict request."""

import asyncio
import math
from collections.abc import Collection, Mapping
from concurrent.futures import Future
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np
import tensorflow as tf
from grpc import StatusCode
from tensorflow.core.framework.tensor_pb2 import TensorProto
from tensorflow.core.protobuf.meta_graph_pb2 import SignatureDef
from tensorflow_serving.apis.predict_pb2 import PredictRequest, PredictResponse

from zoo.core.errors import ModelError
from zoo.core.formats import DEFAULT
from zoo.core.warmup import read_warmup
from zoo.serving import tensors
from zoo.serving.pieces import Piece, Size, split
from zoo.serving.protocol import ServingError
from zoo.serving.server.batching import Batcher, Limits
from zoo.serving.server.parse_api import NOT_ZOO
from zoo.serving.server.settings import Settings
from zoo.serving.session import Session, Tensors, has_small_ops
from zoo.serving.signatures import Outputs
from zoo.serving.versions import MANIFEST, read_manifest

_CODES = {code.value[0]: code for code in StatusCode}


class Servable:
    def __init__(self, name: str, folder: Path, settings: Settings, limits: Limits) -> None:
        self.name, self.version, self.folder = name, int(folder.name), folder
        self._settings = settings
        # Only a zoo model is known to treat rows separately, and to pad with zeros.
        self.is_zoo = is_zoo = (folder / MANIFEST).exists()
        self._session = Session(folder, is_zoo and has_small_ops(read_manifest(folder)))
        self.signatures = self._session.signatures
        self._batched = is_zoo if settings.enable_batching is None else settings.enable_batching
        if not is_zoo:
            size = limits.max_batch_size if settings.batching_parameters_file else 1000
            limits = replace(limits, max_batch_size=size, max_request_rows=size)
        self._limits = limits
        self._batchers = {key: Batcher(partial(_run, self._session, key), limits) for key in self.signatures}
        if settings.enable_model_warmup:
            self._warm_up()

    def signature(self, name: str) -> SignatureDef:
        if (signature := self.signatures.get(name or DEFAULT)) is None:
            message = f'Serving signature key "{name or DEFAULT}" not found.'
            raise ServingError(message, StatusCode.FAILED_PRECONDITION)
        return signature

    def read_request(self, request: PredictRequest) -> tuple[str, Tensors]:
        """The signature and the inputs to `submit`."""
        name = request.model_spec.signature_name or DEFAULT
        signature = self.signature(name)
        inputs = self._inputs(request.inputs, signature)
        _check_filter(request.output_filter[:], signature.outputs)
        return name, inputs

    def write_response(self, request: PredictRequest, outputs: Tensors) -> PredictResponse:
        response = PredictResponse()
        spec, protos = response.model_spec, response.outputs
        spec.name, spec.version.value = self.name, self.version
        spec.signature_name = request.model_spec.signature_name or DEFAULT
        for key in request.output_filter or outputs:
            tensors.fill(protos[key], outputs[key])
        return response

    def submit(self, signature: str, inputs: Tensors) -> Future[Tensors]:
        """Every output. Filtering afterwards lets all requests share a batch and one optimised graph."""
        return self._batchers[signature or DEFAULT].submit(inputs, self._pieces(inputs), self._batched)

    async def predict(self, signature: str, inputs: Mapping[str, list[bytes]]) -> Outputs:
        """`submit`, on lists."""
        if not self.is_zoo:
            raise ServingError(NOT_ZOO, StatusCode.FAILED_PRECONDITION)
        self.signature(signature)
        arrays = {name: np.array(strings, object) for name, strings in inputs.items()}
        outputs = await asyncio.wrap_future(self.submit(signature, arrays))
        return {name: array.tolist() for name, array in outputs.items()}

    def close(self) -> None:
        """Nobody waits for a run that is still going, and closing the session interrupts it."""
        self._session.close()
        for batcher in self._batchers.values():
            batcher.close()

    def _pieces(self, inputs: Tensors) -> list[Piece]:
        """There are none if the inputs are to run whole."""
        shapes = {array.shape for array in inputs.values()}
        if self.is_zoo and (len(shapes) != 1 or len(min(shapes)) != 1):
            raise ServingError("Each input must be a list with one string for each text.")
        sizes = {shape[:1] for shape in shapes}
        if len(sizes) != 1 or () in sizes:
            if self._settings.enable_batching:
                raise ServingError("Batching Run() input tensors must have equal 0th-dimension size")
            return []
        if not (self.is_zoo or self._batched):
            return []
        [[rows]] = sizes
        self._check_rows(rows)
        if self.is_zoo:
            return split(
                {name: array.tolist() for name, array in inputs.items()}, self._limits.max_batch_size
            )
        return [Piece(slice(0, rows), Size(rows))] if rows else []

    def _check_rows(self, rows: int) -> None:
        if rows > (limit := self._limits.max_request_rows):
            raise ServingError(f"Task size {rows} is larger than maximum input batch size {limit}")

    def _inputs(self, given: Mapping[str, TensorProto], signature: SignatureDef) -> Tensors:
        expected = signature.inputs
        protos = {**signature.defaults, **given}
        if protos.keys() != set(expected):
            extra, missing = _names(protos.keys() - set(expected)), _names(set(expected) - protos.keys())
            raise ServingError(
                f"inputs do not match the signature. Sent extra: {extra}. Missing but required: {missing}."
            )
        inputs = {}
        for name, proto in protos.items():
            if proto.dtype != expected[name].dtype:
                raise ServingError(f'Expects input "{name}" to be {tf.as_dtype(expected[name].dtype).name}')
            if self.is_zoo:  # before a short message is expanded
                self._check_rows(
                    max(len(proto.string_val), math.prod(dim.size for dim in proto.tensor_shape.dim))
                )
            try:
                inputs[name] = tensors.to_array(proto, self._settings.max_request_bytes)
            except (ValueError, TypeError, OverflowError) as error:
                raise ServingError(f"tensor parsing error: {name}: {error}") from None
        return inputs

    def _warm_up(self) -> None:
        try:
            for request in read_warmup(self.folder):
                self.submit(*self.read_request(request)).result()
        except Exception as error:
            self.close()
            raise ModelError(f"{self.folder}: a warm-up request failed: {error}") from None


def _run(session: Session, signature: str, inputs: Tensors) -> Tensors:
    try:
        return session.run(signature, inputs)
    except tf.errors.OpError as error:
        raise ServingError(error.message, _CODES[error.error_code]) from None


def _check_filter(wanted: list[str], outputs: Collection[str]) -> None:
    for name in wanted:
        if name not in outputs:
            raise ServingError(
                f"output tensor alias not found in signature: {name} "
                f"Outputs expected to be in the set {_names(outputs)}."
            )
    if len(set(wanted)) < len(wanted):
        raise ServingError(f"duplicate output tensor alias: {max(set(wanted), key=wanted.count)}")


def _names(names: Collection[str]) -> str:
    return "{" + ",".join(sorted(names)) + "}"
