"""Write tests/formats/RELEASE.tar.xz, with this checkout: `python scripts/format_fixture.py RELEASE`.

The domain, the tiny encoder and the texts come from the newest earlier fixture.
"""

import json
import os
import sys
import tarfile
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import zoo

FORMATS = Path(__file__).parents[1] / "tests/formats"
SMALL = {"steps": 250, "samples": 300, "learning_rate": 0.02, "units": 6}
VECTORS = {"vectors": "encoder", "vector_width": 8}
SETTINGS: dict[str, dict[str, Any]] = {
    "transformer_crf": SMALL | {"encoder": "encoder", "projection": 8},
    "bert_plist": {"steps": 60, "samples": 300, "encoder": "encoder", "learning_rate": 0.003},
    "crf_maxent": {"steps": 60, "samples": 300, "features": 150},
    "encoder_custom_decoder": SMALL | VECTORS | {"plist_dim": 4, "decoder_units": 6},
    "multitask_bilstm": SMALL | VECTORS | {"pretrained": False, "embedding_width": 4},
}


def recorded(parse: zoo.Parse) -> dict[str, Any]:
    slots = [[slot.slot, slot.start, slot.end] for slot in parse.slots]
    return {
        "text": parse.text,
        "intent": parse.intent,
        "confidence": round(parse.confidence, 4),
        "slots": slots,
    }


def write_files(earlier: Path) -> None:
    """Into the working folder, so that the models name the encoder by a relative path."""
    with tarfile.open(earlier) as archive:
        kept = [
            one
            for one in archive
            if Path(one.name).parts[:1] in (("encoder",), ("domain.yaml",), ("parses.json",))
        ]
        archive.extractall(members=kept, filter="data")
    texts = [row["text"] for row in json.loads(Path("parses.json").read_bytes())["transformer_crf"]]
    parses = {}
    for name, settings in SETTINGS.items():
        # The language's words would add 1.6 MB to each file, so only the default model corrects typos.
        parser = zoo.train("domain.yaml", name, out=name, spelling=name == "transformer_crf", **settings)
        parser.model.save(f"{name}.keras")
        parses[name] = list(map(recorded, parser.parse_batch(texts)))
    Path("parses.json").write_text(json.dumps(parses))
    with TemporaryDirectory(dir=".") as repository:
        zoo.serving.export_bundle(["transformer_crf"], repository).parent.rename("bundle")


if __name__ == "__main__":
    fixture = FORMATS / f"{sys.argv[1]}.tar.xz"
    with TemporaryDirectory() as folder:
        os.chdir(folder)
        write_files(max(set(FORMATS.iterdir()) - {fixture}))
        with tarfile.open(fixture, "w:xz", preset=9) as archive:
            for path in sorted(Path().iterdir()):
                archive.add(path)
