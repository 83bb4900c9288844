"""A feature-based CRF for slots and a MaxEnt classifier for intents (Goyal et al. 2018, section 4.3)."""

from collections import Counter
from math import log

import keras

from zoo.core.catalog import shipped_card
from zoo.layers.features import GazetteerIndicators
from zoo.layers.ngrams import FEATURES_PER_WORD, WINDOW, SparseFeatures, SparseLinear, feature_keys
from zoo.layers.words import in_batches
from zoo.models.shared.recipe import Network, Recipe
from zoo.models.shared.registry import register_model


@register_model(**shipped_card("crf_maxent"))
def crf_maxent(recipe: Recipe) -> Network:
    settings, labels = recipe.settings, recipe.labels
    idf = _inverse_frequencies(recipe)
    inputs = recipe.word_inputs() | {
        kind: keras.Input((None, count), dtype="int32", name=kind)
        for kind, count in FEATURES_PER_WORD.items()
    }
    # The loss is a mean, so this weighs the penalties against the sum over the author's phrases.
    phrases = sum(1 for _ in recipe.domain.phrases())
    crf = {"l1": settings["crf_l1"] / phrases, "l2": settings["crf_l2"] / phrases}
    maxent = {"l1": settings["maxent_l1"] / phrases, "l2": settings["maxent_l2"] / phrases}

    lists = GazetteerIndicators()(recipe.list_dropout()(inputs["lists"]))
    linear = {"kernel_initializer": "zeros", "kernel_regularizer": keras.regularizers.L1L2(**crf)}
    tags = keras.layers.Conv1D(labels.tag_count, WINDOW, padding="same", **linear)(lists)
    tags += SparseLinear(len(idf["context"]), labels.tag_count, **crf)(inputs["context"])

    classes = len(labels.intents) + 1
    intent = keras.layers.Dense(classes, **linear)(keras.ops.max(lists, 1))
    for kind in ("terms", "spelling"):
        intent += SparseLinear(len(idf[kind]), classes, **maxent, idf=list(idf[kind].values()))(inputs[kind])
    featurizer = SparseFeatures({kind: list(values) for kind, values in idf.items()})
    return Network(featurizer, keras.Model(inputs, {"intent": intent, "tags": tags}), learn_transitions=True)


def _inverse_frequencies(recipe: Recipe) -> dict[str, dict[int, float]]:
    """For each kind of feature, the commonest keys in the training samples, each with its IDF."""
    texts = list(dict.fromkeys(sample.phrase.text for sample in recipe.samples))
    counts: dict[str, Counter[int]] = {kind: Counter() for kind in FEATURES_PER_WORD}
    for _, words in in_batches(texts, 512):
        for kind, keys in feature_keys(words).items():
            for row in keys.numpy():
                counts[kind].update(set(row[row != 0].tolist()))
    return {
        kind: {
            key: round(1 + log((1 + len(texts)) / (1 + count)), 3)
            for key, count in found.most_common(recipe.settings["features"])
        }
        for kind, found in counts.items()
    }
