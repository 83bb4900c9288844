"""What a model's file is given, and what it gives back."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Self, TypeAlias

import keras
import numpy as np

from zoo.core.settings import Settings
from zoo.domain.grammar import Grammar, Sample, annotated_values
from zoo.domain.types import Domain
from zoo.layers import iob
from zoo.layers.base import Layer, Tensor
from zoo.layers.features import ChannelDropout
from zoo.layers.search import SlotSearch
from zoo.layers.shapes import CASE_FEATURES, SHAPE_FEATURES
from zoo.models.shared.labels import Labels, types_of
from zoo.models.shared.samples import draw_samples, training_grammar
from zoo.pretrained.encoders import choose_encoder

_TRANSITION_GAIN = 5.0  # a bi-LSTM's scores grow much faster than transitions do


class Network(NamedTuple):
    """The part of a model that is its own. Everything before and after it is shared."""

    featurizer: Layer
    """From `WordSplitter`'s output to a dict of features. It is not trained, so it runs once a sample."""
    scorer: keras.Model
    """From those features, `present`, `lists` and `shapes` to logits: `intent` and `tags`."""
    learn_transitions: bool = False
    """True for a CRF, False for a softmax on each word."""
    transition_gain: float = 1.0
    search: SlotSearch | None = None
    """It decodes in place of the CRF."""
    clause_head: Sequence[Tensor] | None = None
    """The weights with which `MoodReader` reads the feature `states`, if the featurizer has them."""


@dataclass(frozen=True)
class Recipe:
    """What a model's function is given."""

    domain: Domain
    labels: Labels
    settings: Settings
    seed: int
    grammar: Grammar
    samples: list[Sample]
    """What the model will train on."""

    @classmethod
    def of(cls, domain: Domain, settings: Settings, seed: int) -> Self:
        grammar = training_grammar(domain, settings, seed)
        samples = draw_samples(domain, grammar, settings, seed)
        examples = [sample.phrase for sample in samples] if settings["remember_phrases"] else []
        labels = Labels.of(domain, examples, settings["borrow_slots"])
        return cls(domain, labels, settings, seed, grammar, samples)

    def word_inputs(self) -> dict[str, Tensor]:
        """Symbolic inputs for the features that every model gets."""
        return {
            "present": keras.Input((None,), dtype="bool", name="present"),
            "lists": keras.Input((None, len(self.labels.types)), dtype="int32", name="lists"),
            "shapes": keras.Input((None, SHAPE_FEATURES), name="shapes"),
        }

    def encoder_name(self) -> str:
        """The setting `encoder`, or for `auto` the one that suits the domain's language."""
        return choose_encoder(self.settings, self.labels.language)

    def list_dropout(self) -> ChannelDropout:
        """Hides each list about as often as it is expected to miss a value."""
        annotated = annotated_values(self.domain)
        floor = self.settings["list_dropout"]
        rates = []
        for name, kind in types_of(self.domain).items():
            counts = Counter(text.casefold() for text in annotated.get(name, ()))
            listed = {
                form.casefold() for value in kind.values[:100_000] for form in (value.text, *value.synonyms)
            }
            # Good-Turing: the share of values seen only once estimates the share never seen.
            once = [text for text, count in counts.items() if count == 1]
            unlisted = sum(text not in listed for text in once) * (not kind.builtin and not kind.patterns)
            missed = (unlisted + floor * (len(once) - unlisted)) / (counts.total() + 1)
            rates.append(0.0 if kind.closed or not floor else min(floor + missed, 0.9))
        return ChannelDropout(rates)

    def own_list_scores(self) -> keras.layers.Dense:
        """For `GazetteerIndicators`. At first it adds `list_prior` to the tags of each list's own slots."""
        labels = self.labels
        kernel = np.zeros((2, len(labels.types), labels.tag_count))
        for slot, kind in enumerate(labels.slot_types):
            kernel[[0, 1], kind, [iob.begin_tag(slot), iob.inside_tag(slot)]] = self.settings["list_prior"]
        layer = keras.layers.Dense(labels.tag_count, use_bias=False)
        layer.build((None, None, 2 * len(labels.types)))
        layer.set_weights([kernel.reshape(-1, labels.tag_count)])
        return layer

    def with_slot_search(self, featurizer: Layer, scorer: keras.Model) -> Network:
        """A network under a CRF. The fewer phrases repeat a slot, the more a repeat of it costs."""
        uses = Counter[str]()
        repeats = Counter[str]()
        for phrase in self.domain.phrases():
            counts = Counter(span.slot for span in phrase.spans)
            uses.update(counts.keys())
            repeats.update(slot for slot, count in counts.items() if count > 1)
        usual = (repeats.total() + 0.5) / (uses.total() + 10)
        rates = [(repeats[slot] + 3 * usual) / (uses[slot] + 3) for slot in self.labels.slots]
        costs = (-self.settings["repeat_cost"] * np.log(rates)).tolist()
        search = SlotSearch(costs, self.settings["listed_bonus"])
        return Network(featurizer, scorer, True, _TRANSITION_GAIN, search)

    @staticmethod
    def case_dropout(rate: float) -> ChannelDropout:
        return ChannelDropout(
            [rate] * CASE_FEATURES + [0.0] * (SHAPE_FEATURES - CASE_FEATURES), together=True
        )


Builder: TypeAlias = Callable[[Recipe], Network]
