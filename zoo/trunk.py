"""A pre-trained trunk: the embeddings and bi-LSTMs of `multitask_bilstm`, in one safetensors file."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from importlib.resources import files
from pathlib import Path
from typing import Any, TypeAlias

import numpy.typing as npt
from safetensors import SafetensorError, safe_open
from safetensors.numpy import save

from zoo.errors import ModelError
from zoo.layers.vectors import PieceVectors, StaticVectors, WordVectors
from zoo.serving.versions import sync
from zoo.settings import StrPath

Arrays: TypeAlias = dict[str, npt.NDArray[Any]]

FILE = "trunk.safetensors"
FORMAT = 1
SHIPPED = Path(str(files("zoo.saved_models") / "trunk"))
_VECTOR_LAYERS = {layer.__name__: layer for layer in (PieceVectors, WordVectors)}


@dataclass(frozen=True)
class Trunk:
    """What fine-tuning starts from."""

    identity: str
    """A digest of the sources, settings and seed."""
    language: str
    settings: dict[str, Any]
    """Those it was pre-trained with."""
    vocabulary: list[str]
    """The words that have a learned embedding."""
    domains: dict[str, int]
    """Each source domain's number of utterances."""
    vector_layer: dict[str, Any]
    """The `kind` and `config` of the layer that reads `arrays["vectors"]`."""
    arrays: Arrays
    """`vectors`; `LAYER/N` for a layer's Nth weight; and `centroids`, a row for each domain."""

    @classmethod
    def load(cls, folder: StrPath | None = None) -> "Trunk":
        """The trunk that `zoo pretrain` wrote in a folder, or the shipped one."""
        path = Path(folder or SHIPPED).expanduser() / FILE
        if not path.is_file():
            raise ModelError(
                f"{path.parent} has no {FILE}. Give a folder in which `zoo pretrain` has finished."
            )
        arrays, facts = read_arrays(path)
        try:
            return cls(**facts, arrays=arrays)
        except TypeError as error:
            raise ModelError(f"{path} is not a trunk. Make one with `zoo pretrain`.") from error

    def save(self, folder: Path) -> None:
        facts = {name: fact for name, fact in vars(self).items() if name != "arrays"}
        write_arrays(folder / FILE, self.arrays, facts)

    def suits(self, language: str) -> bool:
        return language.partition("-")[0] == self.language.partition("-")[0]

    def vectors(self) -> StaticVectors:
        layer: StaticVectors = _VECTOR_LAYERS[self.vector_layer["kind"]].from_config(
            self.vector_layer["config"]
        )
        layer.table.assign(self.arrays["vectors"])
        return layer

    def weights(self, layer: str) -> list[npt.NDArray[Any]]:
        names = sorted(name for name in self.arrays if name.startswith(f"{layer}/"))
        return [self.arrays[name].astype("float32") for name in names]


def write_arrays(path: Path, arrays: Arrays, facts: Mapping[str, Any]) -> None:
    """Replace the file in one step, so that a killed run leaves the old one."""
    draft = path.with_name(f".{path.name}.draft")
    try:
        draft.write_bytes(save(arrays, {"zoo": json.dumps({"format": FORMAT, **facts})}))
        sync(draft)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def read_arrays(path: Path) -> tuple[Arrays, dict[str, Any]]:
    try:
        with safe_open(path, "np") as file:
            facts = json.loads(file.metadata()["zoo"])
            if (version := facts.pop("format")) > FORMAT:
                raise ModelError(
                    f"{path} has format {version}, and this release reads up to {FORMAT}. Upgrade nlu-zoo."
                )
            return {name: file.get_tensor(name) for name in file.keys()}, facts  # noqa: SIM118
    except (SafetensorError, KeyError, TypeError, ValueError) as error:
        raise ModelError(
            f"{path} is damaged ({error}). Copy it again, or delete it and pre-train."
        ) from error
