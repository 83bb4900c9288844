"""The one Keras model that every member of the zoo is."""

from collections.abc import Mapping
from dataclasses import asdict
from pathlib import Path
from typing import Any

import keras
import tensorflow as tf

from zoo.core.cues import joiners
from zoo.core.formats import MODEL_FORMAT
from zoo.core.settings import Settings, StrPath, common_settings
from zoo.layers import iob
from zoo.layers.base import Layer, Tensor, Tensors
from zoo.layers.clauses import ClauseCandidates, RequestSplitter
from zoo.layers.context import RequestContext
from zoo.layers.crf import CRF
from zoo.layers.exclusions import Exclusions
from zoo.layers.lists import ListMatcher, readable_tags
from zoo.layers.memory import PhraseMemory
from zoo.layers.moods import MoodGuard, MoodReader
from zoo.layers.rewriting import as_spelled
from zoo.layers.search import SlotSearch
from zoo.layers.shapes import WordShapes
from zoo.layers.spans import SpanDecoder
from zoo.layers.spelling import Speller
from zoo.layers.values import ValueLookup
from zoo.layers.words import WordSplitter, strings
from zoo.models.shared.batches import Batches, Row
from zoo.models.shared.labels import Labels
from zoo.models.shared.raw_text import as_strings, is_text, labelled_rows
from zoo.models.shared.registry import entry_if_known
from zoo.models.shared.saved_model import export_to
from zoo.models.shared.seeds import draw_seed

_PARTS = ("matcher", "featurizer", "scorer", "crf", "memory", "lookup", "search", "speller")
_WORDING_PARTS = ("moods", "guard", "exclusions", "requests")


