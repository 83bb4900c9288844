"""Add a phrase to the text of our YAML, leaving every other character as it is.

A YAML library that rewrites the whole file would keep its comments, but not its layout.
"""

import json
import re
from collections.abc import Sequence
from typing import Any

import yaml
from yaml import MappingNode, Node, ScalarNode, SequenceNode

_STEP = "  "
_UNQUOTED = re.compile(r"[^\W\d][\w.-]*")
_KEYWORDS = ("null", "true", "false", "yes", "no", "on", "off")  # other tools read these files too


class UnusualLayout(Exception):
    """The phrase cannot be added without changing something else."""


def with_phrase(text: str, intent: str | None, marked: str) -> str:
    """The text with `marked` after the last phrase of the intent, or of `out_of_scope`. It has no CRs."""
    keys = ["out_of_scope"] if intent is None else ["intents", intent]
    text = text if text.endswith("\n") or not text else f"{text}\n"
    try:
        documents = [
            node for node in yaml.compose_all(text, yaml.CBaseLoader) if isinstance(node, MappingNode)
        ]
        if not documents:
            return text + _entry(keys, marked, "")
        document = next((node for node in documents if _child(node, keys[0])), documents[0])
        position, addition = _addition(text, document, keys, marked)
        edited = text[:position] + addition + text[position:]
        # An alias would carry the phrase to a second place.
        before, after = (_leaves(list(yaml.load_all(one, yaml.CBaseLoader))) for one in (text, edited))
    except yaml.YAMLError:
        raise UnusualLayout from None
    if len(after) != len(before) + 1 or not set(before) <= set(after):
        raise UnusualLayout
    return edited


def _addition(text: str, mapping: MappingNode, keys: Sequence[str], marked: str) -> tuple[int, str]:
    """Where to insert what."""
    if not (found := _child(mapping, keys[0])):
        if mapping.flow_style:
            return _flow_addition(mapping, _flow_entry(keys, marked))
        indent = " " * mapping.value[0][0].start_mark.column
        is_spaced = any(_follows_blank_line(text, key) for key, _ in mapping.value[1:])
        return _line_after(text, mapping), "\n" * is_spaced + _entry(keys, marked, indent)
    key, node = found
    indent = " " * key.start_mark.column + _STEP
    if node.start_mark.index < key.start_mark.index:  # an alias
        raise UnusualLayout
    if isinstance(node, MappingNode):
        return _addition(text, node, keys[1:] or ["phrases"], marked)
    if not node.value and isinstance(node, ScalarNode) and not node.style:
        return _line_after(text, key), _entry(keys[1:], marked, indent)
    if keys[1:]:
        raise UnusualLayout
    if isinstance(node, SequenceNode) and node.flow_style:
        return _flow_addition(node, _quoted(marked))
    if isinstance(node, SequenceNode):
        return _line_after(text, node), _entry([], marked, _least_indent(text, node, r"- ") or "")
    if not isinstance(node, ScalarNode) or node.style != "|":
        raise UnusualLayout
    dash = "- " * marked.startswith(("# ", "- "))  # which would read as a comment, or be dropped
    return _line_after(text, node), f"{_least_indent(text, node, '') or indent}{dash}{marked}\n"


def _child(mapping: MappingNode, name: str) -> tuple[Node, Node] | None:
    return next((pair for pair in mapping.value if str(pair[0].value).strip() == name), None)


def _end(node: Node) -> int:
    """A block collection's own end lies past the comments that follow it, which belong to the next entry."""
    if isinstance(node, ScalarNode) or getattr(node, "flow_style", False):
        return int(node.end_mark.index)
    last = node.value[-1]
    return max(map(_end, last if isinstance(node, MappingNode) else [last]))


def _line_after(text: str, node: Node) -> int:
    return text.index("\n", len(text[: _end(node)].rstrip())) + 1


def _follows_blank_line(text: str, key: Node) -> bool:
    return text[: key.start_mark.index].rstrip(" ").endswith("\n\n")


def _least_indent(text: str, node: Node, opening: str) -> str | None:
    """The least indent of the node's lines that begin with `opening`, not counting a block's header."""
    start = node.start_mark.index - node.start_mark.column
    lines = text[start : _end(node)].split("\n")[isinstance(node, ScalarNode) :]
    return min(
        (found[1] for line in lines if (found := re.match(rf"( *){opening}\s*\S", line))), default=None
    )


def _entry(keys: Sequence[str], marked: str, indent: str) -> str:
    if not keys:
        return f"{indent}- {_item(marked)}\n"
    return f"{indent}{_key(keys[0])}:\n{_entry(keys[1:], marked, indent + _STEP)}"


def _flow_entry(keys: Sequence[str], marked: str) -> str:
    inner = f"{{{_flow_entry(keys[1:], marked)}}}" if keys[1:] else f"[{_quoted(marked)}]"
    return f"{_key(keys[0])}: {inner}"


def _flow_addition(node: Node, entry: str) -> tuple[int, str]:
    if not node.value:
        return node.end_mark.index - 1, entry
    last = node.value[-1]
    return (last[1] if isinstance(node, MappingNode) else last).end_mark.index, f", {entry}"


def _key(name: str) -> str:
    return name if _UNQUOTED.fullmatch(name) and name.lower() not in _KEYWORDS else _quoted(name)


def _item(marked: str) -> str:
    dumped = yaml.safe_dump(marked, allow_unicode=True, width=float("inf"))
    return marked if dumped == f"{marked}\n...\n" else _quoted(marked)


def _quoted(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)


def _leaves(value: Any, path: tuple[str, ...] = ()) -> list[tuple[str, ...]]:
    """Each line of text in a loaded document, after the keys that lead to it."""
    if isinstance(value, dict):
        return [leaf for key, entry in value.items() for leaf in _leaves(entry, (*path, key))]
    if isinstance(value, list):
        return [leaf for item in value for leaf in _leaves(item, path)]
    return [(*path, line) for line in (value or "").split("\n") if line.strip()]
