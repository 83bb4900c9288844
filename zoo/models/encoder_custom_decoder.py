"""A bi-LSTM encoder, and a decoder whose gates read attention (Natarajan et al. 2020, section 2.3)."""

import keras
import numpy as np

from zoo.core.catalog import shipped_card
from zoo.core.settings import choice
from zoo.layers.base import Layer, Tensor, Tensors
from zoo.layers.decoder import CANDIDATES, AttentionDecoder, EncoderAttention
from zoo.layers.intents import MaxOverWords
from zoo.layers.lstm import BiLSTM
from zoo.layers.plists import PlistEmbedding
from zoo.layers.vectors import NumberedWords, UnknownWord, WordDropout
from zoo.layers.words import split_words, strings
from zoo.models.shared.recipe import Network, Recipe
from zoo.models.shared.registry import register_model
from zoo.models.shared.samples import count_words
from zoo.pretrained.vectors import SCALE, load_vectors


@register_model(**shipped_card("encoder_custom_decoder"))
def encoder_custom_decoder(recipe: Recipe) -> Network:
    settings, labels = recipe.settings, recipe.labels
    candidate = choice(settings, "candidate", CANDIDATES)
    causal = choice(settings, "attention", ("all", "previous")) == "previous"
    featurizer, inputs, words = (_trained_words if settings["train_vectors"] else _frozen_words)(recipe)
    inputs |= recipe.word_inputs()
    present, dropout = inputs["present"], keras.layers.Dropout(settings["dropout"])

    words = dropout(words)
    if settings["lists"]:
        plists = PlistEmbedding(settings["plist_dim"], name="plists")(recipe.list_dropout()(inputs["lists"]))
        words = keras.ops.concatenate([words, plists], -1)
    encoded = dropout(BiLSTM(settings["units"], name="encoder")(words, present))
    attention = EncoderAttention(settings["decoder_units"], causal, name="attention")(encoded, present)
    decoder = AttentionDecoder(settings["decoder_units"], candidate, name="decoder")
    tags = keras.layers.Dense(labels.tag_count, name="slots")(decoder(encoded, attention, present))
    sentence = MaxOverWords()(
        encoded if settings["joint_intent"] else keras.ops.stop_gradient(encoded), present
    )
    intent = keras.layers.Dense(len(labels.intents) + 1, name="intents")(sentence)
    return Network(featurizer, keras.Model(inputs, {"intent": intent, "tags": tags}))


def _frozen_words(recipe: Recipe) -> tuple[Layer, Tensors, Tensor]:
    """The featurizer, its inputs and each word's vector. Any word that has a vector keeps it."""
    vectors = load_vectors(recipe.settings, recipe.labels.language)
    given = keras.Input((None, vectors.width), name="vectors")
    return vectors, {"vectors": given}, UnknownWord()(WordDropout(recipe.settings["word_dropout"])(given))


def _trained_words(recipe: Recipe) -> tuple[Layer, Tensors, Tensor]:
    """As in the paper: a table of the training words, which starts from their vectors, and of "unkword"."""
    vectors = load_vectors(recipe.settings, recipe.labels.language)
    words = np.array(sorted(count_words([sample.phrase.text for sample in recipe.samples])))
    table = vectors(split_words(strings(words.tolist())))["vectors"][:, 0].numpy()
    known = table.any(1)
    table = np.concatenate([np.random.normal(0, SCALE, (1, vectors.width)), table[known]])
    ids = keras.Input((None,), dtype="int32", name="ids")
    embedding = keras.layers.Embedding(*table.shape, weights=table, name="embedding")
    embedded = embedding(WordDropout(recipe.settings["word_dropout"])(ids))
    return NumberedWords(None, words[known].tolist()), {"ids": ids}, embedded
