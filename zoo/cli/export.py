"""`zoo export`: publish models to a repository, label their versions, or roll back."""

from argparse import ArgumentParser, ArgumentTypeError, Namespace
from pathlib import Path

from zoo.core.errors import ZooError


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
        help="serve an earlier version again (default: the one before the newest)",
    )


def run(args: Namespace) -> None:
    from zoo import serving

    rollback = args.rollback is not False
    if not (args.sources or args.label or args.unlabel or args.served_at or rollback):
        raise ZooError("Nothing to do. Give a SOURCE, --label, --unlabel, --rollback or --served-at.")
    if args.sources and rollback:
        raise ZooError("Give a SOURCE to publish or --rollback, not both.")
    repository, names = serving.Repository(args.to), [args.name]
    if args.served_at:
        repository.serve_at(args.served_at)
    if args.sources:
        if args.bundle:
            published = [serving.export_bundle(args.sources, args.to, name=args.name, progress=True)]
        else:
            published = serving.export(args.sources, args.to, name=args.name)
        print(*(f"Published {version}" for version in published), sep="\n")
        names = [version.parent.name for version in published]
    if rollback:
        old, new = repository.rollback(args.rollback, name=args.name)
        print(f"Published version {old.name} again as {new}")
    for name in names:
        if args.unlabel:
            repository.unlabel(args.unlabel, name=name)
            print(f'Removed the label "{args.unlabel}"')
        if args.label:
            print(f'"{args.label[0]}" now points at {repository.label(*args.label, name=name)}')


def _label(text: str) -> tuple[str, int | None]:
    label, given, version = text.partition("=")
    if given and not version.isdecimal():
        raise ArgumentTypeError(f'"{version}" is not a version number. Write it as in stable=3.')
    return label, int(version) if given else None
