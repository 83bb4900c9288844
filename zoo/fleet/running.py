"""Train the waiting domains of a fleet, and publish each as soon as it is done."""

import gc
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from functools import partial
from os import PathLike
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Any

from zoo.core.backend import import_tensorflow
from zoo.core.display import printable
from zoo.core.errors import ZooError
from zoo.core.progress import Progress
from zoo.core.reuse import reusing
from zoo.core.settings import StrPath, resolve
from zoo.domain.types import Domain
from zoo.evaluation.runs import Job
from zoo.fleet.cluster import Cluster, Files, pack, unpack
from zoo.fleet.plan import Entry, Order, Outcome, plan
from zoo.serving.publishing import publish
from zoo.training.fingerprints import fingerprint
from zoo.training.sameness import training_record

if TYPE_CHECKING:
    from zoo.models.shared.model import NluModel

Report = Callable[[Outcome], None]


def train_fleet(
    domains: Iterable[Domain | StrPath],
    model: str | None = None,
    *,
    out: StrPath | Callable[[str], Path],
    config: StrPath | None = None,
    seed: int = 0,
    ray: str | None = None,
    progress: bool = False,
    **settings: Any,
) -> list[Outcome]:
    """Train each domain into `out/NAME/N/`, as `zoo.train` would, and say what became of each.

    A domain is skipped if its newest version has the same data and settings. One that fails does not stop
    the rest: check each outcome's `status`.

    Args:
        out: A folder, or a function from a domain's name to the folder for its versions.
        ray: A Ray cluster's address, or "local" to start one.
    """
    if isinstance(domains, str | PathLike | Domain):
        raise TypeError("train_fleet takes a list of domains. For one domain, use train.")
    order = Order(*resolve(model, config, settings), seed)
    if not callable(out) and Path(out).is_file():
        raise ZooError(f"{out} is a file. Give a folder for the models.")
    with Progress(progress) as bar:
        bar.stage("Reading")
        entries = plan(domains, out if callable(out) else Path(out).joinpath, order)
        if waiting := [entry for entry in entries if entry.outcome.status == "waiting"]:
            bar.stage(f"Training {len(waiting)} of {len(entries)} domains")
            report = _reporter(bar, waiting)
            _on_cluster(waiting, order, report, ray) if ray else _here(waiting, order, report)
    return [entry.outcome for entry in entries]


def _reporter(bar: Progress, entries: Sequence[Entry]) -> Report:
    def report(outcome: Outcome) -> None:
        done = sum(entry.outcome.status != "waiting" for entry in entries)
        bar.update(done, len(entries))
        bar.note(f"{done}/{len(entries)} {printable(outcome.name)}: {outcome.status}")

    bar.update(0, len(entries))
    return report


@contextmanager
def _attempt(entry: Entry, report: Report) -> Iterator[None]:
    """Whatever goes wrong with one domain, the rest are trained."""
    try:
        yield
    except Exception as error:
        entry.outcome.fail(error)
    if entry.outcome.status != "waiting":
        report(entry.outcome)


def _publish(entry: Entry, write: Callable[[Path], None], start: float) -> None:
    with publish(entry.base) as draft:
        write(draft.folder)
    outcome = entry.outcome
    outcome.status, outcome.path, outcome.seconds = "trained", draft.path, time.monotonic() - start


def _here(entries: Sequence[Entry], order: Order, report: Report) -> None:
    """One domain is exported while the next trains."""
    import_tensorflow()
    from zoo.serving.saved_model import write
    from zoo.training.fitting import trained_model

    def export(entry: Entry, model: "NluModel", record: dict[str, Any], start: float) -> None:
        with _attempt(entry, report):
            _publish(entry, lambda folder: write(model, folder, **record), start)
        gc.collect()  # an export's graph holds the encoder's weights in cycles, which Python is slow to free

    exporting: Future[None] | None = None
    with reusing(), ThreadPoolExecutor(1) as exporter:
        for entry in entries:
            with _attempt(entry, report):
                start, domain = time.monotonic(), entry.load()
                mark, model = fingerprint(domain, *order), trained_model(domain, **order.job(domain).options)
                record = {"fingerprint": mark, **training_record(domain, order.settings)}
                if exporting:
                    exporting.result()
                exporting = exporter.submit(export, entry, model, record, start)


def _on_cluster(entries: Sequence[Entry], order: Order, report: Report, address: str) -> None:
    """Only this process writes to the repository, so a worker that dies leaves nothing in it."""

    def tasks() -> Iterator[tuple[tuple[Entry, float], Callable[[Job], Files], Job]]:
        for entry in entries:
            with _attempt(entry, report):
                domain = entry.load()
                # A worker's own settings name its copies of any files.
                record = {"settings": order.settings, "fingerprint": fingerprint(domain, *order)}
            if entry.outcome.status == "waiting":
                yield (entry, time.monotonic()), partial(_trained_files, record), order.job(domain)

    with Cluster(address) as cluster:
        for (entry, start), result in cluster.run(tasks()):
            with _attempt(entry, report):
                _publish(entry, partial(unpack, result()), start)


def _trained_files(record: dict[str, Any], job: Job) -> Files:
    from zoo.serving.saved_model import write
    from zoo.training.fitting import trained_model

    with TemporaryDirectory() as folder:
        model = trained_model(job.domain, **job.options)
        write(model, Path(folder), **record, **training_record(job.domain, model.settings))
        return pack(Path(folder))
