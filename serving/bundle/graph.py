"""A bundle's graph: encode the batch once, choose each row's domain, then run each domain on its rows."""

from collections.abc import Callable, Collection, Sequence
from functools import partial
from typing import Any

import numpy as np
import tensorflow as tf
from tensorflow.core.framework.tensor_pb2 import TensorProto

from zoo.core import formats
from zoo.layers.base import Tensor, Tensors
from zoo.layers.lookup import Table, fingerprint
from zoo.models.shared.saved_model import is_list, signature
from zoo.serving.bundle.members import Group, Members
from zoo.serving.bundle.store import Column, Store

# A server copies a constant many times as it loads, but needs the small ones to work out shapes, and
# pre-packs the encoder's matrices only if they are constants.
_LARGEST_CONSTANT, _LARGEST_IN_ENCODER = 20_000, 4_000_000  # bytes
_NO_DOMAIN = -1
_OUTPUT_TYPES = {
    **dict.fromkeys(("confidence", "confidences"), tf.float32),
    **dict.fromkeys(("count", "starts", "ends", "listed", "requests"), tf.int32),
}
"""By the last word of an output's name. The others are strings."""

Head = Callable[[Tensor, Tensors], Tensors]
"""From a domain's number and some rows' inputs to their outputs."""


def build_signatures(members: Members, numbers: Table, store: Store) -> dict[str, Any]:
    """Add a bundle to the current graph. `numbers` is the `name_table` of its domains."""
    text, domain = _strings("text"), _strings("domain")
    request = {name: _strings(name) for name in formats.CONTEXT_INPUTS}
    constants = _Constants([members.encoder_constants], store, _LARGEST_IN_ENCODER)
    encoded = members.encoder({"text": text}, constants.of(0))
    names = list(members.domains)
    # The encoder reads each text's possible clauses too, except in the exports of releases up to 0.2.
    owners = encoded.get("owners", tf.range(tf.size(text)))
    wholes = tf.reshape(tf.where(encoded.get("whole", owners >= 0)), [-1])
    named = numbers(fingerprint(domain)) - 1
    nearest = _nearest(members, tf.gather(encoded["sentence"], wholes), store)

    definitions = {}
    for key, context in ((formats.DEFAULT, {}), (formats.WITH_CONTEXT, request)):
        answer = partial(_by_domain, _head(members, key, store), members.groups[0].heads[key].outputs, owners)
        inputs = _used(members, key, encoded | context)
        outputs = _in_domain(answer(named, inputs), domain, named)
        definitions[formats.IN_DOMAIN[key]] = signature({"text": text, "domain": domain} | context, outputs)
        outputs = _routed(answer(nearest, inputs), tf.gather(names, nearest), context)
        definitions[key] = signature({"text": text} | context, outputs)
    return definitions


class _Constants:
    """The constants of a program, for each domain that runs it."""

    def __init__(
        self, domains: Sequence[Sequence[bytes]], store: Store, largest: int = _LARGEST_CONSTANT
    ) -> None:
        self._columns: list[bytes | Column] = []
        for values in zip(*domains, strict=True):
            same = len(set(values)) == 1
            small = same and len(values[0]) <= largest
            self._columns.append(values[0] if small else store.add(values[:1] if same else values))
        stored = [column.places for column in self._columns if isinstance(column, Column)]
        self._places = np.array([np.broadcast_to(places, len(domains)) for places in stored], np.int32).T

    def of(self, domain: Tensor) -> list[Tensor]:
        places = iter(tf.unstack(tf.gather(self._places, domain)) if self._places.size else ())
        return [
            column.read(next(places)) if isinstance(column, Column) else _constant(column)
            for column in self._columns
        ]


def _head(members: Members, key: str, store: Store) -> Head:
    """One branch for each group. It is traced once, for the signatures with a domain and without."""

    def branch(group: Group) -> Head:
        constants = _Constants([domain[key] for domain in group.constants], store)
        return lambda place, inputs: group.heads[key](inputs, constants.of(place))

    branches = [branch(group) for group in members.groups]
    homes = np.array([(member.group, member.place) for member in members.domains.values()], np.int32)

    def run(domain: Tensor, inputs: Tensors) -> Tensors:
        group, place = tf.unstack(tf.gather(homes, domain), 2)
        calls = [partial(branch, place, inputs) for branch in branches]
        outputs: Tensors = tf.switch_case(group, calls) if calls[1:] else calls[0]()
        return outputs

    traced: Head = tf.function(run, autograph=False)
    return traced


