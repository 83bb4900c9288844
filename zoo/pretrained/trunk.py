"""A pre-trained trunk: the embeddings and bi-LSTMs of `multitask_bilstm`, in one safetensors file."""

from dataclasses import dataclass
from importlib.resources import files
from pathlib import Path
from typing import Any, ClassVar

from zoo.domain.language import base
from zoo.layers.vectors import PieceVectors, StaticVectors, WordVectors
from zoo.pretrained.weight_files import WeightFile

_VECTOR_LAYERS = {layer.__name__: layer for layer in (PieceVectors, WordVectors)}


@dataclass(frozen=True)
class Trunk(WeightFile):
    """Its arrays are `vectors`; `LAYER/N` for a layer's Nth weight; and `centroids`, one for each domain."""

    FILE: ClassVar = "trunk.safetensors"
    SHIPPED: ClassVar = Path(str(files("zoo.saved_models") / "trunk"))

    language: str
    vocabulary: list[str]
    """The words that have a learned embedding."""
    domains: dict[str, int]
    """Each source domain's number of utterances."""
    vector_layer: dict[str, Any]
    """The `kind` and `config` of the layer that reads `arrays["vectors"]`."""

    def suits(self, language: str) -> bool:
        return base(language) == base(self.language)

    def vectors(self) -> StaticVectors:
        layer: StaticVectors = _VECTOR_LAYERS[self.vector_layer["kind"]].from_config(
            self.vector_layer["config"]
        )
        layer.table.assign(self.arrays["vectors"])
        return layer
