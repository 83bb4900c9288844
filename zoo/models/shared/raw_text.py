"""Read the raw text and labels that `NluModel`'s Keras methods take."""

import re
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

import keras
import numpy as np
import tensorflow as tf

from zoo.core.errors import DomainError
from zoo.core.parse import MAX_CHARACTERS, MAX_WORDS
from zoo.domain.grammar import Sample
from zoo.domain.types import Phrase, Span
from zoo.layers.base import Tensor
from zoo.layers.words import strings
from zoo.models.shared.batches import Row, featurize
from zoo.models.shared.labels import Labels

if TYPE_CHECKING:
    from zoo.models.shared.model import NluModel

_FORMS = 'a list of intents, or a dict of lists: "intent", and "slots" or "tags"'


def is_text(x: Any) -> bool:
    """Whether `x` is texts, phrases or a dataset of texts, and not features."""
    if isinstance(x, tf.data.Dataset):
        x = x.element_spec[0] if isinstance(x.element_spec, tuple) else x.element_spec
    if isinstance(x, tf.Tensor | tf.TensorSpec | keras.KerasTensor):
        return bool(x.dtype == tf.string)
    if isinstance(x, Mapping) or not hasattr(x, "__len__") or isinstance(x, tf.data.Dataset):
        return False
    return isinstance(x, str) or isinstance(next(iter(x), ""), str | bytes | Phrase)


def as_strings(x: Any) -> Tensor:
    """One text, or several, as a `[batch]` tensor."""
    if isinstance(x, tf.Tensor):
        return tf.reshape(x, [-1])
    texts = [x] if isinstance(x, str | bytes) else x
    return strings([text.text if isinstance(text, Phrase) else _decoded(text) for text in texts])


def labelled_rows(model: "NluModel", x: Any, y: Any, sample_weight: Any) -> list[Row]:
    """The features and labels of each text, in order. `NluModel.fit` describes the arguments."""
    if isinstance(x, tf.data.Dataset):
        x, y, sample_weight = _columns(x)
    x = _listed(x)
    has_slots = y is None or (isinstance(y, Mapping) and bool(y.keys() - {"intent"}))
    samples = [Sample(phrase) for phrase in _phrases(model.labels, x, y)]
    known = featurize(model, samples)
    rows = []
    for sample in samples:
        if (row := known.get(sample)) is None:
            raise DomainError(
                f"{sample.phrase.text[:60]!r} has no words, or more than {MAX_WORDS} words or "
                f"{MAX_CHARACTERS} characters. Leave it out."
            )
        rows.append(row if has_slots else row | {"tags": np.full_like(row["tags"], -1)})
    if sample_weight is None:
        return rows
    weights = _column("sample_weight", sample_weight, len(rows))
    return [row | {"weight": np.array(w, np.float32)} for row, w in zip(rows, weights, strict=True)]


def _phrases(labels: Labels, x: list[Any], y: Any) -> list[Phrase]:
    if y is None:
        if not all(isinstance(phrase, Phrase) for phrase in x):
            raise ValueError(f"The texts need labels. Give `y`: {_FORMS}.")
        return x
    columns = dict(y) if isinstance(y, Mapping) else {"intent": y}
    if len(labels.intents) == 1:
        columns.setdefault("intent", labels.intents * len(x))
    if set(columns) not in ({"intent"}, {"intent", "slots"}, {"intent", "tags"}):
        raise ValueError(f"`y` has the keys {sorted(columns)}. It must be {_FORMS}.")
    columns = {name: _column(name, column, len(x)) for name, column in columns.items()}
    phrases = []
    for row, text in enumerate(map(_decoded, x)):
        if "tags" in columns:
            spans = _tagged_spans(text, columns["tags"][row])
        else:
            spans = [_span(text, slot) for slot in columns["slots"][row]] if "slots" in columns else []
        intent = _intent(labels, columns["intent"][row])
        phrases.append(Phrase(text, intent, tuple(sorted(spans, key=lambda span: span.start))))
    return phrases


def _intent(labels: Labels, label: Any) -> str | None:
    if not isinstance(label, int | np.integer):
        return None if label is None else _decoded(label) or None
    names = [*labels.intents, None]
    if not 0 <= label < len(names):
        raise DomainError(f"There is no intent number {label}. They run from 0 to {len(names) - 1}.")
    return names[label]


def _span(text: str, slot: Any) -> Span:
    name, start, end = (slot["slot"], slot["start"], slot["end"]) if isinstance(slot, Mapping) else slot[:3]
    if not 0 <= start < end <= len(text):
        raise DomainError(
            f'{text!r}: the slot "{name}" runs from {start} to {end}, which is not in the text.'
        )
    return Span(name, start, end)


def _tagged_spans(text: str, tags: Any) -> list[Span]:
    tags = _decoded(tags).split() if isinstance(tags, str | bytes) else [_decoded(tag) for tag in tags]
    words = list(re.finditer(r"\S+", text))
    if len(tags) != len(words) or not all(re.fullmatch("[Oo]|[BIbi]-.+", tag) for tag in tags):
        raise DomainError(f"{text!r} needs {len(words)} tags, each O, B-SLOT or I-SLOT, and has {tags}.")
    spans: list[Span] = []
    previous = ""
    for word, tag in zip(words, tags, strict=True):
        position, _, slot = tag.partition("-")
        if position.upper() == "I" and slot == previous:
            spans[-1] = spans[-1]._replace(end=word.end())
        elif slot:
            spans.append(Span(slot, *word.span()))
        previous = slot
    return spans


def _columns(dataset: tf.data.Dataset) -> tuple[Any, Any, Any]:
    """A finite dataset's texts, labels and weights, whether or not it is batched."""
    if dataset.cardinality() == tf.data.INFINITE_CARDINALITY:
        raise ValueError("A dataset of raw text is read whole, so it must end. Leave out `repeat`.")
    is_batched = keras.tree.flatten(dataset.element_spec)[0].shape.rank
    rows = list((dataset.unbatch() if is_batched else dataset).as_numpy_iterator())
    if not rows:
        return [], None, None
    x, y, weights = zip(*map(keras.utils.unpack_x_y_sample_weight, rows), strict=True)
    labels = {name: [row[name] for row in y] for name in y[0]} if isinstance(y[0], Mapping) else y
    return x, None if y[0] is None else labels, None if weights[0] is None else weights


def _column(name: str, values: Any, length: int) -> Sequence[Any]:
    if len(listed := _listed(values)) != length:
        raise ValueError(f'There are {length} texts, but "{name}" has {len(listed)} entries.')
    return listed


def _listed(values: Any) -> list[Any]:
    if isinstance(values, str | bytes):
        return [values]
    return list(values.numpy() if isinstance(values, tf.Tensor) else values)


def _decoded(text: Any) -> str:
    return text.decode(errors="replace") if isinstance(text, bytes) else str(text)
