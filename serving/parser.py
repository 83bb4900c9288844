"""Parse text in this process, with the same graph that a server runs."""

import os
from collections.abc import Callable, Sequence
from functools import cached_property
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self, Unpack

from zoo.core.errors import ModelError, ZooError, suggest
from zoo.core.parse import MAX_CHARACTERS, Options, Parse
from zoo.core.settings import StrPath
from zoo.core.threads import map_in_threads
from zoo.serving import signatures
from zoo.serving.pieces import split
from zoo.serving.publishing import publish
from zoo.serving.session import Session, has_small_ops
from zoo.serving.versions import find_version, read_manifest

if TYPE_CHECKING:
    from zoo.models.shared.model import NluModel
    from zoo.serving.saved_model import Export

_THREADS = min(os.cpu_count() or 1, 8)


class Parser:
    """A trained model. It can be shared between threads."""

    manifest: dict[str, Any]
    """The domain's name, the model and its settings, the intents and the slots; a bundle's `domains`."""
    path: Path | None = None
    """The version folder that it was loaded from or last saved to."""
    model: "NluModel | None" = None
    """The Keras model, unless it was loaded from a folder."""
    _export: "Export | None" = None

    def __init__(self, session: Session | Callable[[], Session], manifest: dict[str, Any]) -> None:
        self._start, self.manifest = session, manifest
        self._started: set[str] = set()

    @cached_property
    def _session(self) -> Session:
        return self._start() if callable(self._start) else self._start

    @classmethod
    def from_model(cls, model: "NluModel") -> Self:
        """A parser with the weights that a model from `zoo.build` has now."""
        from zoo.serving.saved_model import Export

        export = Export(model)
        parser = cls(lambda: export.session, export.manifest)  # it starts on first use
        parser.model, parser._export = model, export
        return parser

    def parse(self, text: str, **options: Unpack[Options]) -> Parse:
        """The intent and slots of one utterance. See `Options` for what a request can add."""
        return self._run([text], options)[0]

    def parse_batch(self, texts: Sequence[str], **options: Unpack[Options]) -> list[Parse]:
        """The same answers as `parse`, in order, several times faster."""
        if isinstance(texts, str):
            raise TypeError("parse_batch takes a list of texts. For one text, use parse.")
        texts = list(texts)
        batches = _similar_lengths(texts)
        threads = _THREADS if has_small_ops(self.manifest) else 1
        answers = map_in_threads(
            lambda rows: self._run([texts[row] for row in rows], options), batches, threads
        )
        parses = dict(zip(chain(*batches), chain(*answers), strict=True))
        return [parses[row] for row in range(len(texts))]

    def save(self, folder: StrPath) -> Path:
        """Publish as the next version in a folder, and return the version's path."""
        if self._export is None:
            raise ModelError(f"This model is already saved, in {self.path}. Copy it with `zoo export`.")
        with publish(Path(folder)) as draft:
            self._export.write(draft.folder)
        self.path = draft.path
        return draft.path

    def _run(self, texts: Sequence[str], options: Options) -> list[Parse]:
        if (domain := options.get("domain")) is not None:
            self._check_domain(domain)
        signature, inputs = signatures.encode(texts, options)
        if signature not in self._started:
            # oneDNN lays the weights out for the first request. After a large one, `parse` is twice as slow.
            self._session.run(*signatures.encode(["hello"], options))
            self._started.add(signature)
        outputs = self._session.run(signature, inputs)
        return signatures.decode(texts, {name: array.tolist() for name, array in outputs.items()}, options)

    def _check_domain(self, domain: str) -> None:
        if "domains" not in self.manifest:
            raise ZooError(
                "This model is not a bundle, so it takes no domain. Make one with `zoo export --bundle`."
            )
        if isinstance(domain, str) and domain not in (known := self.manifest["domains"]):
            raise ZooError(f'The bundle has no domain "{domain}". {suggest(domain, known)}')


def load(path: StrPath) -> Parser:
    """Open the newest version in a folder, or one version's own folder."""
    version = find_version(Path(path))
    manifest = read_manifest(version)
    parser = Parser(Session(version, has_small_ops(manifest)), manifest)
    parser.path = version
    return parser


def _similar_lengths(texts: Sequence[str]) -> list[list[int]]:
    """Batches of positions, with little padding and a bounded size."""
    order = sorted(range(len(texts)), key=lambda row: len(texts[row]))
    encoded = [texts[row][: MAX_CHARACTERS + 1].encode(errors="replace") for row in order]
    return [order[piece.rows] for piece in split({"text": encoded}, len(texts))]
