"""Arrays and JSON in one safetensors file, which holds no code: what pre-training writes."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, ClassVar, Self, TypeAlias

import numpy.typing as npt
from safetensors import SafetensorError, safe_open
from safetensors.numpy import save

from zoo.core.errors import ModelError
from zoo.core.files import sync
from zoo.core.settings import StrPath

Arrays: TypeAlias = dict[str, npt.NDArray[Any]]

FORMAT = 1


@dataclass(frozen=True)
class WeightFile:
    """What fine-tuning starts from."""

    FILE: ClassVar[str]
    SHIPPED: ClassVar[Path]

    identity: str
    """A digest of the sources, settings and seed."""
    settings: dict[str, Any]
    """Those it was pre-trained with."""
    arrays: Arrays

    @classmethod
    def load(cls, folder: StrPath | None = None) -> Self:
        """The one that `zoo pretrain` wrote in a folder, or the shipped one."""
        path = Path(folder or cls.SHIPPED).expanduser() / cls.FILE
        if not path.is_file():
            raise ModelError(
                f"{path.parent} has no {cls.FILE}. "
                "Give a folder in which `zoo pretrain` has finished, for this same --model."
            )
        arrays, facts = read_arrays(path)
        try:
            return cls(**facts, arrays=arrays)
        except TypeError as error:
            raise ModelError(f"{path} is not a {path.stem}. Make one with `zoo pretrain`.") from error

    def save(self, folder: Path) -> None:
        facts = {name: fact for name, fact in vars(self).items() if name != "arrays"}
        write_arrays(
            folder / self.FILE, {name: array.astype("float16") for name, array in self.arrays.items()}, facts
        )

    def weights(self, layer: str) -> list[npt.NDArray[Any]]:
        names = sorted(name for name in self.arrays if name.startswith(f"{layer}/"))
        return [self.arrays[name].astype("float32") for name in names]


def layer_arrays(network: Any, layers: tuple[str, ...]) -> Arrays:
    """The trained weights of these layers, named as `WeightFile.weights` finds them."""
    return {
        f"{name}/{number}": weight.numpy()
        for name in layers
        for number, weight in enumerate(network.get_layer(name).trainable_weights)
    }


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
