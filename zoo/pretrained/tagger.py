"""A pre-trained tagger: what the trained layers of `transformer_crf` start from, in one safetensors file."""

from dataclasses import dataclass
from hashlib import sha256
from importlib.resources import files
from pathlib import Path
from typing import ClassVar

from zoo.layers.sentences import FrozenEncoder
from zoo.pretrained.encoders import choose_encoder
from zoo.pretrained.weight_files import WeightFile


@dataclass(frozen=True)
class Tagger(WeightFile):
    """Its arrays are `LAYER/N`, for a layer's Nth weight, and `centre`: the source slots' mean name."""

    FILE: ClassVar = "tagger.safetensors"
    SHIPPED: ClassVar = Path(str(files("zoo.saved_models") / "tagger"))

    encoder: str
    """The `encoder_digest` of the encoder whose states it reads."""

    def encoder_name(self, folder: str, language: str) -> str:
        """The encoder that it was trained on. One that was trained together with it shares its folder."""
        return choose_encoder(self.settings, language) if "encoder" in self.settings else folder


def encoder_digest(encoder: FrozenEncoder) -> str:
    """It is the same for a hub name and a copy of its folder. Any further training changes the biases."""
    biases = (part for name, part in encoder.transformer.parts.items() if name.endswith("bias"))
    return sha256(b"".join(bias.numpy().tobytes() for bias in biases)).hexdigest()
