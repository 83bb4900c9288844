"""The peak memory of the costliest requests within the limits, above a warm model's. Linux only.

TensorFlow keeps some of what it frees, so each figure includes what earlier requests left.

Usage: python benchmarks/large_request.py [MODEL]
"""

import re
import sys
import time
from pathlib import Path

import numpy as np

from zoo.domain.types import Domain, Intent, Phrase, SlotType, Value
from zoo.models.shared.assembly import build
from zoo.serving.saved_model import Export
from zoo.serving.session import return_free_memory
from zoo.serving.signatures import CONTEXT_INPUTS, WITH_CONTEXT

LISTS, ROWS, BYTES = 250, 64, 16_000_000
LONG = " ".join("a" * 250)
SHORT = ["hi"] * (ROWS - 1)


def domain() -> Domain:
    types = {f"t{n}": SlotType([Value(f"value {n}"), Value("the")]) for n in range(LISTS)}
    return Domain("wide", {"ask": Intent([Phrase("ask", "ask")], {"t0": "t0", "t1": "t1"})}, types)


def requests() -> dict[str, dict[str, list[str]]]:
    million = "".join(f"t0\tv {n}\n" for n in range(1_000_000))
    nested = "".join(f"t{n}\t{LONG[:end]}\n" for n in range(LISTS) for end in range(1, len(LONG) + 1, 2))
    return {
        "a long text and a long value": {"text": [LONG, *SHORT], "values": [f"t0\t{LONG}"]},
        "a million values and a long one": {"text": ["hi"], "values": [f"{million}t0\t{LONG}"]},
        "long texts and long values": {"text": [LONG] * ROWS, "values": [f"t0\t{LONG}\nt0\ta a"] * ROWS},
        "20,000 values on each row": {
            "text": [LONG] * ROWS,
            "values": ["".join(f"t0\t{row} {n}\n" for n in range(20_000)) for row in range(ROWS)],
        },
        "every run of words in every list": {"text": [LONG, *SHORT], "values": [nested]},
        "every run on every row": {"text": [LONG] * ROWS, "values": [nested[: BYTES // ROWS]] * ROWS},
        "every word in every list": {"text": ["the " * 250] * ROWS},
        "values of punctuation": {"text": ["hi"], "values": [f"t0\t{'!' * 996}\n" * (BYTES // 1000)]},
        "one huge value": {"text": ["hi"], "values": ["t0\t" + "!" * BYTES]},
        "eight million values": {"text": ["hi"], "values": ["a\n" * (BYTES // 2)]},
        "a million intents": {"text": ["hi"], "intents": ["ask\n" * 1_000_000]},
        "long texts alone": {"text": [LONG] * ROWS},
        "unknown words": {"text": [" ".join(["qwzxkvbnmqwzxkvbnmqw"] * 47)] * ROWS},
    }


def megabytes(field: str) -> int:
    return int(re.findall(rf"{field}:\s*(\d+)", Path("/proc/self/status").read_text())[0]) // 1024


def main(model: str | None = None) -> None:
    session, warm = Export(build(model, domain())).session, 0
    for name, given in {"warm-up": {"text": ["hi"]}, **requests()}.items():
        rows = len(given["text"])
        inputs = {key: [*given.get(key, ()), *[""] * rows][:rows] for key in ("text", *CONTEXT_INPUTS)}
        arrays = {key: np.array([text.encode() for text in texts], object) for key, texts in inputs.items()}
        Path("/proc/self/clear_refs").write_text("5")  # resets the peak
        started = time.process_time()
        error = session.run(WITH_CONTEXT, arrays)["context_error"][0].decode()
        if warm:
            print(f"{name}: {megabytes('VmHWM') - warm} MB, {time.process_time() - started:.1f} s. {error}")
        return_free_memory()
        warm = warm or megabytes("VmRSS")


if __name__ == "__main__":
    main(*sys.argv[1:])
