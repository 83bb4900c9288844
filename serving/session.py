"""Run any SavedModel the way TensorFlow Serving does: in a TF1-style session."""

import ctypes
import os
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from threading import Lock
from typing import Any, Self

import numpy as np
import tensorflow as tf
import tensorflow_text  # noqa: F401  (registers its ops)
from numpy.typing import ArrayLike, NDArray
from tensorflow.core.protobuf import config_pb2
from tensorflow.core.protobuf.meta_graph_pb2 import AssetFileDef, MetaGraphDef, SignatureDef

from zoo.core.catalog import find_card, shipped_models
from zoo.core.errors import ModelError
from zoo.serving import ops
from zoo.serving.session_internals import import_graph, make_callable

Tensors = dict[str, NDArray[Any]]
_Runner = Callable[[Mapping[str, ArrayLike]], Tensors]


# Without this, all sessions share the threads of the first. TensorFlow reads it once, on first use.
os.environ.setdefault("TF_OVERRIDE_GLOBAL_THREADPOOL", "1")


def session_config(one_thread: bool) -> config_pb2.ConfigProto:
    """The settings of every session."""
    return config_pb2.ConfigProto(
        # This executor spends less on each op. It cannot run TF1's loops, which no zoo model has.
        experimental={"executor_type": "SINGLE_THREADED_EXECUTOR" if one_thread else ""},
        # Grappler takes longer than the rest of a load, and makes a graph of small ops no quicker.
        graph_options={"rewrite_options": {"disable_meta_optimizer": one_thread}},
        device_count={"GPU": 0},
        allow_soft_placement=True,
        inter_op_parallelism_threads=-1,  # run ops on the caller's thread: a hand-over costs more than most
        intra_op_parallelism_threads=int(one_thread),
    )


def has_small_ops(manifest: Mapping[str, Any]) -> bool:
    """Whether a zoo model is quicker with `one_thread`."""
    if "small_ops" not in manifest and manifest["model"] in shipped_models():  # up to release 0.2.0
        return find_card(manifest["model"]).small_ops
    return bool(manifest.get("small_ops", True))


def return_free_memory() -> None:
    """Optimising a graph copies its constants many times, and glibc keeps the freed pages unless asked."""
    if trim := getattr(ctypes.CDLL(None), "malloc_trim", None):
        trim(0)


