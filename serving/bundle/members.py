"""Read the exports that go into a bundle, and group those whose graphs differ only in their constants."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import numpy.typing as npt
import tensorflow as tf
from tensorflow.core.framework.graph_pb2 import GraphDef
from tensorflow.core.framework.tensor_pb2 import TensorProto

from zoo.core.errors import ModelError
from zoo.core.formats import DEFAULT, WITH_CONTEXT
from zoo.models.shared.saved_model import CENTROIDS, READ, READ_ENDS, SHARED
from zoo.serving import ops
from zoo.serving.bundle.programs import Program, SavedGraph
from zoo.serving.versions import read_manifest

_LARGEST_SHAPE = 100  # bytes


@dataclass
class Group:
    """Domains that run the same programs."""

    heads: dict[str, Program]
    """By signature, from the encoder's outputs to the answers."""
    constants: list[dict[str, list[bytes]]] = field(default_factory=list)
    """Each domain's, for each head."""


class Member(NamedTuple):
    manifest: dict[str, Any]
    group: int
    place: int
    """Within the group."""
    centroids: npt.NDArray[np.float32]


class Members:
    """It holds one encoder however many exports are added."""

    encoder: Program
    encoder_constants: list[bytes]

    def __init__(self) -> None:
        self.domains: dict[str, Member] = {}
        self.groups: list[Group] = []
        self._values: dict[bytes, bytes] = {}

    def add(self, name: str, version: Path) -> None:
        manifest, saved = read_manifest(version), ops.read_graph(version)
        graph = SavedGraph(saved.graph_def, version)
        if CENTROIDS not in graph.nodes:
            kind = "a bundle" if "domains" in manifest else f"a {manifest['model']} model"
            raise ModelError(
                f"{name} cannot join a bundle: it is {kind}, and only transformer_crf models share an "
                "encoder. Train it with the default model, or export it without --bundle."
            )
        shared = {node.removeprefix(SHARED): f"{node}:0" for node in graph.nodes if node.startswith(SHARED)}
        # The encoder serves every domain, so it reads the words as typed.
        for node, source in {READ + key: key for key in shared}.items() | {(READ_ENDS, "ends")}:
            if node in graph.nodes:
                graph.nodes[node].input[0] = SHARED + source
        signatures = {key: saved.signature_def[key] for key in (DEFAULT, WITH_CONTEXT)}
        try:
            self._share_encoder(name, *graph.cut(_tensors(signatures[DEFAULT].inputs), shared))
            heads, constants = {}, {}
            for key, signature in signatures.items():
                inputs = _tensors(signature.inputs) | shared
                heads[key], values = graph.cut(inputs, _tensors(signature.outputs))
                constants[key] = [self._values.setdefault(value, value) for value in values]
        except (tf.errors.OpError, ValueError, IndexError) as error:
            raise ModelError(f"{version} is damaged ({error}). Copy or train the model again.") from error
        number = next((n for n, group in enumerate(self.groups) if group.heads == heads), len(self.groups))
        if number == len(self.groups):
            self.groups.append(Group(heads))
        centroids = tf.make_ndarray(TensorProto.FromString(graph.value(CENTROIDS)))
        self.domains[name] = Member(manifest, number, len(self.groups[number].constants), centroids)
        self.groups[number].constants.append(constants)

    def _share_encoder(self, name: str, encoder: Program, constants: list[bytes]) -> None:
        if not self.domains:
            self.encoder, self.encoder_constants = encoder, constants
        elif _substance(encoder, constants) != _substance(self.encoder, self.encoder_constants):
            raise ModelError(
                f"{name} and {next(iter(self.domains))} cannot share a bundle: their encoders differ. "
                "English has its own by default. Make a bundle for each encoder, or train all the domains "
                "with the same release and the same --set encoder=NAME."
            )


def _substance(encoder: Program, constants: list[bytes]) -> set[bytes]:
    """An encoder's weights and vocabulary, without its ops, which releases arrange in different ways."""
    nodes = GraphDef.FromString(encoder.structure).node
    vocabularies = {node.attr["model"].s for node in nodes if node.op == "SentencepieceOp"}
    return vocabularies | {constant for constant in constants if len(constant) > _LARGEST_SHAPE}


def _tensors(infos: Any) -> dict[str, str]:
    return {name: infos[name].name for name in sorted(infos)}
