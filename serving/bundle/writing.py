"""Write a bundle as a SavedModel."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

import tensorflow as tf
from tensorflow.core.protobuf.meta_graph_pb2 import MetaGraphDef

from zoo.core.formats import MODEL_FORMAT
from zoo.layers.words import name_table
from zoo.models.shared.saved_model import meta_graph, write_saved
from zoo.serving.bundle.graph import build_signatures
from zoo.serving.bundle.members import Members
from zoo.serving.bundle.store import Store

_PHRASES = 16


def write_bundle(
    name: str, sources: Mapping[str, Path], folder: Path, advance: Callable[[int, int], None]
) -> list[str]:
    """Fill an empty folder from each domain's version folder. Returns one domain of each group."""
    members, store, graph = Members(), Store(), tf.Graph()
    for done, (domain, version) in enumerate(sources.items(), 1):
        members.add(domain, version)
        advance(done, len(sources))
    numbers = name_table(list(sources))
    with graph.as_default():
        definitions = build_signatures(members, numbers, store)
        saved = meta_graph(graph, definitions, store.saver())
    _keep_branches_apart(saved)
    write_saved(folder, saved, store.variables(), _manifest(name, members))
    return list({member.group: domain for domain, member in members.domains.items()}.values())


def _keep_branches_apart(saved: MetaGraphDef) -> None:
    """By default a server merges a switch's branches into one graph, and each request visits them all."""
    for function in saved.graph_def.library.function:
        for node in function.node_def:
            if node.op in ("Case", "StatelessCase"):
                node.attr["_lower_using_switch_merge"].b = False


def _manifest(name: str, members: Members) -> dict[str, Any]:
    domains = {domain: member.manifest for domain, member in members.domains.items()}
    return {
        "format": MODEL_FORMAT,
        "name": name,
        "model": "bundle",
        **{
            key: sorted({label for own in domains.values() for label in own[key]})
            for key in ("intents", "slots")
        },
        "phrases": [text for own in domains.values() for text in own["phrases"][:1]][:_PHRASES],
        "domains": domains,
    }
