"""YAML and JSON as one kind of tree, whose scalars stay the text typed and whose nodes know their line."""

import json
import re
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from typing import Any

import yaml

from zoo.core.errors import DomainError, suggest
from zoo.domain.sources import Refusal, Source, excerpt
from zoo.domain.types import Place

MAX_DEPTH = 50
MAX_NODES = 10_000_000
MAX_ALIASED_NODES = 1_000_000

_CHARACTERS_PER_NODE = 50  # long texts count as several nodes, so that aliases cannot multiply them
_TOO_DEEP = f"entries are nested more than {MAX_DEPTH} deep. Check the brackets and indents."
_MERGE = " <<"  # other keys are trimmed, so none can equal this
_FLAGS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
_JSON_TOKEN = re.compile(r'"[^"\\]*(?:\\.[^"\\]*)*"|[\[\]{}\n]|[^\s,:\[\]{}"]+')
_SURROGATE = re.compile("[\ud800-\udfff]")


@dataclass(slots=True)
class Node:
    """A text, a list, a mapping, or nothing. Asking for the wrong kind raises a `DomainError`."""

    value: "str | list[Node] | dict[str, Node] | None"
    source: Source
    line: int

    @property
    def place(self) -> Place:
        return self.source.place(self.line)

    @property
    def is_empty(self) -> bool:
        return not self.value or self.value in ("~", "null")

    def error(self, message: str) -> DomainError:
        return Refusal(self.place, message)

    def __contains__(self, key: str) -> bool:
        return isinstance(self.value, dict) and key in self.value

    def has_any(self, keys: Iterable[str]) -> bool:
        return any(key in self for key in keys)

    def __getitem__(self, key: str) -> "Node":
        """The entry under a key, or an empty node."""
        return self.mapping().get(key) or Node(None, self.source, self.line)

    def inner(self, key: str) -> "Node":
        """The entry under a key that may wrap the content, or else this node."""
        return self.mapping().get(key, self)

    def mapping(self) -> dict[str, "Node"]:
        if isinstance(self.value, dict):
            return self.value
        if self.is_empty:
            return {}
        raise self._expected('"name: value" entries')

    def sequence(self) -> list["Node"]:
        if isinstance(self.value, list):
            return self.value
        if self.is_empty:
            return []
        raise self._expected("a list")

    def one_or_more(self) -> list["Node"]:
        if isinstance(self.value, list):
            return self.value
        return [self] if self.value else []

    def text(self) -> str:
        if isinstance(self.value, str):
            return self.value
        if self.value is None:
            return ""
        raise self._expected("text", ' Put text in quotes if it starts with [ or { or holds ": ".')

    def phrase(self) -> str:
        """An item's text, also where YAML took `{city}`, `[city]` or `note: milk` for a collection."""
        if isinstance(self.value, dict | list) and len(self.value) == 1 and (typed := self.typed()):
            [entry] = self.value.values() if isinstance(self.value, dict) else self.value
            if isinstance(entry.value, str) and entry.line == self.line and entry.value in typed:
                return re.sub(r"\s+#\s.*", "", typed)
        return self.text()

    def name(self) -> str:
        return self.text().strip()

    def required(self, key: str) -> str:
        """The name under a key."""
        if name := self[key].name():
            return name
        raise self.error(f'this entry has no "{key}". Add one.')

    def offset(self, key: str) -> int:
        digits = self[key].name().removesuffix(".0")
        if not digits.isdecimal() or len(digits) > 9:
            raise self.error(
                f'"{key}" is {excerpt(digits)}. Give a whole number of characters, counted from 0.'
            )
        return int(digits)

    def flag(self, default: bool = False) -> bool:
        if self.is_empty:
            return default
        if (flag := _FLAGS.get(self.name().lower())) is None:
            raise self._expected("true or false")
        return flag

    def allow(self, keys: Collection[str]) -> None:
        """Refuse any other key."""
        for key, entry in self.mapping().items():
            if key not in keys:
                raise entry.error(f"the key {excerpt(key)} is not known here. {suggest(key, keys)}")

    def rows(self) -> Iterator["Node"]:
        """The lines of a text that are not blank."""
        step = int(isinstance(self, Block))
        for index, row in enumerate(self.text().split("\n"), 1):
            if row.strip():
                yield Node(row.strip(), self.source, self.line + index * step)

    def typed(self) -> str:
        """The line that a list item was written on, after its dash."""
        lines = self.source.lines
        line = lines[self.line - 1].strip() if self.line <= len(lines) else ""
        return line[2:].lstrip() if line.startswith("- ") else ""

    def plain(self) -> object:
        """The content as lists, dictionaries and texts."""
        if isinstance(self.value, dict):
            return {key: entry.plain() for key, entry in self.value.items()}
        return [item.plain() for item in self.value] if isinstance(self.value, list) else self.value

    def _expected(self, kind: str, remedy: str = "") -> DomainError:
        found = "a list" if isinstance(self.value, list) else '"name: value" entries'
        found = excerpt(self.value) if isinstance(self.value, str) else found
        return self.error(f"expected {kind}, but found {found}.{remedy}")


