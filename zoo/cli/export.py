"""`zoo export`: publish models to a repository, label their versions, roll back, or remove a model."""

from argparse import ArgumentParser, ArgumentTypeError, Namespace
from pathlib import Path

from zoo import serving
from zoo.core.errors import ModelError, ZooError
from zoo.serving.repository import RELOAD_WAIT, Repository, check_name
from zoo.serving.versions import model_name


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("sources", nargs="*", type=Path, metavar="SOURCE", help="a trained or tuned folder, or a .keras file")
    add("--to", required=True, type=Path, metavar="REPO", help="the repository, made if it is missing")
    add("--bundle", action="store_true", help="make one model of all the sources, on a shared encoder")
    add("--name", help="the model's name on the server (default: the source's name, or the only model's)")
    add("--served-at", metavar="PATH", help="where the server sees REPO, such as /models; it is remembered")
    add("--label", type=_label, metavar="LABEL[=VERSION]", help="label a version (default: the newest)")
    add("--unlabel", metavar="LABEL", help="remove a label")
    add(
        "--rollback",
        nargs="?",
        type=int,
        default=False,
        metavar="VERSION",
        help="serve an earlier version again, and move labels to it (default: the one before the newest)",
    )
    add("--remove", metavar="NAME", help="take a model out of the config, and delete its versions")
    add(
        "--reload-wait",
        type=float,
        default=RELOAD_WAIT,
        metavar="SECONDS",
        help=f"how long servers may take to reread a version policy of your own (default: {RELOAD_WAIT:g})",
    )


def run(args: Namespace) -> None:
    rollback = args.rollback is not False
    changes_model = args.sources or args.label or args.unlabel or rollback
    if not (changes_model or args.served_at or args.remove):
        raise ZooError(
            "Nothing to do. Give a SOURCE, --label, --unlabel, --rollback, --remove or --served-at."
        )
    if args.sources and rollback:
        raise ZooError("Give a SOURCE to publish or --rollback, not both.")
    if args.remove and changes_model:
        raise ZooError("Give --remove in a command of its own.")
    repository, names = Repository(args.to, reload_wait=args.reload_wait), [args.name]
    if args.sources or rollback:
        _check_labels(args, repository)
    if args.served_at:
        repository.serve_at(args.served_at)
    if args.remove:
        repository.remove(args.remove)
        print(f"Removed {args.remove}")
    if args.sources:
        names = [version.parent.name for version in _publish(args)]
    if rollback:
        _roll_back(repository, args.rollback, args.name)
    for name in names:
        if args.unlabel:
            repository.unlabel(args.unlabel, name=name)
            print(f'Removed the label "{args.unlabel}"')
        if args.label:
            label, version = args.label
            just_checked = (args.sources or rollback) and version is None
            print(
                f'"{label}" now points at {repository.label(*args.label, name=name, check=not just_checked)}'
            )


def _check_labels(args: Namespace, repository: Repository) -> None:
    """Refuse a mistake in --label or --unlabel before anything is published."""
    label, version = args.label or (None, None)
    if label is not None:
        check_name(label)
    if args.name:
        names = [args.name]
    elif args.sources:
        names = ["bundle"] if args.bundle else list(map(model_name, args.sources))
    else:
        names = repository.models()[:1]
    for name in names:
        known = repository.versions(name)
        if version not in (None, *known, max(known, default=0) + 1):
            raise ModelError(f"{name} has no version {version} to label, so nothing was published.")
        if args.unlabel and not (known and args.unlabel in repository.labels(name)):
            raise ModelError(f'{name} has no label "{args.unlabel}", so nothing was published.')


def _publish(args: Namespace) -> list[Path]:
    if args.bundle:
        published = [serving.export_bundle(args.sources, args.to, name=args.name, progress=True)]
    else:
        published = serving.export(args.sources, args.to, name=args.name)
    print(*(f"Published {version}" for version in published), sep="\n")
    return published


def _roll_back(repository: Repository, version: int | None, name: str | None) -> None:
    old, new = repository.rollback(version, name=name)
    print(f"Published version {old.name} again as {new}")
    for label, number in repository.labels(name).items():
        if number == int(new.name):
            print(f'"{label}" now points at {new}')


def _label(text: str) -> tuple[str, int | None]:
    label, given, version = text.partition("=")
    if given and not version.isdecimal():
        raise ArgumentTypeError(f'"{version}" is not a version number. Write it as in stable=3.')
    return label, int(version) if given else None
