"""Act once another package has been imported. wrapt can too, but would double the time of `zoo --help`."""

import sys
from collections.abc import Callable
from importlib.machinery import ModuleSpec, PathFinder
from types import ModuleType
from typing import Any


def after_import(package: str, action: Callable[[ModuleType], object]) -> None:
    """If it has been imported already, act at once."""
    if package in sys.modules:
        action(sys.modules[package])
    else:
        sys.meta_path.insert(0, _Finder(package, action))


class _Finder:
    def __init__(self, package: str, action: Callable[[ModuleType], object]) -> None:
        self._package, self._action = package, action

    def find_spec(self, name: str, path: Any = None, target: Any = None) -> ModuleSpec | None:
        spec = PathFinder.find_spec(name, path, target) if name == self._package else None
        if spec and spec.loader:
            execute = spec.loader.exec_module

            def execute_and_act(module: ModuleType) -> None:
                execute(module)
                self._action(module)

            spec.loader.exec_module = execute_and_act  # type: ignore[method-assign]
        return spec
