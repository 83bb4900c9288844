"""Time the resolution of every sample value, and count those that resolve."""

from time import process_time
from typing import get_args

from zoo import builtins


def main() -> None:
    now = builtins.reference_time()
    for language in ("en", "de", "fr", "es", "hi", "zh", "ja", "it", "ru", "ko"):
        mentions = [
            builtins.Mention(kind, text, 0, len(text))
            for kind in get_args(builtins.Builtin)
            for text in builtins.samples(kind, language, ranges=True)
        ]
        for _ in range(2):  # the first round loads the libraries
            start = process_time()
            found = [builtins.resolve_together(one.text, [one], language, now)[0] for one in mentions]
        milliseconds = 1000 * (process_time() - start) / len(mentions)
        resolved = len(found) - found.count(None)
        print(f"{language}  {resolved:4} of {len(found):4} resolve  {milliseconds:.2f} ms each")


if __name__ == "__main__":
    main()
