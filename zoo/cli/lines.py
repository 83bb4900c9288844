"""Read utterances from a pipe as they arrive."""

import codecs
from collections.abc import Iterator
from io import BufferedIOBase

LONGEST_LINE = 100_000
"""Characters kept of one line. It is far past the models' limit, so a line that is cut gets their error."""
_BYTES_PER_BATCH = 16_384


def available_lines(stream: BufferedIOBase) -> Iterator[list[str]]:
    """Batches of the lines that are there already. It never waits to fill a batch."""
    decoder = codecs.getincrementaldecoder("utf-8-sig")(errors="replace")
    unfinished = ""
    while chunk := stream.read1(_BYTES_PER_BATCH):
        *lines, unfinished = (unfinished + decoder.decode(chunk)).split("\n")
        unfinished = unfinished[:LONGEST_LINE]
        if lines:
            yield [_trimmed(line) for line in lines]
    if last := unfinished + decoder.decode(b"", final=True):
        yield [_trimmed(last)]


def _trimmed(line: str) -> str:
    return line.removesuffix("\r")[:LONGEST_LINE]
