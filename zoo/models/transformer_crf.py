"""The default: a frozen sentence encoder, list features, a bi-LSTM and a CRF."""

import keras
import numpy as np
from keras.layers import Dense, Dropout

from zoo.encoders import frozen_encoder
from zoo.layers.base import Tensor, Tensors
from zoo.layers.features import ListIndicators
from zoo.layers.intents import IntentVote, MaxOverWords, SentenceViews
from zoo.layers.lstm import BiLSTM
from zoo.layers.sentences import FrozenEncoder
from zoo.models.intent_examples import fitted_kernel
from zoo.models.labels import Labels
from zoo.models.recipe import Network, Recipe


def build(recipe: Recipe) -> Network:
    settings, labels = recipe.settings, recipe.labels
    encoder = frozen_encoder(recipe.encoder_name())
    transformer = encoder.transformer
    inputs = recipe.word_inputs() | {
        "states": keras.Input((None, 2 * transformer.width), name="states"),
        "sentence": keras.Input((2, transformer.width), name="sentence"),
    }
    lists = ListIndicators()(recipe.list_dropout()(inputs["lists"]))
    shapes = recipe.case_dropout(settings["case_dropout"])(inputs["shapes"])
    words = Dense(settings["projection"])(Dropout(settings["dropout"])(inputs["states"]))
    states = BiLSTM(settings["units"])(keras.ops.concatenate([words, lists, shapes], -1), inputs["present"])
    states = Dropout(settings["dropout"])(states)
    tags = Dense(labels.tag_count)(states) + _own_list_scores(labels, settings["list_prior"])(lists)
    intent = _intent(recipe, encoder, inputs, states, tags)
    return Network(encoder, keras.Model(inputs, {"intent": intent, "tags": tags}), learn_transitions=True)


def _own_list_scores(labels: Labels, prior: float) -> Dense:
    """Starts out adding each list's B and I straight to those of the slots of its type."""
    kernel = np.zeros((2, len(labels.types), labels.tag_count))
    for slot, kind in enumerate(labels.slot_types):
        kernel[[0, 1], kind, [2 * slot + 1, 2 * slot + 2]] = prior
    layer = Dense(labels.tag_count, use_bias=False)
    layer.build((None, None, 2 * len(labels.types)))
    layer.set_weights([kernel.reshape(-1, labels.tag_count)])
    return layer


def _intent(recipe: Recipe, encoder: FrozenEncoder, inputs: Tensors, states: Tensor, tags: Tensor) -> Tensor:
    settings = recipe.settings
    outside = keras.ops.exp(tags[..., 0] - keras.ops.logsumexp(tags, -1))
    scores = fitted_kernel(recipe, encoder)(SentenceViews()(inputs["sentence"], inputs["states"], outside))
    logits = Dense(len(recipe.labels.intents) + 1, name="head")(MaxOverWords()(states, inputs["present"]))
    # The more phrases a domain has, the nearer to one of them a valid command can be expected to be.
    coverage = min(sum(1 for _ in recipe.domain.phrases()) / 400, 1)
    floor = settings["refusal"] * (0.2 + 0.15 * coverage) - 0.21
    return IntentVote(14.0, floor, 0.3, settings["head_weight"], name="vote")(scores, logits)
