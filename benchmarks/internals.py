"""Time each use of a library's private parts against its public counterpart, for docs/design.md.

Usage: python benchmarks/internals.py DOMAIN

It prints seconds of CPU, for the default model.
"""

from __future__ import annotations

import sys
import time
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory

import zoo
from zoo.core.reuse import reusing
from zoo.core.threads import choose_threads

STEPS, REQUESTS = 100, 200


def seconds(action: Callable[[], object]) -> float:
    start = time.process_time()
    action()
    return time.process_time() - start


def report(name: str, ours: float, public: float) -> None:
    print(f"{name}: {ours:.2f} s, against {public:.2f} s", flush=True)


def time_training(domain: zoo.Domain) -> zoo.NluModel:
    import keras
    import tensorflow as tf

    from zoo.training.datasets import domain_samples, prepare_batches
    from zoo.training.steps import compiled_step

    def train(model: zoo.NluModel, steps: int) -> float:
        def run() -> None:
            step = compiled_step(model, batches.spec)
            for _ in range(steps):
                step(batch)

        return seconds(run)

    with reusing():
        first, second, fused, plain = (zoo.build(domain=domain, seed=0, samples=1) for _ in range(4))
        batches = prepare_batches(first, domain_samples(first, domain, 0), 0)
        batch = tf.nest.map_structure(tf.constant, next(iter(batches)))
        train(first, 1)
        shared = train(second, 1)
    report("A second domain's first step, shared", shared, train(fused, 1))
    plain.compile(keras.optimizers.Adam(global_clipnorm=plain.settings["clip_norm"]))
    report(f"Tracing and {STEPS} steps, FusedAdam", train(fused, STEPS), train(plain, STEPS))
    return fused


def time_serving(version: Path) -> None:
    import tensorflow as tf

    from zoo.serving.ops import read_graph
    from zoo.serving.session import Session, session_config
    from zoo.serving.session_internals import import_graph

    saved, graph = read_graph(version), tf.Graph()
    with graph.as_default():
        public = seconds(lambda: tf.import_graph_def(saved.graph_def, name=""))
    report("Importing the graph", seconds(lambda: import_graph(saved.graph_def)), public)

    ours = Session(version, one_thread=True)
    plain = tf.compat.v1.Session(graph=tf.Graph(), config=session_config(one_thread=True))
    signature = tf.compat.v1.saved_model.load(plain, ["serve"], str(version)).signature_def["serving_default"]
    fetches, texts = [info.name for info in signature.outputs.values()], [b"a table for two tonight"]
    calls = (
        lambda: ours.run("serving_default", {"text": texts}),
        lambda: plain.run(fetches, {signature.inputs["text"].name: texts}),
    )
    for call in calls:
        call()
    report(f"{REQUESTS} requests", *(sum(seconds(call) for _ in range(REQUESTS)) for call in calls))


if __name__ == "__main__":
    choose_threads(zoo.list_models()[0])
    model = time_training(zoo.load_domain(sys.argv[1]))
    with TemporaryDirectory() as folder:
        model.export(folder)
        time_serving(Path(folder))
