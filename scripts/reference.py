"""Write docs/api.md and docs/layers.md from the docstrings. With --check, only compare them."""

import ast
import inspect
import re
import sys
import textwrap
from collections.abc import Iterator
from importlib import import_module
from itertools import groupby, pairwise
from pathlib import Path
from typing import Any

import zoo.layers

DOCS = Path(__file__).parents[1] / "docs"
PACKAGES = ("zoo", "zoo.models", "zoo.evaluation", "zoo.tuning", "zoo.serving")
NOTICE = "`python scripts/reference.py` writes this page from the docstrings."
WIDTH = 110


def api_page() -> Iterator[str]:
    yield f"# API reference\n\n{NOTICE} The layers have [their own page](layers.md)."
    seen = []
    for package in map(import_module, PACKAGES):
        yield f"## `{package.__name__}`"
        for name in sorted(package.__all__, key=str.lower):
            member = inspect.unwrap(getattr(package, name))
            if (inspect.isclass(member) or inspect.isfunction(member)) and member not in seen:
                seen.append(member)
                yield from describe(f"{package.__name__}.{name}", member)


def layer_page() -> Iterator[str]:
    yield (
        f"# Layer reference\n\n{NOTICE}\n\nImport any layer from `zoo.layers`. Each takes padding as an "
        "explicit boolean tensor, `present`,\nof shape `[batch, words]`, and not as a Keras mask."
    )
    layers = [member for _, member in inspect.getmembers(zoo.layers, inspect.isclass)]
    for module, members in groupby(sorted(layers, key=lambda kind: kind.__module__), inspect.getmodule):
        yield f"## `{module.__name__}`\n\n{prose(inspect.getdoc(module))}"
        for layer in members:
            yield from describe(layer.__name__, layer)


def describe(title: str, member: Any) -> Iterator[str]:
    [node] = ast.parse(inspect.getsource(member)).body
    yield f"### `{title}`"
    body = node.body if isinstance(node, ast.ClassDef) else []
    methods = [part for part in body if isinstance(part, ast.FunctionDef | ast.AsyncFunctionDef)]
    for function in [method for method in methods if method.name == "__init__"] if body else [node]:
        yield f"```python\n{signature(node.name, function)}\n```"
    yield prose(ast.get_docstring(node))
    yield "\n".join(fields(body))
    for method in methods:
        if ast.get_docstring(method) and not method.name.startswith("_"):
            yield f"#### `{node.name}.{method.name}`"
            if not any("property" in ast.unparse(decorator) for decorator in method.decorator_list):
                yield f"```python\n{signature(method.name, method)}\n```"
            yield prose(ast.get_docstring(method))


def signature(name: str, function: ast.FunctionDef) -> str:
    """With defaults, but without types."""
    for node in ast.walk(function.args):
        if isinstance(node, ast.arg):
            node.annotation = None
    arguments = re.sub(r"^(self|cls)\b(, )?", "", ast.unparse(function.args))
    if len(name + arguments) < WIDTH:
        return f"{name}({arguments})"
    return f"{name}(\n    {textwrap.fill(arguments, WIDTH - 4, subsequent_indent='    ')}\n)"


def fields(body: list[ast.stmt]) -> Iterator[str]:
    """A class's annotated attributes, each with the docstring that follows it."""
    for node, following in pairwise([*body, None]):
        if isinstance(node, ast.AnnAssign) and not node.target.id.startswith("_"):
            text = following.value.value if isinstance(following, ast.Expr) else ""
            yield f"- `{node.target.id}: {ast.unparse(node.annotation)}` {' '.join(text.split())}".rstrip()


def prose(docstring: str | None) -> str:
    """A docstring as Markdown, with its `Args:` as a list."""
    text, _, arguments = (docstring or "").partition("Args:\n")
    arguments = re.sub(r"(?m)^ {8}", "  ", arguments)
    return (text + re.sub(r"(?m)^ {4}(\w+):", r"- `\1`:", arguments)).strip()


def main() -> None:
    for name, parts in (("api.md", api_page()), ("layers.md", layer_page())):
        text, path = "\n\n".join(filter(None, parts)) + "\n", DOCS / name
        if "--check" not in sys.argv:
            path.write_text(text, "utf-8")
        elif path.read_text("utf-8") != text:
            sys.exit(f"docs/{name} is out of date. Run: python scripts/reference.py")


if __name__ == "__main__":
    main()
