"""Load a pre-trained BERT-style encoder, by its Hugging Face name or from a folder."""

import base64
import json
import re
import shutil
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from importlib.resources import files
from pathlib import Path
from typing import Any

import numpy as np
import numpy.typing as npt
from safetensors import SafetensorError, safe_open

from zoo.core.errors import ModelError
from zoo.core.reuse import reusable
from zoo.core.settings import Settings
from zoo.domain.language import base
from zoo.layers.pieces import SentencePieces, WordPieces
from zoo.layers.sentences import FrozenEncoder
from zoo.layers.transformer import Transformer
from zoo.pretrained.weight_files import FORMAT, write_arrays

SHIPPED = "zoo-commands-en"
"""The name of the encoder in the package."""

_WEIGHTS, _VOCABULARY, _SENTENCEPIECE = "model.safetensors", "vocab.txt", "sentencepiece.bpe.model"
_TOKENIZER = "tokenizer_config.json"
_FILES = ["config.json", _TOKENIZER, _WEIGHTS, _VOCABULARY, _SENTENCEPIECE]
_PIECES, _PIECE_SCALES = "embeddings.word_embeddings.weight", "embeddings.word_embeddings.scale"
_TABLES = {
    "pieces": _PIECES,
    "piece_scales": _PIECE_SCALES,
    "positions": "embeddings.position_embeddings.weight",
    "segments": "embeddings.token_type_embeddings.weight",
}
_CLAUSE_HEAD = ("clause_head.kernel", "clause_head.bias")

_Tensors = dict[str, Callable[[], npt.NDArray[Any]]]
"""Each reads its tensor when called."""