class Session:
    """A loaded SavedModel. `run` may be called from many threads.

    With `one_thread` a run keeps to its caller's thread, so use the other cores by running several at once.
    """

    signatures: dict[str, SignatureDef]
    session: tf.compat.v1.Session

    def __init__(self, folder: str | Path, one_thread: bool = False) -> None:
        folder = Path(folder)
        saved = ops.read_graph(folder)
        steps = _loading_steps(saved, folder)
        _refuse_unsafe(saved, steps, folder)
        try:
            self._open(import_graph(saved.graph_def), saved.signature_def, one_thread)
            for target, feeds in steps:
                options = config_pb2.CallableOptions(feed=feeds, target=[target.partition(":")[0]])
                make_callable(self.session, options)(*map(_string, feeds.values()))
        except (tf.errors.OpError, ValueError) as error:
            cause = getattr(error, "message", str(error)).strip()
            raise ModelError(f"{folder} cannot be loaded: {cause}\nCopy or train the model again.") from error

    @classmethod
    def from_graph(
        cls, graph: tf.Graph, signatures: Mapping[str, SignatureDef], one_thread: bool = False
    ) -> Self:
        """A session on a graph in memory. The caller runs any initialisers, through `.session`."""
        self = cls.__new__(cls)
        self._open(graph, signatures, one_thread)
        return self

    def run(
        self, signature: str, inputs: Mapping[str, ArrayLike], outputs: Iterable[str] | None = None
    ) -> Tensors:
        """The named outputs, or all of them. Strings go in and come out as `bytes`."""
        key = (signature, frozenset(inputs), None if outputs is None else frozenset(outputs))
        if key not in self._runners:
            with self._preparing:  # it takes seconds, and several copies of the weights
                self._runners[key] = self._runners.get(key) or self._runner(*key)
        return self._runners[key](inputs)

    def close(self) -> None:
        self._runners.clear()
        self.session.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _open(self, graph: tf.Graph, signatures: Mapping[str, SignatureDef], one_thread: bool) -> None:
        # Copies, because a part of a message keeps all of it in memory, the weights included.
        self.signatures = {
            name: SignatureDef.FromString(signatures[name].SerializeToString()) for name in signatures
        }
        self.session = tf.compat.v1.Session(graph=graph, config=session_config(one_thread))
        self._runners: dict[object, _Runner] = {}
        self._preparing = Lock()

    def _runner(self, name: str, inputs: frozenset[str], outputs: frozenset[str] | None) -> _Runner:
        signature = self.signatures[name]
        feeds = {key: signature.inputs[key] for key in sorted(inputs)}
        dtypes = {key: tf.as_dtype(info.dtype).as_numpy_dtype for key, info in feeds.items()}
        wanted = {key: signature.outputs[key].name for key in sorted(outputs or signature.outputs)}
        fetches = sorted(set(wanted.values()))
        places = {key: fetches.index(tensor) for key, tensor in wanted.items()}
        # A scalar string comes back as plain bytes, which NumPy would cut at a final zero byte.
        kinds = {key: object if signature.outputs[key].dtype == tf.string else None for key in wanted}
        options = config_pb2.CallableOptions(feed=[info.name for info in feeds.values()], fetch=fetches)
        call = make_callable(self.session, options)
        return_free_memory()

        def run(given: Mapping[str, ArrayLike]) -> Tensors:
            results = call(*[np.asarray(given[key], dtype) for key, dtype in dtypes.items()])
            return {key: np.asarray(results[place], kinds[key]) for key, place in places.items()}

        return run


def _loading_steps(saved: MetaGraphDef, folder: Path) -> list[tuple[str, dict[str, Path]]]:
    """The ops that restore variables and fill tables, each with the paths to feed it."""
    assets = {asset.tensor_info.name: _asset_path(asset, folder) for asset in _assets(saved)}
    steps = []
    restore = saved.saver_def.restore_op_name
    if restore and (folder / "variables/variables.index").exists():
        checkpoint = {saved.saver_def.filename_tensor_name: folder / "variables/variables"}
        steps.append((restore, assets | checkpoint))
    elif restore and any(node.op in ("VarHandleOp", "VariableV2") for node in saved.graph_def.node):
        raise ModelError(f"{folder} has lost its variables folder. Copy or export the model again.")
    initialisers = [
        *(info.name for info in saved.signature_def.get(ops.INIT_SIGNATURE, SignatureDef()).outputs.values()),
        *saved.collection_def["saved_model_main_op"].node_list.value,
        *saved.collection_def["legacy_init_op"].node_list.value,
    ]
    return steps + [(target, assets) for target in initialisers[:1]]


def _assets(saved: MetaGraphDef) -> Iterable[AssetFileDef]:
    packed = saved.collection_def["saved_model_assets"].any_list.value
    return saved.asset_file_def or [AssetFileDef.FromString(asset.value) for asset in packed]


def _asset_path(asset: AssetFileDef, folder: Path) -> Path:
    name = Path(asset.filename)
    if name.is_absolute() or ".." in name.parts:
        raise ModelError(f"{folder} was not loaded: it names a file outside itself, {name}.")
    return folder / "assets" / name


def _refuse_unsafe(saved: MetaGraphDef, steps: list[tuple[str, dict[str, Path]]], folder: Path) -> None:
    served = [signature for name, signature in saved.signature_def.items() if name != ops.INIT_SIGNATURE]
    outputs = [info.name for signature in served for info in signature.outputs.values()]
    if unsafe := ops.unsafe_ops(saved.graph_def, outputs, [target for target, _ in steps]):
        raise ModelError(
            f"{folder} was not loaded: it would run Python or touch files. "
            f"Export it without {', '.join(sorted(unsafe))}."
        )


def _string(path: Path) -> NDArray[np.object_]:
    return np.array(bytes(path), object)
