"""The CPU time that each text layer takes of one parse, and that building it takes of a training.

Usage: python benchmarks/text_layers.py DOMAIN TEXT...
"""

import sys
import time
from collections.abc import Callable

import tensorflow as tf
from tensorflow.core.protobuf.config_pb2 import CallableOptions

import zoo
from zoo.core.settings import common_settings
from zoo.layers.base import Tensor, Tensors
from zoo.layers.values import ValueLookup
from zoo.layers.words import split_words, strings
from zoo.models.shared.assembly import list_matcher
from zoo.models.shared.spelling import spelling_for
from zoo.serving.session import session_config

RUNS = 400


def built(name: str, build: Callable[[], Tensor]) -> Tensor:
    started = time.process_time()
    layer = build()
    print(f"building {name}: {time.process_time() - started:.2f} s")
    return layer


def microseconds(step: Callable[[Tensors], Tensor], inputs: Tensors) -> float:
    """The least of five means, which includes about 20 µs for calling a session."""
    with tf.Graph().as_default(), tf.compat.v1.Session(config=session_config(one_thread=True)) as session:
        feeds = {name: tf.compat.v1.placeholder(x.dtype, [None] * x.shape.rank) for name, x in inputs.items()}
        outputs = [tf.identity(output).op for output in tf.nest.flatten(step(feeds))]
        options = CallableOptions(feed=[x.name for x in feeds.values()], target=[op.name for op in outputs])
        run, arrays, means = (
            session._make_callable_from_options(options),
            [x.numpy() for x in inputs.values()],
            [],
        )
        for _ in range(5):
            started = time.process_time()
            for _ in range(RUNS):
                run(*arrays)
            means.append((time.process_time() - started) / RUNS)
    return 1e6 * min(means)


def main(path: str, *texts: str) -> None:
    domain, settings = zoo.load_domain(path), common_settings() | {"spelling": True}
    split_words(strings(texts))  # TensorFlow's start is no part of it
    varied, speller = built("the speller and the variants", lambda: spelling_for(domain, settings))
    matcher = built("the matcher", lambda: list_matcher(varied, settings))
    built("the lookup", lambda: ValueLookup([kind.values for kind in varied.types.values()]))
    for text in texts:
        words = split_words(strings([text]))
        steps = {"splitter": lambda words: split_words(words["text"]), "speller": speller, "matcher": matcher}
        print(text, *(f"{name} {microseconds(step, words):.0f} µs" for name, step in steps.items()), sep="; ")


if __name__ == "__main__":
    main(*sys.argv[1:])