def _by_domain(
    head: Head, names: Collection[str], owners: Tensor, domains: Tensor, inputs: Tensors
) -> Tensors:
    """Each text's outputs from its own domain, and blank ones for `_NO_DOMAIN`.

    The context has a row for each text. The other inputs' rows belong to the texts that `owners` number.
    """
    distinct = tf.unique(tf.gather(domains, tf.where(domains > _NO_DOMAIN)[:, 0])).y

    def step(done: Tensor, sources: Tensor, so_far: Tensors) -> tuple[Tensor, Tensor, Tensors]:
        domain = tf.gather(distinct, done)
        own = tf.equal(domains, domain)
        texts, clauses = (tf.reshape(tf.where(mask), [-1]) for mask in (own, tf.gather(own, owners)))
        rows = {name: texts if name in formats.CONTEXT_INPUTS else clauses for name in inputs}
        outputs = head(domain, {name: tf.gather(tensor, rows[name]) for name, tensor in inputs.items()})
        appended = tf.size(so_far["intent"]) + tf.cumsum(tf.cast(own, tf.int32), exclusive=True)
        joined = {name: _append(so_far[name], outputs[name]) for name in names}
        return done + 1, tf.where(own, appended, sources), joined

    blank = {name: tf.zeros([1] * (1 + is_list(name)), _output_type(name)) for name in names}
    shapes = {name: tf.TensorShape([None] * tensor.shape.rank) for name, tensor in blank.items()}
    _, sources, outputs = tf.while_loop(
        lambda done, *_: done < tf.size(distinct),
        step,
        (0, tf.zeros_like(domains), blank),
        (tf.TensorShape([]), tf.TensorShape([None]), shapes),
    )
    return {name: tf.gather(tensor, sources) for name, tensor in outputs.items()}


def _output_type(name: str) -> tf.DType:
    return _OUTPUT_TYPES.get(name.rpartition("_")[2], tf.string)


def _append(first: Tensor, second: Tensor) -> Tensor:
    """Join rows, padding lists to the wider of the two."""
    second = tf.ensure_shape(second, first.shape)
    if first.shape.rank == 2:
        gap = (tf.shape(second) - tf.shape(first))[1] * tf.constant([[0, 0], [0, 1]])
        fill = tf.zeros([], first.dtype)
        first = tf.pad(first, tf.maximum(gap, 0), constant_values=fill)
        second = tf.pad(second, tf.maximum(-gap, 0), constant_values=fill)
    return tf.ensure_shape(tf.concat([first, second], 0), [None] * first.shape.rank)


def _nearest(members: Members, sentences: Tensor, store: Store) -> Tensor:
    """For each sentence, the domain of the intent whose mean example is nearest."""
    centroids = [member.centroids for member in members.domains.values()]
    table = np.concatenate(centroids).T
    owners = np.repeat(np.arange(len(centroids), dtype=np.int32), [len(own) for own in centroids])
    stored = store.add([tf.make_tensor_proto(table).SerializeToString()])
    cosines = tf.matmul(tf.reshape(sentences, [-1, len(table)]), stored.read(stored.places[0]))
    return tf.gather(owners, tf.argmax(cosines, 1))


def _in_domain(outputs: Tensors, domain: Tensor, number: Tensor) -> Tensors:
    domain, known = tf.strings.unicode_transcode(domain, "UTF-8", "UTF-8"), number > _NO_DOMAIN
    message = tf.strings.join(['The bundle has no domain "', domain, '".'])
    errors = {name: tf.where(known, outputs.get(name, ""), message) for name in ("error", "context_error")}
    return outputs | errors | {"domain": tf.where(known, domain, "")}


def _routed(outputs: Tensors, domain: Tensor, request: Tensors) -> Tensors:
    if request:
        message = "`intents`, `expected_slot` and `values` belong to one domain of a bundle. Name the domain."
        given = tf.not_equal(tf.strings.join(list(request.values())), "")
        outputs = outputs | {"context_error": tf.where(given, message, "")}
    return outputs | {"domain": tf.where(tf.equal(outputs["intent"], ""), "", domain)}


def _used(members: Members, key: str, inputs: Tensors) -> Tensors:
    return {name: inputs[name] for group in members.groups for name in group.heads[key].inputs}


def _strings(name: str) -> Tensor:
    return tf.compat.v1.placeholder(tf.string, [None], name)


def _constant(value: bytes) -> Tensor:
    tensor = TensorProto.FromString(value)
    return tf.raw_ops.Const(value=tensor, dtype=tensor.dtype)
