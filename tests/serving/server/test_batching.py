import threading
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from grpc import StatusCode
from hypothesis import given, settings
from hypothesis import strategies as st

from zoo.serving import ServingError
from zoo.serving.server.batching import Batcher, Limits


class Busy:
    """A model that doubles x, and whose first run lasts until `finish` is called."""

    def __init__(self, eventually, **limits):
        self.runs, self._gate, self._eventually = [], threading.Event(), eventually
        self._pool = ThreadPoolExecutor(16)
        self.batcher = Batcher(self._run, Limits(num_batch_threads=1, **limits))
        self._pool.submit(self.batcher.submit, {"x": np.zeros(1)}, 1, 60)
        eventually(lambda: self.runs)

    def _run(self, inputs):
        self.runs.append(inputs["x"].tolist())
        self._gate.wait(60)
        if (inputs["x"] < 0).any():
            raise ServingError("negative", StatusCode.OUT_OF_RANGE)
        return {"y": inputs["x"] * 2}

    def queue(self, x):
        before = len(self.batcher._queue)
        future = self._pool.submit(self.batcher.submit, {"x": np.array(x)}, len(x), 60)
        self._eventually(lambda: len(self.batcher._queue) > before)
        return future

    def finish(self):
        self._gate.set()
        self._pool.shutdown()
        self.batcher.close()


def test_requests_in_turn_share_one_thread_which_ends_on_closing():
    batcher = Batcher(lambda _: {"by": np.array([threading.current_thread()])}, Limits(num_batch_threads=4))
    [thread] = {batcher.submit({"x": np.zeros(1)}, 1, 60)["by"][0] for _ in range(20)}
    batcher.close()
    assert not thread.is_alive()


def test_waiting_requests_merge_if_they_fit_and_match(eventually):
    model = Busy(eventually, max_batch_size=4)
    requests = [[1, 2], [[3]], [4], [5, 6], [7]]
    futures = [model.queue(x) for x in requests]
    model.finish()
    assert model.runs[1:] == [[1, 2, 4, 7], [[3]], [5, 6]]
    assert [(future.result()["y"] / 2).tolist() for future in futures] == requests


@pytest.mark.parametrize(
    ("timeout", "waiting", "code"), [(60, 2, "UNAVAILABLE"), (0.01, 1, "DEADLINE_EXCEEDED")]
)
def test_a_refused_request_never_runs(eventually, timeout, waiting, code):
    model = Busy(eventually, max_batch_size=2, max_enqueued_batches=1)
    futures = [model.queue([1]) for _ in range(waiting)]
    with pytest.raises(ServingError) as caught:
        model.batcher.submit({"x": np.array([9])}, 1, timeout)
    model.finish()
    assert caught.value.code.name == code
    assert model.runs[1:] == [[1] * len(futures)]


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
        replies = pool.map(lambda n: batcher.submit({"n": np.array(n)}, len(n), 60)["words"], requests)
    batcher.close()
    assert [[len(b"".join(row)) for row in reply] for reply in replies] == requests
