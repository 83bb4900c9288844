"""YAML drops the end of `- play track #1` as a comment, which its author seldom means."""

import re
from collections.abc import Iterator

from zoo.domain.documents import Lines, Node
from zoo.domain.draft import Draft


def items(node: Node, draft: Draft) -> Iterator[Node]:
    """A list's items, with a report on each that seems to have lost its end."""
    for item in node.sequence():
        if (
            item.source.has_hashes
            and isinstance(item.value, str)
            and re.match(r"\s+#\S", item.typed().removeprefix(item.value))
        ):
            draft.report(
                item.place, "YAML reads the text from # on as a comment. Put it in quotes to keep it."
            )
        yield item


def entries(node: Node, draft: Draft) -> Iterator[Node]:
    """A list's items, or a block's lines without comments or the dashes that some write from habit."""
    if isinstance(node, Lines):
        rows = (row for row in node.rows() if not row.text().startswith("# "))
        yield from (Node(row.text().removeprefix("- "), row.source, row.line) for row in rows)
        return
    yield from items(node, draft)
