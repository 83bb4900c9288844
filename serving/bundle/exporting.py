"""Check a bundle against its sources, and publish it."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from zoo.core.errors import ModelError
from zoo.core.parse import Options, Parse
from zoo.core.progress import Progress
from zoo.serving.bundle.writing import write_bundle
from zoo.serving.checks import Answers, answers, compare, sample_texts
from zoo.serving.exporting import open_source, publish_checked
from zoo.serving.repository import Repository
from zoo.serving.session import Session
from zoo.serving.versions import GRAPH, find_version, read_manifest, versions

_MOST_CHECKED = 8  # loading a source takes seconds


def export_bundle(
    sources: str | Path | Sequence[str | Path],
    to: str | Path,
    *,
    name: str | None = None,
    progress: bool = False,
) -> Path:
    """Publish many domains as the next version of one model, by default "bundle", and return its folder.

    A source is what `export` takes, or a fleet's folder. Each domain takes its source's name.
    """
    name, repository = name or "bundle", Repository(to)
    with ExitStack() as stack:
        bar, found = stack.enter_context(Progress(progress)), dict[str, Path]()
        for source in [sources] if isinstance(sources, str | Path) else sources:
            for path in _models(Path(source)):
                domain, write = open_source(path)
                if domain in found:
                    raise ModelError(
                        f'Two sources are named "{domain}". Leave one out, or rename its folder.'
                    )
                if path.is_file():
                    write(path := Path(stack.enter_context(TemporaryDirectory())))
                found[domain] = find_version(path)
        if not found:
            raise ModelError("There is nothing to bundle. Give the folders that `zoo train` wrote.")
        if name in found and found[name].resolve().parent == repository.root / name:
            raise ModelError(f'The bundle would replace its own domain "{name}". Choose another --name.')
        [version] = publish_checked({name: partial(_write, name, found, bar)}, repository)
    return version


def _models(source: Path) -> Iterator[Path]:
    """The source itself or, in a fleet's folder, every model but earlier bundles."""
    inner = [] if (source / GRAPH).exists() else sorted(source.glob("[!.]*/"))
    models = [folder for folder in inner if versions(folder)]
    yield from (model for model in models if "domains" not in read_manifest(find_version(model)))
    if not models:
        yield source


def _write(name: str, sources: Mapping[str, Path], bar: Progress, folder: Path) -> Answers:
    bar.stage(f"Bundling {len(sources)} domains")
    unlike = write_bundle(name, sources, folder, bar.update)
    bar.stage("Checking")
    bundle = Session(folder)
    for domain in unlike[:_MOST_CHECKED]:
        texts = sample_texts(read_manifest(sources[domain]))
        with Session(sources[domain]) as alone:
            compare(domain, alone, partial(_in_domain, bundle, domain), texts)
    return partial(answers, bundle)


def _in_domain(bundle: Session, domain: str, texts: Sequence[str], options: Options) -> list[Parse]:
    return answers(bundle, texts, options | Options(domain=domain))
