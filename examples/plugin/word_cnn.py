"""A model from outside the package. After `pip install examples/plugin`, every `zoo` command knows it."""

import keras

import zoo
from zoo.layers import GazetteerIndicators, MaxOverWords
from zoo.models import VECTOR_SETTINGS, load_vectors


@zoo.register_model(
    settings={**VECTOR_SETTINGS, "filters": 128, "window": 5, "dropout": 0.3, "learning_rate": 0.01},
    presets={"small": {"filters": 32}},
    search_space={"window": [3, 5]},
)
def word_cnn(recipe: zoo.Recipe) -> zoo.Network:
    """One convolution over word vectors and list matches, under a CRF."""
    settings, labels = recipe.settings, recipe.labels
    vectors = load_vectors(settings, labels.language)
    inputs = recipe.word_inputs() | {"vectors": keras.Input((None, vectors.width), name="vectors")}

    lists = GazetteerIndicators()(recipe.list_dropout()(inputs["lists"]))
    words = keras.layers.Dropout(settings["dropout"])(inputs["vectors"])
    convolution = keras.layers.Conv1D(
        settings["filters"], settings["window"], padding="same", activation="relu"
    )
    states = convolution(keras.ops.concatenate([words, lists], -1))

    tags = keras.layers.Dense(labels.tag_count)(states)
    intent = keras.layers.Dense(len(labels.intents) + 1)(MaxOverWords()(states, inputs["present"]))
    scorer = keras.Model(inputs, {"intent": intent, "tags": tags})
    return zoo.Network(vectors, scorer, learn_transitions=True)
