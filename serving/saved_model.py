"""A model's export, run in this process or written for a server."""

from functools import cached_property
from pathlib import Path
from typing import Any

from zoo.models.shared.model import NluModel
from zoo.models.shared.saved_model import Snapshot
from zoo.serving.session import Session, has_small_ops


class Export(Snapshot):
    """A snapshot that can also answer requests."""

    @cached_property
    def session(self) -> Session:
        session = Session.from_graph(self.graph, self.signatures, has_small_ops(self.manifest))
        feeds = {table.initializer.inputs[1]: array for table, array in self.tables}
        session.session.run([table.initializer for table, _ in self.tables], feeds)
        return session


def write(model: NluModel, folder: Path, **record: Any) -> None:
    Snapshot(model, **record).write(folder)
