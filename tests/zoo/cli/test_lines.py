import io
import tracemalloc

from hypothesis import given, settings
from hypothesis import strategies as st

from zoo.cli.lines import LONGEST_LINE, available_lines


class Pipe(io.BufferedIOBase):
    def __init__(self, chunks):
        self.chunks = iter(chunks)

    def read1(self, size=-1):
        return next(self.chunks, b"")


@settings(derandomize=True)
@given(st.integers(1, 40))
def test_lines_are_the_same_however_the_bytes_arrive(size):
    data = "\ufeff明日\r\n\r\n\na\rb\u2028c\x0c\x85\n".encode() + b"caf\xe9\nlast"
    batches = available_lines(Pipe(data[n : n + size] for n in range(0, len(data), size)))
    lines = [line for batch in batches for line in batch]
    assert lines == ["明日", "", "", "a\rb\u2028c\x0c\x85", "caf\ufffd", "last"]


def test_what_has_arrived_is_one_batch():
    assert list(available_lines(Pipe([b"a\nb\nc", b"d\n"]))) == [["a", "b"], ["cd"]]


def test_an_endless_line_takes_bounded_memory():
    pipe = Pipe([*[b"x" * 16_384] * 2000, b"\nnext\n"])
    tracemalloc.start()
    batches = list(available_lines(pipe))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert batches == [["x" * LONGEST_LINE, "next"]]
    assert peak < 2_000_000