class Lines(Node):
    """A YAML scalar that keeps its line ends, as a quoted one can."""

    __slots__ = ()


class Block(Lines):
    """A YAML scalar written after `|`. Its text starts on the next line."""

    __slots__ = ()


class _MergeKey(Node):
    """An unquoted `<<`."""

    __slots__ = ()


class _Builder:
    """Assembles trees from nodes in document order, without recursion."""

    def __init__(self) -> None:
        self.roots: list[Node] = []
        self.count = 0
        self._open: list[list[Node] | dict[str, Node]] = [self.roots]
        self._key: Node | None = None

    def add(self, node: Node) -> None:
        self.count += 1
        if self.count > MAX_NODES:
            raise node.error(f"the file has more than {MAX_NODES:,} entries. Move long lists to text files.")
        parent = self._open[-1]
        if isinstance(parent, list):
            parent.append(node)
        elif self._key is None:
            self._key = node
        else:
            self._put(parent, self._key, node)
            self._key = None

    def open(self, node: Node) -> None:
        assert isinstance(node.value, list | dict)
        if len(self._open) > MAX_DEPTH:
            raise node.error(_TOO_DEEP)
        if self._key is None and isinstance(self._open[-1], dict):
            raise node.error("a list or mapping cannot be a key. Put text that starts with [ or { in quotes.")
        self.add(node)
        self._open.append(node.value)

    def close(self) -> None:
        self._open.pop()

    @staticmethod
    def _put(mapping: dict[str, Node], key: Node, node: Node) -> None:
        name = _MERGE if isinstance(key, _MergeKey) else key.name()
        if name in mapping:
            raise key.error(f"{excerpt(name)} is already given on line {mapping[name].line}. Merge the two.")
        if not isinstance(node.value, str):
            node.line = key.line
        mapping[name] = node


def parse_json_lines(source: Source) -> Node:
    """A list of the rows. The nodes of a row share its line, so no second pass is needed to find that."""
    decoder = json.JSONDecoder(strict=False, parse_int=str, parse_float=str, parse_constant=str)

    def to_node(value: Any, line: int, depth: int) -> Node:
        if isinstance(value, str) or value is None:
            return Node(value if not value or value.isascii() else encodable(value), source, line)
        if depth == MAX_DEPTH:
            raise RecursionError
        if isinstance(value, dict):
            return Node({key: to_node(entry, line, depth + 1) for key, entry in value.items()}, source, line)
        if isinstance(value, list):
            return Node([to_node(item, line, depth + 1) for item in value], source, line)
        return Node(json.dumps(value), source, line)

    rows = []
    for place, row in source.rows():
        try:
            rows.append(to_node(decoder.decode(row), place.line, 0))
        except json.JSONDecodeError as error:
            raise _json_error(place, error) from None
        except RecursionError:
            raise Refusal(place, _TOO_DEEP) from None
    return Node(rows, source, 1)


def parse_json(source: Source) -> Node:
    text, line, builder = source.text, 1, _Builder()
    try:
        json.loads(text, strict=False, parse_int=len, object_pairs_hook=len)
    except json.JSONDecodeError as error:
        raise _json_error(source.place(error.lineno), error) from None
    except RecursionError:
        pass  # the builder refuses it below, with the line
    for match in _JSON_TOKEN.finditer(text):
        token = match[0]
        if token == "\n":
            line += 1
        elif token in "[{":
            builder.open(Node([] if token == "[" else {}, source, line))
        elif token in "]}":
            builder.close()
        else:
            builder.add(Node(_json_scalar(token), source, line))
    return builder.roots[0]


