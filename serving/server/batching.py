"""A bounded queue that merges waiting requests into one run.

It has no timer: a request that finds the model idle runs at once, and a batch is whatever arrived meanwhile.
Runs stay on a few threads of their own, because TensorFlow keeps its compiled kernels for each thread.
"""

import os
import threading
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from queue import Empty, SimpleQueue
from typing import Any

import numpy as np
from grpc import StatusCode
from numpy.typing import NDArray

from zoo.core.threads import map_in_threads
from zoo.serving.protocol import ServingError
from zoo.serving.session import Tensors

MAX_WAITING = 256
"""The most requests in one queue. Each holds a thread."""
_LONGEST_WAIT = 86_400


@dataclass(frozen=True)
class Limits:
    max_batch_size: int = 64
    max_enqueued_batches: int = 16
    num_batch_threads: int = os.cpu_count() or 1
    max_request_rows: int = 10_000


@dataclass(eq=False, slots=True)
class _Job:
    inputs: Tensors
    rows: int
    kind: object
    """Jobs of one kind can be merged. None merges with nothing."""
    reply: SimpleQueue[Tensors | ServingError] = field(default_factory=SimpleQueue)


_Bell = SimpleQueue[list[_Job] | None]


class Batcher:
    """The queue of one signature of one version."""

    def __init__(self, run: Callable[[Tensors], Tensors], limits: Limits) -> None:
        self._run, self._limits = run, limits
        self._lock = threading.Lock()
        self._queue: list[_Job] = []
        self._queued_rows = 0
        self._closed = False
        self._threads: list[threading.Thread] = []
        self._idle: list[_Bell] = []
        """The bell of each idle thread. The last to work is rung first, as its caches are warm."""

    def submit(self, inputs: Tensors, rows: int | None, timeout: float) -> Tensors:
        """Run the inputs, merged with others unless `rows` is None."""
        if rows is not None and rows > self._limits.max_request_rows:
            limit = self._limits.max_request_rows
            raise ServingError(f"Task size {rows} is larger than maximum input batch size {limit}")
        kind = [(name, inputs[name].shape[1:]) for name in sorted(inputs)] if rows else None
        job = _Job(inputs, rows or 1, kind)
        self._enqueue(job)
        try:
            reply = job.reply.get(timeout=min(max(timeout, 0), _LONGEST_WAIT))
        except Empty:
            with self._lock:
                self._take([job] if job in self._queue else [])
            raise ServingError("Deadline Exceeded", StatusCode.DEADLINE_EXCEEDED) from None
        if isinstance(reply, ServingError):
            raise reply
        return reply

    def close(self) -> None:
        """End the threads, once they have finished their runs."""
        with self._lock:
            self._closed = True
            for bell in self._idle:
                bell.put(None)
        for thread in self._threads:
            thread.join()

    def _enqueue(self, job: _Job) -> None:
        capacity = self._limits.max_enqueued_batches * self._limits.max_batch_size
        with self._lock:
            if self._idle:
                self._idle.pop().put([job])
            elif len(self._threads) < self._limits.num_batch_threads:
                self._threads.append(threading.Thread(target=self._work, args=[[job]], daemon=True))
                self._threads[-1].start()
            elif self._queued_rows < capacity and len(self._queue) < MAX_WAITING:
                self._queue.append(job)
                self._queued_rows += job.rows
            else:
                message = "The server is overloaded: this model's queue is full. Retry later."
                raise ServingError(message, StatusCode.UNAVAILABLE)

    def _work(self, batch: list[_Job] | None) -> None:
        bell: _Bell = SimpleQueue()
        while batch:
            replies = list(zip(batch, self._replies(batch), strict=True))
            with self._lock:  # idle before the replies go out, so that a caller's next request finds it so
                if (batch := self._next_batch()) or self._closed:
                    bell.put(batch)
                else:
                    self._idle.append(bell)
            for job, reply in replies:
                job.reply.put(reply)
            batch = bell.get()

    def _next_batch(self) -> list[_Job]:
        batch = self._queue[:1]
        room = self._limits.max_batch_size - sum(job.rows for job in batch)
        for job in self._queue[1:]:
            if job.kind and job.kind == batch[0].kind and job.rows <= room:
                batch.append(job)
                room -= job.rows
        return self._take(batch)

    def _take(self, jobs: list[_Job]) -> list[_Job]:
        for job in jobs:
            self._queue.remove(job)
            self._queued_rows -= job.rows
        return jobs

    def _replies(self, batch: list[_Job]) -> Sequence[Tensors | ServingError]:
        try:
            return self._run_batch(batch)
        except Exception as error:
            code = error.code if isinstance(error, ServingError) else StatusCode.INTERNAL
            return [ServingError(str(error), code) for _ in batch]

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
            pieces = map_in_threads(
                lambda at: self._run_rows(_slice(inputs, at, at + size), min(size, rows - at)),
                range(0, rows, size),
                self._limits.num_batch_threads,
            )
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
