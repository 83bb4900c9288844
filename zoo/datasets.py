"""From a domain to batches of features and labels."""

import os
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeAlias

import numpy as np
import numpy.typing as npt
import tensorflow as tf

from zoo.domain.grammar import Grammar, Sample
from zoo.domain.out_of_scope import out_of_scope_samples
from zoo.domain.types import Domain, Phrase
from zoo.errors import DomainError, suggest
from zoo.layers.base import Tensors
from zoo.layers.words import in_batches
from zoo.models.assembly import as_domain
from zoo.models.model import NluModel
from zoo.settings import Settings, StrPath

Row: TypeAlias = dict[str, npt.NDArray[Any]]
_LABELS = ("intent", "tags")
_BATCHES_SORTED_TOGETHER = 4
_MOST_THREADS = 4


def dataset(
    model: NluModel,
    data: Domain | StrPath | Sequence[Phrase],
    *,
    seed: int = 0,
    advance: Callable[[int, int], None] | None = None,
) -> tf.data.Dataset:
    """Shuffled batches of (features, labels) for `model.fit`.

    A domain is sampled by its grammar; a list of phrases, such as a validation set, is taken as it is.
    `advance(done, total)` is told how many utterances have been prepared.
    """
    if isinstance(data, Sequence) and not isinstance(data, str):
        samples = [Sample(phrase) for phrase in data]
    else:
        samples = draw_samples(as_domain(data), model.settings, seed)
    return batches(featurize(model, samples, advance), model.settings["batch_size"], seed)


def draw_samples(domain: Domain, settings: Settings, seed: int) -> list[Sample]:
    grammar = Grammar(
        domain, seed, settings["swap_share"], settings["invent_share"], settings["reword_share"]
    )
    samples = grammar.sample(max(settings["samples"], 2 * sum(1 for _ in domain.phrases())))
    count = len(samples)
    samples += grammar.replies(round(count * settings["reply_share"]))
    return samples + out_of_scope_samples(
        domain, grammar.fillers, round(count * settings["out_of_scope_share"]), seed
    )


def featurize(
    model: NluModel, samples: Sequence[Sample], advance: Callable[[int, int], None] | None = None
) -> list[Row]:
    """Each sample's features and labels. Repeats are computed once, and texts past the limit left out."""
    distinct = list(dict.fromkeys(samples))
    _check_labels(model, distinct)

    def prepare(numbered: tuple[Any, Tensors]) -> dict[Sample, Row]:
        numbers, words = numbered
        batch = [distinct[number] for number in numbers]
        columns = {name: feature.numpy() for name, feature in model.features(words).items()}
        intents = np.array([model.labels.intent_number(sample.phrase.intent) for sample in batch], np.int32)
        tags = model.labels.tag([sample.phrase for sample in batch], words)
        columns["intent"] = np.where([sample.is_reply for sample in batch], -1, intents)
        columns["tags"] = np.where((intents < len(model.labels.intents))[:, None], tags, -1)
        kept = np.flatnonzero(columns["present"][:, 0])
        return {batch[n]: {name: column[n] for name, column in columns.items()} for n in kept}

    rows: dict[Sample, Row] = {}
    with ThreadPoolExecutor(min(os.cpu_count() or 1, _MOST_THREADS)) as pool:
        for prepared in pool.map(prepare, in_batches([sample.phrase.text for sample in distinct], 128)):
            rows |= prepared
            if advance:
                advance(len(rows), len(distinct))
    return [rows[sample] for sample in samples if sample in rows]


def batches(rows: Sequence[Row], size: int, seed: int) -> tf.data.Dataset:
    """One pass over the rows, in a new order each time."""
    if not rows:
        raise DomainError("There is nothing to train on: no phrase has any words.")
    random = np.random.default_rng(seed % 2**32)
    lengths = np.array([row["present"].sum() for row in rows])
    count = -(-len(rows) // size)

    def generate() -> Iterator[tuple[Row, Row]]:
        # Sorting a few batches' worth by length saves padding, and keeps each batch mixed.
        shuffled = random.permutation(len(rows))
        pool = np.arange(len(rows)) // (size * _BATCHES_SORTED_TOGETHER)
        groups = np.array_split(shuffled[np.lexsort([lengths[shuffled], pool])], count)
        for group in random.permutation(count):
            yield _split(collate([rows[number] for number in groups[group]]))

    specs = {name: tf.TensorSpec(_batch_shape(array), array.dtype) for name, array in rows[0].items()}
    data = tf.data.Dataset.from_generator(generate, output_signature=_split(specs))
    return data.apply(tf.data.experimental.assert_cardinality(count))


def collate(rows: Sequence[Row]) -> Row:
    """Stack rows, padding with zeros."""
    batch = {}
    for name in rows[0]:
        arrays = [row[name] for row in rows]
        batch[name] = np.zeros((len(rows), *max(array.shape for array in arrays)), arrays[0].dtype)
        for number, array in enumerate(arrays):
            place: Any = (number, *map(slice, array.shape))
            batch[name][place] = array
    return batch


def _batch_shape(row: npt.NDArray[Any]) -> tuple[int | None, ...]:
    return (None, None, *row.shape[1:]) if row.ndim else (None,)


def _split(columns: dict[str, Any]) -> tuple[dict[str, Any], dict[str, Any]]:
    return {name: columns[name] for name in columns if name not in _LABELS}, {
        name: columns[name] for name in _LABELS
    }


def _check_labels(model: NluModel, samples: Sequence[Sample]) -> None:
    labels = model.labels
    slots = {
        name: [labels.slots[n] for n in own]
        for name, own in zip(labels.intents, labels.intent_slots, strict=True)
    }
    for phrase, _ in samples:
        if phrase.intent is None:
            continue
        where = phrase.place or repr(phrase.text)
        if phrase.intent not in slots:
            raise DomainError(
                f'{where}: the model has no intent "{phrase.intent}". {suggest(phrase.intent, slots)}'
            )
        for span in phrase.spans:
            if span.slot not in (known := slots[phrase.intent]):
                raise DomainError(
                    f'{where}: {phrase.intent} has no slot "{span.slot}". {suggest(span.slot, known)}'
                )
