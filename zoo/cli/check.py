"""`zoo check`: a domain's counts and problems."""

import argparse
import json

from zoo.domain import check, summary
from zoo.domain.checks import in_order
from zoo.domain.loading import load_leniently
from zoo.domain.types import Problem


def add_domain_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("domain", metavar="DOMAIN", help="a file or folder, in any supported format")
    parser.add_argument("--language", metavar="CODE", help="the one to read, of an export in several")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_domain_arguments(parser)
    parser.add_argument("--json", action="store_true", help="print the counts and problems as JSON")
    parser.add_argument("--strict", action="store_true", help="exit with status 1 if there is any problem")


def run(args: argparse.Namespace) -> int:
    domain, errors = load_leniently(args.domain, args.language)
    problems = in_order([*domain.problems, *check(domain)])
    if args.json:
        found = {"errors": list(map(_to_dict, errors)), "problems": list(map(_to_dict, problems))}
        print(json.dumps(summary.counts(domain) | found, ensure_ascii=False))
    else:
        print(summary.describe(domain), "", *problems, sep="\n")
        print(*(f"error: {error}" for error in errors), summary.verdict(errors, problems), sep="\n")
    return int(bool(errors or (args.strict and problems)))


def _to_dict(problem: Problem) -> dict[str, object]:
    return {**(problem.place._asdict() if problem.place else {}), "message": problem.message}
