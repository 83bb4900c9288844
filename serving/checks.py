"""What a version must pass before it is published, labelled or rolled back to."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

import tensorflow as tf

from zoo.core.errors import ModelError
from zoo.core.formats import DEFAULT
from zoo.core.parse import Options, Parse
from zoo.core.warmup import STOCK_TEXTS, read_warmup
from zoo.serving import ops, signatures, tensors
from zoo.serving.session import Session
from zoo.serving.versions import MANIFEST, read_manifest

Answers = Callable[[Sequence[str], Options], list[Parse]]

_ODD_TEXTS = ["", "  ", "Ünïcödé 日本語 🙂, at 7:30?"]
_TOLERANCE = 2e-3


def check_version(folder: Path, name: str, source: Answers | None = None) -> None:
    """Raise unless a server can load the version and warm it up.

    A zoo model must also suit the stock server, and answer as `source` does, or else as it does in a batch.
    """
    is_zoo = (folder / MANIFEST).exists()
    if is_zoo:
        ops.check_servable(ops.read_graph(folder), name)
    with Session(folder) as session:
        _replay_warmup(folder, session)
        if is_zoo:
            texts = [*sample_texts(read_manifest(folder)), *_ODD_TEXTS]
            compare(name, session, source or (lambda *request: answers(session, *request)), texts)


def sample_texts(manifest: Mapping[str, Any]) -> list[str]:
    """The model's own phrases. If it keeps none, its intents' names reach some of its intents."""
    names = [intent.replace("_", " ") for intent in manifest.get("intents", [])[:8]]
    return manifest.get("phrases") or [*names, *STOCK_TEXTS]


def answers(session: Session, texts: Sequence[str], options: Options) -> list[Parse]:
    outputs = session.run(*signatures.encode(texts, options))
    if wrong := [name for name, array in outputs.items() if array.shape[:1] != (len(texts),)]:
        raise ModelError(
            f'The output "{wrong[0]}" does not have one row for each text, so it cannot be batched.'
        )
    return signatures.decode(texts, {name: array.tolist() for name, array in outputs.items()}, options)


def compare(name: str, session: Session, source: Answers, texts: list[str]) -> None:
    """The session answers each text alone and the source all at once, so batching is checked as well."""
    now = datetime.now(UTC)
    for options in (Options(now=now), Options(now=now, top=1)):
        for expected in source(texts, options):
            [found] = answers(session, [expected.text], options)
            if not _agree(found, expected):
                raise ModelError(
                    f"{name} was refused, because its export and its source disagree. "
                    f"Train it again.\n  export: {found.to_dict()}\n  source: {expected.to_dict()}"
                )


def _replay_warmup(folder: Path, session: Session) -> None:
    try:
        for request in read_warmup(folder):
            inputs = {name: tensors.to_array(proto) for name, proto in request.inputs.items()}
            session.run(request.model_spec.signature_name or DEFAULT, inputs)
    except (tf.errors.OpError, KeyError, ValueError) as error:
        raise ModelError(
            f"{folder} would not load on a server, because its warm-up fails: {error}. Export it again."
        ) from None


def _agree(a: Parse, b: Parse) -> bool:
    slots_a, slots_b = ([replace(slot, confidence=0) for slot in parse.slots] for parse in (a, b))
    close = math.isclose(a.confidence, b.confidence, abs_tol=_TOLERANCE)
    return close and (a.intent, slots_a) == (b.intent, slots_b)
