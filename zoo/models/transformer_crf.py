"""The default: a frozen sentence encoder, list features, a bi-LSTM and a CRF."""

import keras

from zoo.encoders import Checkpoint
from zoo.layers.features import ListIndicators
from zoo.layers.lstm import BiLSTM
from zoo.layers.sentences import FrozenEncoder
from zoo.models.recipe import Network, Recipe


def build(recipe: Recipe) -> Network:
    settings, labels = recipe.settings, recipe.labels
    checkpoint = Checkpoint(_encoder_name(recipe))
    transformer = checkpoint.transformer(taps=[checkpoint.depth // 2, checkpoint.depth])
    encoder = FrozenEncoder(checkpoint.tokenizer(), transformer)
    inputs = recipe.word_inputs() | {
        "states": keras.Input((None, 2 * transformer.width), name="states"),
        "sentence": keras.Input((transformer.width,), name="sentence"),
    }
    dropout = settings["dropout"]
    lists = ListIndicators()(recipe.list_dropout()(inputs["lists"]))
    shapes = recipe.case_dropout(settings["case_dropout"])(inputs["shapes"])
    words = keras.layers.Dense(settings["projection"])(keras.layers.Dropout(dropout)(inputs["states"]))
    states = BiLSTM(settings["units"])(keras.ops.concatenate([words, lists, shapes], -1), inputs["present"])
    states = keras.layers.Dropout(dropout)(states)
    tags = keras.layers.Dense(labels.tag_count)(states)
    intent = keras.layers.Dense(len(labels.intents) + 1)(inputs["sentence"] * 10)
    return Network(encoder, keras.Model(inputs, {"intent": intent, "tags": tags}), learn_transitions=True)


def _encoder_name(recipe: Recipe) -> str:
    settings = recipe.settings
    if settings["encoder"] != "auto":
        return str(settings["encoder"])
    english = recipe.labels.language.partition("-")[0] == "en"
    return str(settings["english_encoder" if english else "multilingual_encoder"])
