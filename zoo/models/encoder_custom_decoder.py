"""A bi-LSTM encoder, and a decoder whose gates read attention (Natarajan et al. 2020, section 2.3)."""

import keras

from zoo.core.catalog import shipped_card
from zoo.core.errors import ModelError, suggest
from zoo.layers.decoder import CANDIDATES, AttentionDecoder, EncoderAttention
from zoo.layers.intents import MaxOverWords
from zoo.layers.lstm import BiLSTM
from zoo.layers.plists import PlistEmbedding
from zoo.layers.vectors import UnknownWord, WordDropout
from zoo.models.shared.recipe import Network, Recipe
from zoo.models.shared.registry import register_model
from zoo.pretrained.vectors import load_vectors


@register_model(**shipped_card("encoder_custom_decoder"))
def encoder_custom_decoder(recipe: Recipe) -> Network:
    settings, labels = recipe.settings, recipe.labels
    if (candidate := settings["candidate"]) not in CANDIDATES:
        raise ModelError(f'The setting "candidate" cannot be "{candidate}". {suggest(candidate, CANDIDATES)}')
    vectors = load_vectors(settings, labels.language)
    inputs = recipe.word_inputs() | {"vectors": keras.Input((None, vectors.width), name="vectors")}
    present, dropout = inputs["present"], keras.layers.Dropout(settings["dropout"])

    words = dropout(UnknownWord()(WordDropout(settings["word_dropout"])(inputs["vectors"])))
    if settings["lists"]:
        plists = PlistEmbedding(settings["plist_dim"])(recipe.list_dropout()(inputs["lists"]))
        words = keras.ops.concatenate([words, plists], -1)
    encoded = dropout(BiLSTM(settings["units"], name="encoder")(words, present))
    attention = EncoderAttention(settings["decoder_units"])(encoded, present)
    decoded = AttentionDecoder(settings["decoder_units"], candidate, name="decoder")(
        encoded, attention, present
    )
    tags = keras.layers.Dense(labels.tag_count)(decoded)
    intent = keras.layers.Dense(len(labels.intents) + 1)(MaxOverWords()(encoded, present))
    return Network(vectors, keras.Model(inputs, {"intent": intent, "tags": tags}))
