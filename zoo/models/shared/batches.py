"""From labelled utterances to batches of features and labels."""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import TYPE_CHECKING, Any, TypeAlias

import numpy as np
import numpy.typing as npt
import tensorflow as tf

from zoo.core.errors import DomainError, suggest
from zoo.core.threads import ENCODING_THREADS
from zoo.domain.grammar import Sample
from zoo.layers.base import Tensors
from zoo.layers.words import in_batches

if TYPE_CHECKING:
    from zoo.models.shared.model import NluModel

Row: TypeAlias = dict[str, npt.NDArray[Any]]
_LABELS = ("intent", "tags")
_BATCHES_SORTED_TOGETHER = 4


def featurize(
    model: "NluModel", samples: Sequence[Sample], advance: Callable[[int, int], None] | None = None
) -> dict[Sample, Row]:
    """Each sample's features and labels. Repeats are computed once, and texts past the limit left out."""
    distinct = list(dict.fromkeys(samples))
    _check_labels(model, distinct)

    def prepare(numbered: tuple[Any, Tensors]) -> dict[Sample, Row]:
        numbers, words = numbered[0], model.speller(numbered[1])
        batch = [distinct[number] for number in numbers]
        columns = {name: feature.numpy() for name, feature in model.features(words).items()}
        intents = np.array([model.labels.intent_number(sample.phrase.intent) for sample in batch], np.int32)
        tags = model.labels.tag([sample.phrase for sample in batch], words)
        columns["intent"] = np.where([sample.is_reply for sample in batch], -1, intents)
        columns["tags"] = np.where((intents < len(model.labels.intents))[:, None], tags, -1)
        kept = np.flatnonzero(columns["present"][:, 0])
        return {batch[n]: {name: column[n] for name, column in columns.items()} for n in kept}

    rows: dict[Sample, Row] = {}
    with ThreadPoolExecutor(ENCODING_THREADS) as pool:
        for prepared in pool.map(prepare, in_batches([sample.phrase.text for sample in distinct], 128)):
            rows |= prepared
            if advance:
                advance(len(rows), len(distinct))
    return rows


class Batches:
    """Iterating makes one pass over the rows, in a new order each time if there is a seed."""

    def __init__(self, rows: Sequence[Row], size: int, seed: int | None) -> None:
        if not rows:
            raise DomainError("There is nothing to train on: no phrase has any words.")
        self._rows, self._size = rows, size
        self._random = None if seed is None else np.random.default_rng(seed % 2**32)
        self._lengths = np.array([row["present"].sum() for row in rows])
        self.spec = _split({name: tf.TensorSpec(_batch_shape(x), x.dtype) for name, x in rows[0].items()})

    def __len__(self) -> int:
        return -(-len(self._rows) // self._size)

    def __iter__(self) -> Iterator[tuple[Any, ...]]:
        for group in self._groups():
            yield _split(collate([self._rows[number] for number in group]))

    def _groups(self) -> list[npt.NDArray[np.intp]]:
        if self._random is None:
            return np.array_split(np.arange(len(self._rows)), len(self))
        # Sorting a few batches' worth by length saves padding, and keeps each batch mixed.
        shuffled = self._random.permutation(len(self._rows))
        pool = np.arange(len(self._rows)) // (self._size * _BATCHES_SORTED_TOGETHER)
        groups = np.array_split(shuffled[np.lexsort([self._lengths[shuffled], pool])], len(self))
        return [groups[number] for number in self._random.permutation(len(self))]

    def as_dataset(self) -> tf.data.Dataset:
        """For Keras. Going through tf.data adds a fifth to the time of a small model's step."""
        wrapped = tf.data.Dataset.from_generator(self.__iter__, output_signature=self.spec)
        return wrapped.apply(tf.data.experimental.assert_cardinality(len(self)))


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


def _split(columns: dict[str, Any]) -> tuple[Any, ...]:
    """Features, labels and any weights, as Keras takes them."""
    labels = {name: columns.pop(name) for name in _LABELS}
    weights = columns.pop("weight", None)
    return (columns, labels) if weights is None else (columns, labels, weights)


def _check_labels(model: "NluModel", samples: Sequence[Sample]) -> None:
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