class Checkpoint:
    """An encoder's files. Only safetensors weights are read, since pickled ones can run code."""

    def __init__(self, name: str) -> None:
        folder = (
            Path(str(files("zoo.saved_models") / "encoder")) if name == SHIPPED else Path(name).expanduser()
        )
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
        if self.config.get("zoo_format", FORMAT) > FORMAT:
            raise ModelError(f"{name} has a newer format than this release reads. Upgrade nlu-zoo.")
        self.depth: int = self.config["num_hidden_layers"]
        self.taps: list[int] = self.config.get("zoo_taps", [self.depth // 2, self.depth])
        """The blocks whose states a model reads: the middle one and the last."""

    def tokenizer(self) -> WordPieces | SentencePieces:
        if not (self.folder / _VOCABULARY).exists():
            return SentencePieces(base64.b64encode((self.folder / _SENTENCEPIECE).read_bytes()).decode())
        vocabulary = (self.folder / _VOCABULARY).read_text("utf-8").removesuffix("\n").split("\n")
        return WordPieces(vocabulary, self._json(_TOKENIZER).get("do_lower_case", True))

    def transformer(
        self,
        taps: Sequence[int] = (-1,),
        depth: int | None = None,
        new_pieces: int = 0,
        blocks: Sequence[int] | None = None,
        **options: Any,
    ) -> Transformer:
        """These `blocks`, or the first `depth`. `new_pieces` random rows are added to the vocabulary."""
        config = self.config
        blocks = blocks or range(self.depth if depth is None else depth)
        transformer = Transformer(
            config["vocab_size"] + new_pieces,
            config["hidden_size"],
            len(blocks),
            config["num_attention_heads"],
            config["intermediate_size"],
            config["max_position_embeddings"],
            config["layer_norm_eps"],
            taps=list(taps),
            **options,
        )
        with self._tensors() as tensors:
            arrays = _piece_table(tensors, transformer)
            for part, variable in transformer.parts.items():
                if part not in arrays:
                    array = np.concatenate(
                        [tensors[name]() for name in _sources(part, blocks)], dtype="float32"
                    )
                    variable.assign(array.T if part.endswith("kernel") else array)
                else:
                    variable.assign(arrays[part])
        return transformer

    def clause_head(self) -> list[npt.NDArray[Any]] | None:
        """The kernel and bias that give moods and the openings of requests, if it was trained for them."""
        with self._tensors() as tensors:
            return [tensors[name]() for name in _CLAUSE_HEAD] if _CLAUSE_HEAD[0] in tensors else None

    @contextmanager
    def _tensors(self) -> Iterator[_Tensors]:
        try:
            with safe_open(self.folder / _WEIGHTS, "np") as file:
                yield {_standard_name(name): partial(file.get_tensor, name) for name in file.keys()}  # noqa: SIM118
        except (SafetensorError, KeyError) as error:
            raise ModelError(f"{self.folder / _WEIGHTS} is damaged ({error}). Download it again.") from error

    def _json(self, name: str) -> dict[str, Any]:
        path = self.folder / name
        return dict(json.loads(path.read_bytes())) if path.exists() else {}


def choose_encoder(settings: Settings, language: str) -> str:
    """The setting `encoder`, or for `auto` the one that suits the language."""
    automatic = settings["english_encoder" if base(language) == "en" else "multilingual_encoder"]
    return str(automatic if settings["encoder"] == "auto" else settings["encoder"])


@reusable(most=2)
def frozen_encoder(name: str) -> FrozenEncoder:
    checkpoint = Checkpoint(name)
    return FrozenEncoder(checkpoint.tokenizer(), checkpoint.transformer(checkpoint.taps, compact=True))


def write_encoder(
    folder: Path, source: Checkpoint, transformer: Transformer, clause_head: Sequence[npt.NDArray[Any]] | None
) -> None:
    """Write a compact transformer as a BERT checkpoint, with the vocabulary of the one that it came from."""
    tensors = dict(zip(_CLAUSE_HEAD, clause_head or (), strict=False))
    for part, variable in transformer.parts.items():
        names, array = _sources(part, range(transformer.depth)), variable.numpy()
        array = array if part.startswith("piece") else array.astype("float16")
        joined = array.T if part.endswith("kernel") else array
        tensors |= zip(names, map(np.ascontiguousarray, np.split(joined, len(names))), strict=True)
    own = {"num_hidden_layers": transformer.depth, "zoo_taps": transformer.taps, "zoo_format": FORMAT}
    config = {name: value for name, value in source.config.items() if not name.startswith("_")}
    for name in (_VOCABULARY, _SENTENCEPIECE, _TOKENIZER):
        if (source.folder / name).exists():
            shutil.copyfile(source.folder / name, folder / name)
    (folder / "config.json").write_text(json.dumps(config | own, indent=1), "utf-8")
    write_arrays(folder / _WEIGHTS, tensors, {})


def _piece_table(tensors: _Tensors, transformer: Transformer) -> dict[str, npt.NDArray[Any]]:
    """The parts that hold the pieces' vectors. A checkpoint and a transformer may each be compact or not."""
    table = tensors[_PIECES]()
    if _PIECE_SCALES in tensors:
        if transformer.compact:
            return {"pieces": table, "piece_scales": tensors[_PIECE_SCALES]()}
        table = table * tensors[_PIECE_SCALES]()
    if new_pieces := transformer.vocabulary_size - len(table):
        table = np.concatenate(
            [table, np.random.default_rng(0).normal(0, 0.02, (new_pieces, table.shape[1]))]
        )
    table = table.astype("float32", copy=False)
    if not transformer.compact:
        return {"pieces": table}
    scales = np.maximum(table.max(1), -table.min(1)).clip(1e-9)[:, None] / 127
    table /= scales
    return {"pieces": np.rint(table, out=table).astype("int8"), "piece_scales": scales}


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
            "or use the default in English, which needs no network."
        ) from error


def _standard_name(name: str) -> str:
    return name.removeprefix("bert.").replace(".gamma", ".weight").replace(".beta", ".bias")


def _sources(part: str, blocks: Sequence[int]) -> list[str]:
    """The checkpoint's tensors that are joined to make one of `Transformer.parts`."""
    if part in _TABLES:
        return [_TABLES[part]]
    tensor = "bias" if part.endswith("bias") else "weight"
    if not (match := re.match(r"([a-z]+)(\d+)", part)):
        return [f"embeddings.LayerNorm.{tensor}"]
    kind, block = match[1], blocks[int(match[2])]
    if kind == "qkv":
        return [f"encoder.layer.{block}.attention.self.{name}.{tensor}" for name in ("query", "key", "value")]
    module = {"mix": "attention.output", "expand": "intermediate", "shrink": "output"}[kind]
    return [f"encoder.layer.{block}.{module}.{'LayerNorm' if '_norm_' in part else 'dense'}.{tensor}"]
