"""YAML drops the end of `- play track #1` as a comment, which its author seldom means."""

import re
from collections.abc import Iterator

from zoo.domain.documents import Node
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
