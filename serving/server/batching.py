"""A bounded queue that merges waiting requests into one run.

It has no threads and no timer. A request that finds the model idle runs at once, on its own thread. The
others queue, and when a run ends the first of them runs for all that fit.
"""

import os
import threading
from collections import deque
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from grpc import StatusCode
from numpy.typing import NDArray

from zoo.serving.protocol import ServingError
from zoo.serving.session import Tensors

MAX_WAITING = 256
"""The most requests in one queue. Each holds a thread."""


@dataclass(frozen=True)
class Limits:
    max_batch_size: int = 64
    max_enqueued_batches: int = 16
    num_batch_threads: int = max(1, (os.cpu_count() or 1) // 2)
    max_request_rows: int = 10_000


@dataclass(eq=False, slots=True)
class _Job:
    inputs: Tensors
    rows: int
    kind: Hashable
    """Jobs of one kind can be merged. None merges with nothing."""
    turn: threading.Lock = field(default_factory=threading.Lock)
    result: Tensors | ServingError | None = None


class Batcher:
    """The queue of one signature of one version."""

    def __init__(self, run: Callable[[Tensors], Tensors], limits: Limits) -> None:
        self._run, self._limits = run, limits
        self._lock = threading.Lock()
        self._queue: deque[_Job] = deque()
        self._queued_rows = 0
        self._idle = limits.num_batch_threads

    def submit(self, inputs: Tensors, rows: int | None, timeout: float) -> Tensors:
        """Run the inputs, merged with others unless `rows` is None. Waits at most `timeout` for its turn."""
        if rows is not None and rows > self._limits.max_request_rows:
            limit = self._limits.max_request_rows
            raise ServingError(f"Task size {rows} is larger than maximum input batch size {limit}")
        kind = tuple(sorted((name, array.shape[1:]) for name, array in inputs.items())) if rows else None
        job = _Job(inputs, rows or 1, kind)
        if self._enqueue(job):
            self._wait(job, timeout)
        if job.result is None:
            self._lead(job)
        if not isinstance(job.result, dict):
            raise job.result or ServingError("The batch failed. See the server's log.", StatusCode.INTERNAL)
        return job.result

    def _enqueue(self, job: _Job) -> bool:
        """Queue the job, unless it can run now."""
        capacity = self._limits.max_enqueued_batches * self._limits.max_batch_size
        with self._lock:
            if self._idle:
                self._idle -= 1
                return False
            if self._queued_rows >= capacity or len(self._queue) >= MAX_WAITING:
                message = "The server is overloaded: this model's queue is full. Retry later."
                raise ServingError(message, StatusCode.UNAVAILABLE)
            job.turn.acquire()
            self._queue.append(job)
            self._queued_rows += job.rows
            return True

    def _wait(self, job: _Job, timeout: float) -> None:
        if job.turn.acquire(timeout=min(max(timeout, 0), threading.TIMEOUT_MAX)):
            return
        with self._lock:
            if job in self._queue:
                self._remove(job)
                raise ServingError("The request timed out in the queue.", StatusCode.DEADLINE_EXCEEDED)
        job.turn.acquire()  # it has just been taken

    def _remove(self, job: _Job) -> _Job:
        self._queue.remove(job)
        self._queued_rows -= job.rows
        return job

    def _lead(self, leader: _Job) -> None:
        batch = self._gather(leader)
        try:
            for job, result in zip(batch, self._run_batch(batch), strict=True):
                job.result = result
        except Exception as error:
            code = error.code if isinstance(error, ServingError) else StatusCode.INTERNAL
            for job in batch:
                job.result = ServingError(str(error), code)
        with self._lock:  # start the next run first, so that it overlaps these replies
            if self._queue:
                self._remove(self._queue[0]).turn.release()
            else:
                self._idle += 1
        for job in batch[1:]:
            job.turn.release()

    def _gather(self, leader: _Job) -> list[_Job]:
        batch, room = [leader], self._limits.max_batch_size - leader.rows
        with self._lock:
            for job in list(self._queue) if leader.kind else ():
                if job.kind == leader.kind and job.rows <= room:
                    batch.append(self._remove(job))
                    room -= job.rows
        return batch

    def _run_batch(self, batch: list[_Job]) -> list[Tensors]:
        first = batch[0]
        if first.kind is None:
            return [self._run(first.inputs)]
        if len(batch) == 1:
            return [self._run_rows(first.inputs, first.rows)]
        ends = np.cumsum([job.rows for job in batch]).tolist()
        merged = {name: np.concatenate([job.inputs[name] for job in batch]) for name in first.inputs}
        outputs = self._run_rows(merged, ends[-1])
        return [_slice(outputs, end - job.rows, end) for job, end in zip(batch, ends, strict=True)]

    def _run_rows(self, inputs: Tensors, rows: int) -> Tensors:
        size = self._limits.max_batch_size
        if rows > size:  # in pieces, which bounds the memory of a run
            starts = range(0, rows, size)
            pieces = [self._run_rows(_slice(inputs, at, at + size), min(size, rows - at)) for at in starts]
            return {name: _join([piece[name] for piece in pieces]) for name in pieces[0]}
        outputs = self._run(inputs)
        for name, array in outputs.items():
            if array.shape[:1] != (rows,):
                message = f'Batched output "{name}" has shape {list(array.shape)}, for a batch of {rows}'
                raise ServingError(message, StatusCode.FAILED_PRECONDITION)
        return outputs


def _slice(tensors: Tensors, start: int, end: int) -> Tensors:
    return {name: array[start:end] for name, array in tensors.items()}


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
