"""Load a pre-trained BERT-style encoder, by its Hugging Face name or from a folder."""

import base64
import json
import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
from safetensors import SafetensorError, safe_open

from zoo.core.errors import ModelError
from zoo.core.reuse import reusable
from zoo.layers.pieces import SentencePieces, WordPieces
from zoo.layers.sentences import FrozenEncoder
from zoo.layers.transformer import Transformer

_WEIGHTS, _VOCABULARY, _SENTENCEPIECE = "model.safetensors", "vocab.txt", "sentencepiece.bpe.model"
_FILES = ["config.json", "tokenizer_config.json", _WEIGHTS, _VOCABULARY, _SENTENCEPIECE]


class Checkpoint:
    """An encoder's files. Only safetensors weights are read, since pickled ones can run code."""

    def __init__(self, name: str) -> None:
        folder = Path(name).expanduser()
        self.folder = folder if folder.is_dir() else _download(name)
        if not _complete(self.folder):
            raise ModelError(
                f"{self.folder} is not an encoder. It needs config.json, {_WEIGHTS}, and {_VOCABULARY} "
                f"or {_SENTENCEPIECE}."
            )
        self.config = self._json("config.json")
        if (self.config.get("model_type"), self.config.get("hidden_act")) != ("bert", "gelu"):
            raise ModelError(
                f'{name} is not a BERT model. Choose one whose config.json has "model_type": "bert".'
            )
        self.depth: int = self.config["num_hidden_layers"]

    def tokenizer(self) -> WordPieces | SentencePieces:
        if not (self.folder / _VOCABULARY).exists():
            return SentencePieces(base64.b64encode((self.folder / _SENTENCEPIECE).read_bytes()).decode())
        vocabulary = (self.folder / _VOCABULARY).read_text("utf-8").removesuffix("\n").split("\n")
        return WordPieces(vocabulary, self._json("tokenizer_config.json").get("do_lower_case", True))

    def transformer(
        self, taps: Sequence[int] = (-1,), depth: int | None = None, new_pieces: int = 0, **options: Any
    ) -> Transformer:
        """The first `depth` blocks. `new_pieces` random rows are added to the end of the vocabulary."""
        config = self.config
        transformer = Transformer(
            config["vocab_size"] + new_pieces,
            config["hidden_size"],
            self.depth if depth is None else depth,
            config["num_attention_heads"],
            config["intermediate_size"],
            config["max_position_embeddings"],
            config["layer_norm_eps"],
            taps=list(taps),
            **options,
        )
        try:
            with safe_open(self.folder / _WEIGHTS, "np") as file:
                stored = {_standard_name(name): name for name in file.keys()}  # noqa: SIM118
                for part, variable in transformer.parts.items():
                    arrays = [
                        file.get_tensor(stored[name]).astype("float32", copy=False) for name in _sources(part)
                    ]
                    if part == "pieces" and new_pieces:
                        arrays.append(
                            np.random.default_rng(0).normal(0, 0.02, (new_pieces, transformer.width))
                        )
                    array = np.concatenate(arrays, dtype="float32")
                    variable.assign(array.T if part.endswith("kernel") else array)
        except (SafetensorError, KeyError) as error:
            raise ModelError(f"{self.folder / _WEIGHTS} is damaged ({error}). Download it again.") from error
        return transformer

    def _json(self, name: str) -> dict[str, Any]:
        path = self.folder / name
        return dict(json.loads(path.read_bytes())) if path.exists() else {}


@reusable(most=2)
def frozen_encoder(name: str) -> FrozenEncoder:
    """It gives the states of the middle block and the last."""
    checkpoint = Checkpoint(name)
    transformer = checkpoint.transformer(taps=[checkpoint.depth // 2, checkpoint.depth])
    return FrozenEncoder(checkpoint.tokenizer(), transformer)


def _complete(folder: Path) -> bool:
    names = {path.name for path in folder.iterdir()}
    return {"config.json", _WEIGHTS} <= names and bool({_VOCABULARY, _SENTENCEPIECE} & names)


def _download(name: str) -> Path:
    import huggingface_hub as hub

    try:
        cached = hub.try_to_load_from_cache(name, _WEIGHTS)
        if isinstance(cached, str) and _complete(Path(cached).parent):
            return Path(cached).parent
        return Path(hub.snapshot_download(name, allow_patterns=_FILES))
    except Exception as error:  # the hub's failures share no base class
        raise ModelError(
            f'The encoder "{name}" is not a folder, is not cached, and could not be downloaded '
            f"({type(error).__name__}). Check the name and connect to huggingface.co once; or copy the "
            "encoder's folder here and pass --set encoder=FOLDER (vectors=FOLDER for word vectors); "
            "or use --model multitask_bilstm, which needs no network."
        ) from error


def _standard_name(name: str) -> str:
    return name.removeprefix("bert.").replace(".gamma", ".weight").replace(".beta", ".bias")


def _sources(part: str) -> list[str]:
    """The checkpoint's tensors that are joined to make one of `Transformer.parts`."""
    tables = {"pieces": "word", "positions": "position", "segments": "token_type"}
    if part in tables:
        return [f"embeddings.{tables[part]}_embeddings.weight"]
    tensor = "bias" if part.endswith("bias") else "weight"
    if not (match := re.match(r"([a-z]+)(\d+)", part)):
        return [f"embeddings.LayerNorm.{tensor}"]
    kind, block = match.groups()
    if kind == "qkv":
        return [f"encoder.layer.{block}.attention.self.{name}.{tensor}" for name in ("query", "key", "value")]
    module = {"mix": "attention.output", "expand": "intermediate", "shrink": "output"}[kind]
    return [f"encoder.layer.{block}.{module}.{'LayerNorm' if '_norm_' in part else 'dense'}.{tensor}"]
