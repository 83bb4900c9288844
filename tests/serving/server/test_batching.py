import threading
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from grpc import StatusCode
from hypothesis import given, settings
from hypothesis import strategies as st

from zoo.serving import ServingError
from zoo.serving.pieces import IN_FLIGHT, Piece, Size, at_once, split
from zoo.serving.server.batching import Batcher, Limits


def pieces(rows, size):
    return [Piece(slice(at, min(at + size, rows)), Size(min(size, rows - at))) for at in range(0, rows, size)]


class Busy:
    """A model that doubles x, and whose first run lasts until `finish` is called."""

    def __init__(self, eventually, threads=1, **limits):
        self.runs, self._gate, self._futures = [], threading.Event(), []
        self._limits = Limits(num_batch_threads=threads, **limits)
        self.batcher = Batcher(self._run, self._limits)
        self.queue([0])
        eventually(lambda: self.runs)

    def _run(self, inputs):
        self.runs.append(inputs["x"].tolist())
        self._gate.wait(60)
        if (inputs["x"] < 0).any():
            raise ServingError("negative", StatusCode.OUT_OF_RANGE)
        return {"y": inputs["x"] * 2}

    def queue(self, x):
        self._futures.append(
            self.batcher.submit({"x": np.array(x)}, pieces(len(x), self._limits.max_batch_size))
        )
        return self._futures[-1]

    def finish(self):
        self._gate.set()
        for future in self._futures:
            if not future.cancelled():
                future.exception(60)
        self.batcher.close()


def test_requests_in_turn_share_one_thread_which_ends_on_closing():
    batcher = Batcher(lambda _: {"by": np.array([threading.current_thread()])}, Limits(num_batch_threads=4))
    [thread] = {batcher.submit({"x": np.zeros(1)}).result()["by"][0] for _ in range(20)}
    batcher.close()
    assert not thread.is_alive()


def test_waiting_requests_merge_if_they_fit_and_match(eventually):
    model = Busy(eventually, max_batch_size=4)
    requests = [[1, 2], [[3]], [4], [5, 6], [7]]
    futures = [model.queue(x) for x in requests]
    model.finish()
    assert model.runs[1:] == [[1, 2, 4, 7], [[3]], [5, 6]]
    assert [(future.result()["y"] / 2).tolist() for future in futures] == requests


def test_a_full_queue_refuses_and_a_cancelled_request_makes_room(eventually):
    model = Busy(eventually, max_batch_size=2, max_enqueued_batches=1)
    first, _ = model.queue([1]), model.queue([2])
    with pytest.raises(ServingError) as caught:
        model.queue([9])
    first.cancel()
    model.queue([3])
    model.finish()
    assert (caught.value.code, model.runs[1:]) == (StatusCode.UNAVAILABLE, [[2, 3]])


def test_a_large_request_takes_turns_with_small_ones(eventually):
    model = Busy(eventually, max_batch_size=2, max_enqueued_batches=2)
    large, _ = model.queue([1] * 6), model.queue([2])
    model.finish()
    assert model.runs[1:] == [[1, 1], [2], [1, 1], [1, 1]]
    assert large.result()["y"].tolist() == [2] * 6


def test_a_request_runs_few_pieces_at_once_and_none_once_it_is_cancelled(eventually):
    model = Busy(eventually, threads=16, max_batch_size=1)
    large = model.queue([1] * 100)
    eventually(lambda: len(model.runs) == 1 + IN_FLIGHT)
    large.cancel()
    model.queue([2])
    model.finish()
    assert model.runs[1:] == [[1]] * IN_FLIGHT + [[2]]


def test_one_wide_row_cannot_pad_a_reply_beyond_the_limit():
    batcher = Batcher(lambda inputs: {"y": np.zeros((len(inputs["n"]), inputs["n"].max()), "int8")}, Limits())
    with pytest.raises(ServingError, match="fewer rows"):
        batcher.submit({"n": np.array([2000] + [1] * 9999)}, pieces(10_000, 64)).result()
    batcher.close()


@given(
    st.lists(st.sampled_from([0, 2, 50, 999, 5000]), max_size=80), st.sampled_from([0, 100_000, 2_000_000])
)
def test_pieces_hold_every_row_once_and_bound_padding_and_context(lengths, context):
    found = split({"text": [b"x" * n for n in lengths], "values": [b"x" * context] * len(lengths)}, 64)
    parts = [lengths[piece.rows] for piece in found]
    assert [length for part in parts for length in part] == lengths
    for part in parts:
        assert 0 < len(part) <= 64 and len(part) * min(max(part), 1000) <= 2048
        assert len(part) == 1 or len(part) * context <= 2**20
    assert not found or (at_once(found) == 1) == (context > 2**20)


def test_an_error_reaches_its_batch_and_no_other(eventually):
    model = Busy(eventually, max_batch_size=2)
    futures = [model.queue([x]) for x in (1, -1, 2)]
    model.finish()
    assert [future.exception().code for future in futures[:2]] == [StatusCode.OUT_OF_RANGE] * 2
    assert futures[2].result()["y"] == [4]


@settings(derandomize=True, deadline=None, max_examples=30)
@given(st.lists(st.lists(st.integers(0, 5), min_size=1, max_size=9), max_size=12), st.integers(1, 3))
def test_each_caller_gets_its_own_rows_however_they_are_merged_or_split(requests, threads):
    def run(inputs):
        assert len(inputs["n"]) <= 4
        return {
            "words": np.where(np.arange(inputs["n"].max()) < inputs["n"][:, None], b"w", b"").astype(object)
        }

    batcher = Batcher(run, Limits(max_batch_size=4, max_enqueued_batches=99, num_batch_threads=threads))
    with ThreadPoolExecutor(6) as pool:
        replies = pool.map(
            lambda n: batcher.submit({"n": np.array(n)}, pieces(len(n), 4)).result()["words"], requests
        )
    batcher.close()
    assert [[len(b"".join(row)) for row in reply] for reply in replies] == requests
