"""Load static word vectors: gensim's, from memory, a file or a download, or an encoder's piece embeddings."""

import re
from codecs import BOM_UTF8
from pathlib import Path
from typing import Any

import numpy as np
import numpy.typing as npt

from zoo.core.errors import ModelError
from zoo.core.settings import Settings, VectorsInMemory
from zoo.layers.vectors import PieceVectors, StaticVectors, WordVectors
from zoo.pretrained.encoders import Checkpoint
from zoo.pretrained.trunk import Trunk

Matrix = npt.NDArray[np.float32]

SCALE = 0.5
"""The root mean square of every table, so that one learning rate suits all sources."""

VECTOR_SETTINGS = {
    "vectors": "auto",
    "multilingual_vectors": "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
    "vector_limit": 100_000,
    "vector_width": 192,
}
"""The settings that `load_vectors` reads, with defaults for a model to take over."""

_GENSIM_DATA = re.compile(r"(glove|word2vec|fasttext|conceptnet)(-[a-z0-9]+)+")
_HUB_NAME = re.compile(r"\w[\w-]*/[\w-]+(\.\d+)*")
_FORMATS = "GloVe text, word2vec text or binary, or fastText .vec or .bin"


def load_vectors(settings: Settings, language: str) -> StaticVectors:
    """The vectors that a model's `VECTOR_SETTINGS` describe."""
    name = settings["vectors"]
    if name == "auto":
        shipped = Trunk.load()
        if shipped.suits(language):
            return shipped.vectors()
        name = settings["multilingual_vectors"]
    if isinstance(name, VectorsInMemory):
        return keyed_vectors(name.keyed, settings["vector_limit"], "The KeyedVectors")
    if name.startswith(VectorsInMemory.PREFIX):
        raise ModelError("These settings were made with a KeyedVectors object. Pass it again, as vectors=.")
    path = Path(name).expanduser()
    if path.is_file():
        return read_vectors(path, settings["vector_limit"])
    if path.is_dir() or _HUB_NAME.fullmatch(name):
        return encoder_vectors(_checkpoint(name), settings["vector_width"])
    if _GENSIM_DATA.fullmatch(name):
        return read_vectors(_download(name), settings["vector_limit"])
    raise ModelError(
        f'There are no word vectors at "{name}". Give a file ({_FORMATS}), a gensim-data name such as '
        "glove-wiki-gigaword-300, or an encoder's folder or hub name."
    )


def encoder_vectors(checkpoint: Checkpoint, width: int) -> PieceVectors:
    """An encoder's piece embeddings, reduced to their first `width` principal components."""
    table = _unit_rows(checkpoint.transformer(depth=0).parts["pieces"].numpy())
    table -= table.mean(0)
    axes = np.linalg.eigh(table.T @ table).eigenvectors[:, ::-1][:, :width]
    reduced = _scaled(_unit_rows(table @ axes))
    layer = PieceVectors(checkpoint.tokenizer(), *reduced.shape)
    reduced[layer.tokenizer.unknown] = 0
    layer.table.assign(reduced)
    return layer


def read_vectors(path: Path, limit: int) -> WordVectors:
    """A file's first `limit` words, which are its most frequent, and any subwords that they contain."""
    try:
        keyed = _read(path, limit)
    except Exception as error:  # a bad file fails anywhere inside gensim
        raise ModelError(
            f"Cannot read word vectors from {path}: {str(error)[:200]}. It must be {_FORMATS}."
        ) from error
    return keyed_vectors(keyed, limit, path)


def keyed_vectors(keyed: Any, limit: int, source: object) -> WordVectors:
    """The same, of a gensim `KeyedVectors`."""
    from gensim.models.fasttext import FastTextKeyedVectors

    words = [str(word) for word in keyed.index_to_key[:limit] if word is not None]  # a repeat leaves a None
    table = keyed.vectors[: len(words)]
    if not table.any() or not np.isfinite(table).all():
        raise ModelError(f"{source} holds no usable word vectors. It must be {_FORMATS}.")
    subwords = _subword_buckets(keyed, words) if isinstance(keyed, FastTextKeyedVectors) else {}
    spelled = keyed.vectors_ngrams[list(subwords.values())] if subwords else table[:0]
    layer = WordVectors(words, keyed.vector_size, list(subwords))
    layer.table.assign(_scaled(np.concatenate([np.zeros_like(table[:1]), table, spelled]), like=table))
    return layer


def _read(path: Path, limit: int) -> Any:
    """Never gensim's own `load`, which unpickles and so can run code."""
    from gensim import utils
    from gensim.models import KeyedVectors
    from gensim.models.fasttext import load_facebook_vectors

    name = str(path.resolve())
    with utils.open(name, "rb") as file:
        first, second = file.readline(100_000), file.readline(100_000)
    if first.startswith(b"\x80"):
        raise ValueError("it is a pickle, which could run code; write it with save_word2vec_format")
    header = re.fullmatch(rb"\d+ (\d+)\s*", first.removeprefix(BOM_UTF8))
    if not header and b"\0" in (first + second)[:8]:
        return load_facebook_vectors(name)
    binary = bool(header and not re.fullmatch(rb"\S+( [-+.\w]+){%d}\s*" % int(header[1]), second))
    return KeyedVectors.load_word2vec_format(
        name, binary=binary, no_header=not header, limit=limit, encoding="utf-8-sig", unicode_errors="replace"
    )


def _subword_buckets(keyed: Any, words: list[str]) -> dict[str, int]:
    from gensim.models.fasttext import compute_ngrams, ft_hash_bytes

    if not keyed.bucket or not keyed.max_n:
        return {}
    ngrams = {ngram for word in words for ngram in compute_ngrams(word, keyed.min_n, keyed.max_n)}
    return {ngram: ft_hash_bytes(ngram.encode(errors="replace")) % keyed.bucket for ngram in sorted(ngrams)}


def _checkpoint(name: str) -> Checkpoint:
    try:
        return Checkpoint(name)
    except ModelError as error:
        if Path(name).expanduser().is_dir() or not error.__cause__:
            raise
        raise ModelError(
            f'The vectors of "{name}" are not cached and could not be downloaded. Check the name and '
            "connect to huggingface.co once, or pass --set vectors=FILE or an encoder's folder."
        ) from error


def _download(name: str) -> Path:
    from gensim import downloader

    cached = Path(downloader.BASE_DIR, name, f"{name}.gz")
    try:
        # Without `return_path`, gensim would run a script that comes with the download.
        return cached if cached.is_file() else Path(downloader.load(name, return_path=True))
    except Exception as error:  # gensim raises a bare Exception for a bad checksum
        raise ModelError(
            f'The gensim-data vectors "{name}" are not cached and could not be downloaded ({error}). '
            "Check the name and the connection, or pass --set vectors=FILE."
        ) from error


def _unit_rows(table: Matrix) -> Matrix:
    return np.asarray(table / (np.linalg.norm(table, axis=1, keepdims=True) + 1e-9))


def _scaled(table: Matrix, like: Matrix | None = None) -> npt.NDArray[np.float16]:
    size = np.sqrt(np.mean(np.square(table if like is None else like)))
    return np.asarray(table * (SCALE / size), np.float16)
