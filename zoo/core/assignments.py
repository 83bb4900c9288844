"""Settings written as KEY=VALUE."""

from collections.abc import Collection, Iterable
from typing import Any

import yaml

from zoo.core.errors import ZooError

_NOT_SETTINGS = ("domain", "model", "config", "seed", "out", "progress")


def read_settings(assignments: Iterable[str], also: Collection[str] = ()) -> dict[str, Any]:
    """Each KEY=VALUE, with the value read as YAML. Of `zoo.train`'s own arguments, only `also` pass."""
    settings = {}
    for assignment in assignments:
        key, equals, value = map(str.strip, assignment.partition("="))
        if not equals or not key:
            raise ZooError(f'"{assignment}" is not a setting. Write KEY=VALUE, such as steps=500.')
        if key in _NOT_SETTINGS and key not in also:
            raise ZooError(f'"{key}" is not a model\'s setting. See --help for the option that sets it.')
        try:
            settings[key] = yaml.safe_load(value)
        except (yaml.YAMLError, ValueError):
            raise ZooError(f'The value in "{assignment}" is not valid YAML. Put quotes around it.') from None
    return settings
