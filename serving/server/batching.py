"""A bounded queue that merges small requests into one run, and runs large ones in pieces.

It has no timer: a request that finds the model idle runs at once, and a batch is whatever arrived meanwhile.
Requests take turns piece by piece, so a large one holds nobody up and a cancelled one soon stops.
Runs stay on a few threads of their own, because TensorFlow keeps its compiled kernels for each thread.
"""

import math
import os
import threading
from collections import deque
from collections.abc import Callable, Sequence
from concurrent.futures import Future, InvalidStateError
from contextlib import suppress
from dataclasses import dataclass, field
from queue import SimpleQueue
from typing import Any, NamedTuple

import numpy as np
from grpc import StatusCode
from numpy.typing import NDArray

from zoo.serving.pieces import Piece, Size, at_once
from zoo.serving.protocol import ServingError
from zoo.serving.server.limits import MAX_OUTPUT_VALUES, MAX_ROWS, MAX_WAITING
from zoo.serving.session import Tensors


@dataclass(frozen=True)
class Limits:
    max_batch_size: int = 64
    max_enqueued_batches: int = 16
    num_batch_threads: int = os.cpu_count() or 1
    max_request_rows: int = MAX_ROWS


@dataclass(eq=False, slots=True)
class _Job:
    inputs: Tensors
    waiting: deque[Piece | None]
    """None stands for the whole of inputs that have no rows."""
    kind: object
    """Jobs of one kind can be merged. None merges with nothing."""
    rows: int
    free_runs: int
    """How many more of its pieces may run now."""
    outputs: dict[int, Tensors] = field(default_factory=dict)
    """By the piece's first row."""
    widths: dict[str, int] = field(default_factory=dict)
    unanswered: int = 0
    future: Future[Tensors] = field(default_factory=Future)


class _Part(NamedTuple):
    job: _Job
    piece: Piece | None


_Bell = SimpleQueue[list[_Part]]