@keras.saving.register_keras_serializable("zoo")
class NluModel(keras.Model):  # type: ignore[misc]
    """A network with all the text handling around it, so that a `.keras` file is enough to export.

    A call gives logits: `intent`, `[batch, intents + 1]`, and `tags`, `[batch, words, tags]`.
    These and `fit` and `evaluate` take raw text, or the features of `zoo.dataset`.
    `zoo.Parser.from_model` gives parses.
    """

    def __init__(
        self,
        labels: Labels,
        settings: Settings,
        matcher: ListMatcher,
        featurizer: Layer,
        scorer: keras.Model,
        crf: CRF,
        memory: PhraseMemory,
        lookup: ValueLookup,
        search: SlotSearch | None = None,
        moods: MoodReader | None = None,
        guard: MoodGuard | None = None,
        exclusions: Exclusions | None = None,
        requests: RequestSplitter | None = None,
        speller: Speller | None = None,
        **kwargs: Any,
    ) -> None:
        super().__init__(**kwargs)
        self.__dict__.update(labels=labels, settings=dict(settings))
        # A `.keras` file finds its weights by these attributes' names and order.
        self.splitter = WordSplitter()
        self.shapes = WordShapes()
        self.matcher = matcher
        self.featurizer = featurizer
        self.scorer = scorer
        self.crf = crf
        self.memory = memory
        self.spans = SpanDecoder()
        self.lookup = lookup
        self.search = search
        self.context = RequestContext(labels.intents, labels.slots, labels.types, labels.slot_types)
        self.clauses = ClauseCandidates(joiners())
        self.moods = moods
        self.guard = guard
        self.exclusions = exclusions
        self.requests = requests
        self.speller = speller or Speller()
        self.built = True

    def features(self, words: Tensors, encoded: Tensors | None = None) -> Tensors:
        """The network's inputs, from the speller's words and, if at hand, the featurizer's output."""
        common = {"present": words["present"], "lists": self.matcher(words), "shapes": self.shapes(words)}
        if "keys" in self.scorer.input:
            common["keys"] = words["keys"]
        return {**common, **(encoded or self.featurizer(as_spelled(words)))}

    def list_tags(self, text: str) -> list[tuple[str, str]]:
        """Each word with its list matches, as Natarajan et al. write them: `b-city__b-name`, or `o`."""
        words = self.speller(self.splitter(strings([text])))
        tags = readable_tags(self.matcher(words)[0].numpy(), self.labels.types)
        return [(raw.decode(), tag) for raw, tag in zip(words["raw"][0].numpy(), tags, strict=True) if raw]

    def __call__(self, inputs: Any, *args: Any, **options: Any) -> Any:
        is_plain_text = is_text(inputs) and not isinstance(inputs, keras.KerasTensor)
        return super().__call__(as_strings(inputs) if is_plain_text else inputs, *args, **options)

    def call(self, features: Tensors | Tensor, training: bool = False) -> Tensors:
        if not isinstance(features, Mapping):
            features = self.features(self.speller(self.splitter(features)))
        inputs = {name: features[name] for name in self.scorer.input}
        if "lists" in inputs and not self.settings["lists"]:
            inputs["lists"] = tf.zeros_like(inputs["lists"])
        scores: Tensors = self.scorer(inputs, training=training)
        return scores

    def decode(self, scores: Tensor, matching: Tensor, words: Tensors) -> tuple[Tensor, Tensor]:
        """The best tags, and how likely each is to be right. See `SlotSearch` for `matching`."""
        if self.search is None:
            tags = self.crf(scores, words["present"])
            return tags, self.crf.confidences(scores, tags, words["present"])
        may_repeat = self.exclusions.occurs_in(words["text"]) if self.exclusions else None
        found = self.search(*self.crf.potentials(scores), matching, words, may_repeat)
        return found["tags"], found["confidences"]

    def compute_loss(
        self, x: Tensors, y: Tensors, y_pred: Tensors, sample_weight: Tensor = None, training: bool = True
    ) -> Tensor:
        """The joint loss. An intent or a tag of -1 is not labelled, and does not count."""
        labelled = x["present"] & (y["tags"] >= 0)
        losses = self.crf.negative_log_likelihood(y_pred["tags"], tf.maximum(y["tags"], 0), labelled)
        if "intent" in y_pred:
            losses += _cross_entropy(y_pred["intent"], y["intent"])
        if "word_slots" in y_pred:
            slots = tf.where(labelled, iob.slot_of(y["tags"]) + 1, -1)
            losses += tf.reduce_sum(_cross_entropy(y_pred["word_slots"], slots), 1)
        losses *= 1.0 if sample_weight is None else tf.cast(sample_weight, tf.float32)
        return tf.reduce_mean(losses) + sum(self.losses)

    def compile(
        self, optimizer: Any = "adam", loss: Any = None, loss_weights: Any = None, **options: Any
    ) -> None:
        """As in Keras, but the loss is the model's own."""
        if loss is not None or loss_weights is not None:
            raise ValueError(
                "This model has its own loss: the tags' negative log-likelihood plus the intent's "
                "cross-entropy. Leave out `loss` and `loss_weights`, or train `model.scorer` with yours."
            )
        options.setdefault("jit_compile", False)  # XLA has no string ops
        super().compile(optimizer, **options)

    def compile_from_config(self, config: dict[str, Any]) -> None:
        self.compile(**keras.saving.deserialize_keras_object(config))
        self.optimizer.build(self.trainable_variables)

    def fit(
        self,
        x: Any = None,
        y: Any = None,
        batch_size: int | None = None,
        *args: Any,
        validation_split: float = 0.0,
        validation_data: Any = None,
        shuffle: bool = True,
        sample_weight: Any = None,
        **options: Any,
    ) -> keras.callbacks.History:
        """As in Keras. Raw text is taken as it is, whereas `zoo.dataset` samples a domain's grammar.

        Args:
            x: Texts; a `tf.data.Dataset` of (text, labels); the result of `zoo.load_phrases`; or that of
                `zoo.dataset`.
            y: For texts, their intents, by name or number, with None for out of scope. To teach slots too, a
                dict of those as "intent", and either "slots", a list of (slot, start, end) for each text, or
                "tags", an IOB tag such as "B-city" for each of a text's space-separated words.
            batch_size: For raw text, even in a batched dataset. The default is the setting `batch_size`.
        """
        held_out_size = options.pop("validation_batch_size", None) or batch_size
        if is_text(validation_data):
            validation_data = (validation_data,)
        if isinstance(validation_data, tuple | list) and is_text(validation_data[0]):
            held_out = labelled_rows(self, *keras.utils.unpack_x_y_sample_weight(tuple(validation_data)))
            validation_data = self._batched(held_out, held_out_size)
        if is_text(x):
            rows = labelled_rows(self, x, y, sample_weight)
            if validation_split and validation_data is None:
                kept = int(len(rows) * (1 - validation_split))
                rows, validation_data = rows[:kept], self._batched(rows[kept:], held_out_size)
            x = self._batched(rows, batch_size, draw_seed() if shuffle else None)
            y, batch_size, sample_weight, validation_split = None, None, None, 0.0
        return super().fit(
            x,
            y,
            batch_size,
            *args,
            validation_split=validation_split,
            validation_data=validation_data,
            shuffle=shuffle and not isinstance(x, tf.data.Dataset),
            sample_weight=sample_weight,
            **options,
        )

    def evaluate(
        self, x: Any = None, y: Any = None, batch_size: int | None = None, *args: Any, **options: Any
    ) -> Any:
        """The loss, on what `fit` takes. For error rates, use `zoo.evaluation.evaluate`."""
        if not is_text(x):
            return super().evaluate(x, y, batch_size, *args, **options)
        rows = labelled_rows(self, x, y, options.pop("sample_weight", None))
        return super().evaluate(self._batched(rows, batch_size), None, None, *args, **options)

    def predict(self, x: Any, batch_size: int | None = None, *args: Any, **options: Any) -> Tensors:
        """The logits, as arrays. Those past the end of a text mean nothing."""
        if is_text(x) and not isinstance(x, tf.data.Dataset):
            x, batch_size = tf.data.Dataset.from_tensor_slices(as_strings(x)).batch(batch_size or 32), None
        logits = super().predict(x, batch_size, *args, **options)
        return {
            name: part.to_tensor().numpy() if isinstance(part, tf.RaggedTensor) else part
            for name, part in logits.items()
        }

    def _batched(self, rows: list[Row], size: int | None, seed: int | None = None) -> tf.data.Dataset:
        return Batches(rows, size or self.settings["batch_size"], seed).as_dataset()

    def export(self, filepath: StrPath, format: str = "tf_saved_model") -> None:
        """Write the text-in SavedModel that `zoo.load` and TensorFlow Serving run, as this folder."""
        if format != "tf_saved_model":
            raise ValueError(
                f'The text handling runs only in TensorFlow, so the format cannot be "{format}".'
            )
        export_to(self, Path(filepath))

    def summary(self, *args: Any, **options: Any) -> None:
        """The trained network's layers, with their shapes. The text handling around it has none to show."""
        self.scorer.summary(*args, **{"expand_nested": True, **options})

    def get_layer(self, name: str | None = None, index: int | None = None) -> keras.Layer:
        """By its name in `summary`, or by its name or index in `layers`."""
        if index is not None or any(layer.name == name for layer in self.layers):
            return super().get_layer(name, index)
        nested = (inner for layer in self.scorer.layers for inner in getattr(layer, "layers", ()))
        found = next((layer for layer in nested if layer.name == name), None)
        return found or self.scorer.get_layer(name)

    def get_config(self) -> dict[str, Any]:
        parts = {
            name: keras.saving.serialize_keras_object(getattr(self, name)) for name in _PARTS + _WORDING_PARTS
        }
        return {
            "format": MODEL_FORMAT,
            "name": self.name,
            "labels": asdict(self.labels),
            "settings": self.settings,
            **parts,
        }

    @classmethod
    def from_config(cls, config: dict[str, Any]) -> "NluModel":
        if config["format"] > MODEL_FORMAT:
            raise ValueError(
                f"it has model format {config['format']}, newer than {MODEL_FORMAT}. Upgrade nlu-zoo."
            )
        entry_if_known(config["name"])  # importing an installed plug-in registers its layers
        parts = {
            name: keras.saving.deserialize_keras_object(config.get(name)) for name in _PARTS + _WORDING_PARTS
        }
        settings = common_settings() | config["settings"]  # an earlier release had fewer
        return cls(Labels(**config["labels"]), settings, name=config["name"], **parts)


def _cross_entropy(logits: Tensor, classes: Tensor) -> Tensor:
    """The cross-entropy, which is 0 for a class of -1."""
    return -tf.reduce_sum(tf.one_hot(classes, logits.shape[-1]) * tf.nn.log_softmax(logits), -1)