def _json_error(place: Place, error: json.JSONDecodeError) -> Refusal:
    reason = f"{error.msg.removesuffix(' at')} at column {error.colno}"
    return Refusal(place, f"this is not valid JSON: {reason}. Check the commas, quotes and brackets.")


def encodable(text: str) -> str:
    """JSON's escapes can spell half of a surrogate pair, which UTF-8 cannot."""
    return _SURROGATE.sub("\ufffd", text)


def _json_scalar(token: str) -> str | None:
    if token[0] != '"':
        return None if token == "null" else token
    return encodable(json.loads(token, strict=False)) if "\\" in token else token[1:-1]


def parse_yaml(source: Source) -> list[Node]:
    """The file's documents that are not empty. Tags are ignored, so nothing is ever constructed."""
    try:
        roots = _compose(source)
    except yaml.MarkedYAMLError as error:
        raise _syntax_error(source, error) from None
    except yaml.reader.ReaderError as error:
        line = source.text.encode().count(b"\n", 0, error.position) + 1
        raise Refusal(source.place(line), "YAML does not allow control characters. Remove it.") from None
    return [root for root in roots if not root.is_empty]


def _compose(source: Source) -> list[Node]:
    # Events and not `yaml.compose`, which recurses in C before any limit can be applied.
    builder = _Builder()
    anchors: dict[str, tuple[Node, int]] = {}
    unfinished: list[tuple[Node, str | None, int]] = []
    aliased = 0
    for event in yaml.parse(source.text, yaml.CBaseLoader):
        line = event.start_mark.line + 1 if event.start_mark else 0
        if isinstance(event, yaml.ScalarEvent):
            node = _scalar_kind(event)(event.value, source, line)
            builder.add(node)
            weight = len(event.value) // _CHARACTERS_PER_NODE
            builder.count += weight
            if event.anchor:
                anchors[event.anchor] = node, 1 + weight
        elif isinstance(event, yaml.CollectionStartEvent):
            node = Node([] if isinstance(event, yaml.SequenceStartEvent) else {}, source, line)
            unfinished.append((node, event.anchor, builder.count))
            builder.open(node)
        elif isinstance(event, yaml.CollectionEndEvent):
            builder.close()
            node, anchor, count_before = unfinished.pop()
            _merge(node)
            if anchor:
                anchors[anchor] = node, builder.count - count_before
        elif isinstance(event, yaml.AliasEvent):
            if event.anchor not in anchors:
                message = (
                    f"no anchor &{event.anchor} ends before this. Put text that starts with * in quotes."
                )
                raise Refusal(source.place(line), message)
            node, size = anchors[event.anchor]
            aliased += size
            if aliased > MAX_ALIASED_NODES:
                message = f"aliases repeat more than {MAX_ALIASED_NODES:,} entries. Use fewer of them."
                raise Refusal(source.place(line), message)
            builder.count += size
            builder.add(type(node)(node.value, source, node.line))
    return builder.roots


def _scalar_kind(event: yaml.ScalarEvent) -> type[Node]:
    if event.style == "|":
        return Block
    if event.style in ("'", '"') and "\n" in event.value:
        return Lines
    return _MergeKey if event.value == "<<" and not event.style else Node


def _merge(node: Node) -> None:
    """Apply a mapping's `<<` key."""
    if isinstance(node.value, dict) and _MERGE in node.value:
        for base in node.value.pop(_MERGE).one_or_more():
            for key, entry in base.mapping().items():
                node.value.setdefault(key, entry)


def _syntax_error(source: Source, error: yaml.MarkedYAMLError) -> DomainError:
    if "nesting depth" in (error.problem or "") and error.problem_mark:  # libyaml's own limit
        return Refusal(source.place(error.problem_mark.line + 1), _TOO_DEEP)
    unfinished = "quoted scalar" in (error.context or "") or "simple key" in (error.context or "")
    mark = (error.context_mark if unfinished else error.problem_mark) or error.context_mark
    node = Node(None, source, mark.line + 1 if mark else 0)
    line = source.lines[min(node.line, len(source.lines)) - 1]
    if node.typed().startswith(("[", "{")):
        return node.error(
            f"YAML needs quotes around text that starts with [ or {{. Write: - {excerpt(node.typed())}"
        )
    remedy = "Indent with spaces, not tabs." if re.match(r" *\t", line) else "Check the indents and quotes."
    return node.error(f"this is not valid YAML: {error.problem}. {remedy}")