class Batcher:
    """The queue of one signature of one version."""

    def __init__(self, run: Callable[[Tensors], Tensors], limits: Limits) -> None:
        self._run, self._limits = run, limits
        self._lock = threading.Lock()
        self._queue: list[_Job] = []
        self._threads: dict[_Bell, threading.Thread] = {}
        self._idle: list[_Bell] = []
        """The bell of each idle thread. The last to work is rung first, as its caches are warm."""

    def submit(self, inputs: Tensors, pieces: Sequence[Piece] = (), merge: bool = True) -> Future[Tensors]:
        """Run the inputs piece by piece, or whole if there are no pieces. Cancelling drops what is left."""
        kind = [(name, inputs[name].shape[1:]) for name in sorted(inputs)] if pieces and merge else None
        rows = pieces[-1].rows.stop if pieces else 1
        waiting: deque[Piece | None] = deque(pieces) if pieces else deque([None])
        job = _Job(inputs, waiting, kind, rows, at_once(pieces), unanswered=len(waiting))
        with self._lock:
            if not self._has_free_thread() and self._is_full():
                message = "The server is overloaded: this model's queue is full. Retry later."
                raise ServingError(message, StatusCode.UNAVAILABLE)
            self._queue.append(job)
            self._dispatch()
        return job.future

    def close(self) -> None:
        """End the threads, once they have finished their runs."""
        with self._lock:
            self._queue.clear()
        for bell, thread in self._threads.items():
            bell.put([])
            thread.join()

    def _has_free_thread(self) -> bool:
        return bool(self._idle) or len(self._threads) < self._limits.num_batch_threads

    def _is_full(self) -> bool:
        self._queue = [job for job in self._queue if not job.future.done()]
        size = self._limits.max_batch_size
        rows = sum(min(job.rows, size) for job in self._queue)
        return rows >= self._limits.max_enqueued_batches * size or len(self._queue) >= MAX_WAITING

    def _dispatch(self) -> None:
        while self._queue and self._has_free_thread() and (batch := self._next_batch()):
            if not self._idle:
                bell: _Bell = SimpleQueue()
                self._threads[bell] = threading.Thread(target=self._work, args=[bell], daemon=True)
                self._threads[bell].start()
                self._idle.append(bell)
            self._idle.pop().put(batch)

    def _next_batch(self) -> list[_Part]:
        batch: list[_Part] = []
        size, passed_over = Size(), []
        for job in self._queue:
            if job.future.done():
                continue
            piece = job.waiting[0]
            larger = size.plus(piece.size) if piece else size
            fits = not batch or (
                job.kind and job.kind == batch[0].job.kind and larger.fits(self._limits.max_batch_size)
            )
            if fits and job.free_runs:
                batch.append(_Part(job, job.waiting.popleft()))
                job.free_runs -= 1
                size = larger
            else:
                passed_over.append(job)
        self._queue = passed_over + [job for job, _ in batch if job.waiting]
        return batch

    def _work(self, bell: _Bell) -> None:
        while batch := bell.get():
            outcomes = self._outcomes(batch)
            with self._lock:  # idle before the replies go out, so that a caller's next request finds it so
                replies = [self._record(part, outcome) for part, outcome in zip(batch, outcomes, strict=True)]
                self._idle.append(bell)
                self._dispatch()
            for (job, _), reply in zip(batch, replies, strict=True):
                _reply(job, reply)
            del batch, outcomes, replies, job, reply  # an idle thread must not hold a request's memory

    def _outcomes(self, batch: list[_Part]) -> Sequence[Tensors | ServingError]:
        try:
            return self._run_batch(batch)
        except Exception as error:
            code = error.code if isinstance(error, ServingError) else StatusCode.INTERNAL
            return [ServingError(str(error), code) for _ in batch]

    def _run_batch(self, batch: list[_Part]) -> list[Tensors]:
        parts = [(_slice(job.inputs, piece.rows), piece.size.rows) for job, piece in batch if piece]
        if not parts:
            return [self._run(batch[0].job.inputs)]
        inputs, rows = parts[0]
        if parts[1:]:
            inputs = {name: np.concatenate([part[name] for part, _ in parts]) for name in inputs}
            rows = sum(count for _, count in parts)
        outputs = self._run(inputs)
        for name, array in outputs.items():
            if array.shape[:1] != (rows,):
                message = f'Batched output "{name}" has shape {list(array.shape)}, for a batch of {rows}'
                raise ServingError(message, StatusCode.FAILED_PRECONDITION)
        if not parts[1:]:
            return [outputs]
        ends = np.cumsum([count for _, count in parts]).tolist()
        return [_slice(outputs, slice(end - count, end)) for (_, count), end in zip(parts, ends, strict=True)]

    def _record(self, part: _Part, outcome: Tensors | ServingError) -> list[Tensors] | ServingError | None:
        """The job's reply, if this piece settles it."""
        job, piece = part
        job.free_runs += 1
        job.unanswered -= 1
        if isinstance(outcome, ServingError):
            return outcome
        job.outputs[piece.rows.start if piece else 0] = outcome
        if piece and piece.size.rows < job.rows:  # one wide row will widen all the others
            for name, array in outcome.items():
                job.widths[name] = max(job.widths.get(name, 0), math.prod(array.shape[1:]))
            if job.rows * sum(job.widths.values()) > MAX_OUTPUT_VALUES:
                message = f"The padded reply would hold over {MAX_OUTPUT_VALUES} values. Send fewer rows."
                return ServingError(message)
        return None if job.unanswered else [job.outputs[start] for start in sorted(job.outputs)]


def _reply(job: _Job, reply: list[Tensors] | ServingError | None) -> None:
    with suppress(InvalidStateError):  # the caller has left, or another piece has failed
        if isinstance(reply, ServingError):
            job.future.set_exception(reply)
        elif reply and not reply[1:]:
            job.future.set_result(reply[0])
        elif reply:
            job.future.set_result({name: _join([piece[name] for piece in reply]) for name in reply[0]})


def _slice(tensors: Tensors, rows: slice) -> Tensors:
    return {name: array[rows] for name, array in tensors.items()}


def _join(pieces: list[NDArray[Any]]) -> NDArray[Any]:
    """Concatenate, padding the later axes as a zoo model does: with zeros or empty strings."""
    widths = np.max([piece.shape for piece in pieces], axis=0)[1:]
    dtype = pieces[0].dtype
    joined = np.full((sum(map(len, pieces)), *widths), b"" if dtype.kind == "O" else 0, dtype)
    start = 0
    for piece in pieces:
        joined[slice(start, start + len(piece)), *map(slice, piece.shape[1:])] = piece
        start += len(piece)
    return joined
