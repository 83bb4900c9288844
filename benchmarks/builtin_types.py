"""Time the resolution of every sample value, and count those that resolve."""

from time import perf_counter
from typing import get_args

from zoo import builtins
from zoo.domain.types import Builtin


def main() -> None:
    now = builtins.reference_time()
    for language in ("en", "de", "fr", "es", "hi", "zh", "ja", "it", "ru", "ko"):
        values = [(kind, text) for kind in get_args(Builtin) for text in builtins.samples(kind, language)]
        resolved = sum(builtins.resolve(kind, text, language, now) is not text for kind, text in values)
        start = perf_counter()
        for kind, text in values:
            builtins.resolve(kind, text, language, now)
        milliseconds = 1000 * (perf_counter() - start) / len(values)
        print(f"{language}  {resolved:4} of {len(values):4} resolve  {milliseconds:.2f} ms each")


if __name__ == "__main__":
    main()
