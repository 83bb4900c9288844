"""Run training jobs as Ray tasks. Workers need nlu-zoo installed, but no disk in common with this machine."""

import gc
import logging
import os
import socket
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from functools import cache, partial
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Self, TypeVar
from unittest.mock import patch
from urllib.parse import urlsplit

from zoo.core.backend import import_tensorflow
from zoo.core.errors import ZooError
from zoo.core.reuse import Kept, reusing
from zoo.core.settings import resolve
from zoo.core.threads import choose_threads
from zoo.evaluation.runs import Job
from zoo.training.fingerprints import files_in, named_paths

K = TypeVar("K")
T = TypeVar("T")
Files = dict[str, bytes]
"""By relative path."""

_RETRIES = 3
_CONNECT_SECONDS = 10
_THIS_MACHINE = ("local", "localhost", "127.0.0.1")


class Cluster:
    """A connection to a Ray cluster, as a context manager. The address "local" starts one for the block.

    A task whose worker or node dies is run again elsewhere.
    """

    def __init__(self, address: str) -> None:
        try:
            import ray
        except ImportError:
            raise ZooError("Ray is not installed. In nlu-zoo's clone, run: pip install '.[ray]'") from None
        self._ray: Any = ray
        self._address, self._stack = address, ExitStack()
        self._shipped: dict[Path, Any] = {}

    def __enter__(self) -> Self:
        with ExitStack() as stack:
            if not self._ray.is_initialized():
                if self._address.rsplit(":", 1)[0] in _THIS_MACHINE:
                    stack.enter_context(loopback_only())
                stack.callback(self._ray.shutdown)
                self._connect()
            self._task = self._ray.remote(num_cpus=1, max_retries=_RETRIES)(_on_worker)
            self._stack = stack.pop_all()
        return self

    def __exit__(self, *_: object) -> None:
        self._shipped.clear()
        self._stack.close()

    def map(self, function: Callable[[Job], T], jobs: Iterable[Job]) -> Iterator[T]:
        """The results in order, for the `map` argument of `compare` and `cross_validate`."""
        early, wanted = {}, 0
        for number, result in self.run((number, function, job) for number, job in enumerate(jobs)):
            early[number] = result()
            while wanted in early:
                yield early.pop(wanted)
                wanted += 1

    def run(self, tasks: Iterable[tuple[K, Callable[[Job], T], Job]]) -> Iterator[tuple[K, Callable[[], T]]]:
        """As each task ends: its key, and a function that returns its result or raises its error."""
        tasks, running = iter(tasks), dict[Any, K]()
        while True:
            # One task more than fits keeps an autoscaler growing, and results never pile up.
            room = int(self._ray.cluster_resources().get("CPU", 0)) + 1 - len(running)
            running |= {
                self._submit(function, job): key for key, function, job in islice(tasks, max(room, 0))
            }
            if not running:
                return
            for ended in self._ray.wait(list(running), timeout=5)[0]:
                yield running.pop(ended), partial(self._result, ended)

    def _connect(self) -> None:
        options: dict[str, Any] = {"logging_level": logging.ERROR, "log_to_driver": False}
        if self._address == "local":  # with no count of TPUs, Ray may ask a cloud's metadata service
            options |= {"include_dashboard": False, "resources": {"TPU": 0}}
        try:
            if (head := urlsplit("//" + self._address.removeprefix("ray://"))).port:
                # Ray itself would retry a wrong address for many minutes.
                socket.create_connection((head.hostname, head.port), _CONNECT_SECONDS).close()
            self._ray.init(self._address, **options)
        except (OSError, ValueError, RuntimeError, self._ray.exceptions.RayError) as error:
            raise ZooError(
                f'Cannot use the Ray cluster "{self._address}" ({error}). Give the head\'s HOST:PORT from '
                'one of its nodes, ray://HOST:PORT from elsewhere, or "local".'
            ) from error

    def _submit(self, function: Callable[[Job], T], job: Job) -> Any:
        """The config is read here, and the files that settings name travel with the job."""
        given = dict(job.options)
        seed, _ = given.pop("seed", 0), given.pop("progress", None)
        model, settings = resolve(given.pop("model", None), given.pop("config", None), given)
        paths = named_paths(settings)
        for path in set(paths.values()) - self._shipped.keys():
            self._shipped[path] = self._ray.put(pack(path))
        files = {name: (self._shipped[path], path.name * path.is_file()) for name, path in paths.items()}
        return self._task.remote(
            function, job._replace(options={"model": model, "seed": seed, **settings}), files
        )

    def _result(self, reference: Any) -> Any:
        try:
            return self._ray.get(reference)
        except self._ray.exceptions.RayTaskError as error:
            raise error.cause from None
        except self._ray.exceptions.RayError as error:
            raise ZooError(
                f"Ray gave up on the task ({type(error).__name__}). Check the workers' memory and logs."
            ) from error


@contextmanager
def loopback_only() -> Iterator[None]:
    """Ray nodes started in this block listen on loopback, and contact nothing outside this machine.

    Left alone, Ray finds its own address by way of 8.8.8.8. Its API server asks the clouds' metadata
    services where it runs, even with the dashboard and usage reporting off; tasks do not need that server.
    """
    with (
        patch.dict(os.environ, RAY_USAGE_STATS_ENABLED="0", RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER="0"),
        patch("ray._private.ray_constants.ENABLE_RAY_CLUSTER", False),
        patch("ray._private.node.Node.start_api_server"),
    ):
        yield


def pack(path: Path) -> Files:
    """A file, or all the files in a folder."""
    root = path if path.is_dir() else path.parent
    return {file.relative_to(root).as_posix(): file.read_bytes() for file in files_in(path)}


def unpack(files: Files, folder: Path) -> None:
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)


def _on_worker(function: Callable[[Job], T], job: Job, files: Mapping[str, tuple[Any, str]]) -> T:
    choose_threads(job.options["model"])
    import_tensorflow()
    gc.collect()  # the last task's graphs
    copies = {name: str(Path(_copy_of(shipped).name, file)) for name, (shipped, file) in files.items()}
    with reusing(_kept_by_worker()):
        return function(job._replace(options={**job.options, **copies}))


@cache
def _kept_by_worker() -> Kept:
    return {}


@cache
def _copy_of(shipped: Any) -> TemporaryDirectory[str]:
    import ray

    folder = TemporaryDirectory(prefix="zoo-")
    unpack(ray.get(shipped), Path(folder.name))
    return folder
