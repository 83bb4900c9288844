"""A shared bi-LSTM under one bi-LSTM for each task (Goyal et al. 2018, sections 4.1 and 4.2)."""

from collections.abc import Sequence

import keras
import numpy as np
import numpy.typing as npt
import tensorflow as tf

from zoo.core.catalog import shipped_card, shipped_pretraining
from zoo.core.errors import ModelError
from zoo.core.settings import Settings, choice
from zoo.layers.base import Tensor, Tensors
from zoo.layers.features import GazetteerIndicators
from zoo.layers.multitask import MultitaskBiLSTM
from zoo.layers.slots import TagVote
from zoo.layers.vectors import NumberedWords, WordDropout
from zoo.layers.words import in_batches
from zoo.models.shared.intent_examples import voted_intent
from zoo.models.shared.model import NluModel
from zoo.models.shared.pretraining import Pretraining, Sources
from zoo.models.shared.recipe import Builder, Network, Recipe
from zoo.models.shared.registry import register_model
from zoo.models.shared.samples import count_words
from zoo.pretrained.trunk import Trunk
from zoo.pretrained.vectors import load_vectors
from zoo.pretrained.weight_files import layer_arrays

_TRUNK_LAYERS = ("embedding", "shared", "slot_lstm", "intent_lstm")
_CENTROID_SAMPLES = 256


def _pretrained_trunk(model: NluModel, sources: Sources, identity: str) -> Trunk:
    vectors, random = model.featurizer.vectors, np.random.default_rng(0)
    centroids = []
    for rows in sources.rows.values():
        drawn = random.choice(rows, min(len(rows), _CENTROID_SAMPLES), replace=False)
        centroids.append(centroid(model, [sample.phrase.text for sample, _ in sources.samples(drawn)]))
    arrays = layer_arrays(model, _TRUNK_LAYERS)
    return Trunk(
        identity,
        dict(model.settings),
        arrays | {"vectors": vectors.table.numpy(), "centroids": np.stack(centroids)},
        language=model.labels.language,
        vocabulary=list(model.featurizer.vocabulary),
        domains={name: len(rows) for name, rows in sources.rows.items()},
        vector_layer={"kind": type(vectors).__name__, "config": vectors.get_config()},
    )


def _pretraining_network(_: Sources) -> Builder:
    return multitask_bilstm


_PRETRAINING = Pretraining(
    Trunk,
    network=_pretraining_network,
    shares=lambda sources: np.sqrt([len(rows) for rows in sources.rows.values()]),
    result=_pretrained_trunk,
    settings=shipped_pretraining("multitask_bilstm"),
    unused={"crf": False, "compare_intents": False}
    | dict.fromkeys(("list_prior", "word_weight", "repeat_cost", "listed_bonus"), 0)
    | dict.fromkeys(("intent_examples", "head_weight"), 0),
)


@register_model(**shipped_card("multitask_bilstm"), pretraining=_PRETRAINING)
def multitask_bilstm(recipe: Recipe) -> Network:
    settings, labels, trunk = recipe.settings, recipe.labels, _trunk(recipe)
    transfer = choice(settings, "transfer", ("auto", "shared", "all"))
    vectors = trunk.vectors() if trunk else load_vectors(settings, labels.language)
    vocabulary = list(dict.fromkeys([*(trunk.vocabulary if trunk else ()), *_vocabulary(recipe)]))
    inputs = recipe.word_inputs() | {
        "vectors": keras.Input((None, vectors.width), name="vectors"),
        "ids": keras.Input((None,), dtype="int32", name="ids"),
    }
    sizes = trunk.settings if trunk else settings
    width = (settings if _is_changed(settings, "embedding_width") else sizes)["embedding_width"]

    embedding = keras.layers.Embedding(len(vocabulary) + 1, width, "zeros", name="embedding")
    learned = embedding(WordDropout(settings["word_dropout"])(inputs["ids"]))
    words = keras.layers.Dropout(settings["dropout"])(keras.ops.concatenate([inputs["vectors"], learned], -1))
    indicators = GazetteerIndicators(name="gazetteers")(recipe.list_dropout()(inputs["lists"]))
    gazetteers = indicators * settings["gazetteer_gain"] if _has_gazetteers(recipe) else None
    lstms = MultitaskBiLSTM(sizes["units"], settings["dropout"], settings["l1"], settings["l2"], name="lstms")
    slot_states, intent_state = lstms(words, inputs["present"], gazetteers=gazetteers)
    tags = keras.layers.Dense(labels.tag_count, name="slots")(slot_states)
    intent = keras.layers.Dense(len(labels.intents) + 1, name="intents")(intent_state)
    if settings["list_prior"]:
        tags += recipe.own_list_scores()(indicators)
    outputs = {"intent": intent, "tags": tags}
    if settings["word_weight"]:
        looks = keras.ops.concatenate([words, recipe.case_dropout(settings["dropout"])(inputs["shapes"])], -1)
        word_slots = keras.layers.Dense(len(labels.slots) + 1, kernel_initializer="zeros")(looks)
        outputs |= {"tags": TagVote(settings["word_weight"])(tags, word_slots), "word_slots": word_slots}
    if settings["compare_intents"]:
        encoded = _as_sentence(inputs["vectors"])
        # Static vectors are too alike to tell what is far from all examples, so the head refuses.
        encode = lambda words: _as_sentence(vectors(words)["vectors"])  # noqa: E731
        outputs["intent"] = voted_intent(recipe, encode, encoded, outputs["tags"], intent, refusal=None)
    scorer = keras.Model(inputs, outputs)

    if trunk:
        _transfer(trunk, embedding, lstms, transfer == "all" or (transfer == "auto" and gazetteers is None))
    featurizer = NumberedWords(vectors, vocabulary)
    return recipe.with_slot_search(featurizer, scorer) if settings["crf"] else Network(featurizer, scorer)


def centroid(model: NluModel, texts: Sequence[str]) -> npt.NDArray[np.float32]:
    """The mean sentence, where each is its shared bi-LSTM states, summed and scaled to length 1."""
    embedding, shared = map(model.get_layer, ("embedding", "shared"))
    sentences = []
    for _, words in in_batches(texts, 256):
        features = model.featurizer(words)
        states = shared(tf.concat([features["vectors"], embedding(features["ids"])], -1), words["present"])
        sentences.append(tf.math.l2_normalize(tf.reduce_sum(states, 1), -1))
    return np.asarray(np.concatenate(sentences).mean(0))


def _as_sentence(vectors: Tensor) -> Tensors:
    """Static vectors in the form of a `FrozenEncoder`'s output."""
    return {"states": vectors, "sentence": keras.ops.normalize(keras.ops.sum(vectors, 1, keepdims=True))}


def _trunk(recipe: Recipe) -> Trunk | None:
    """The trunk to start from. The shipped one serves only its own language."""
    settings = recipe.settings
    if not (pretrained := settings["pretrained"]):
        return None
    trunk = Trunk.load(None if pretrained is True else pretrained)
    if pretrained is True and not trunk.suits(recipe.labels.language):
        return None
    for name in ("vectors", "units", "embedding_width"):
        can_widen = name == "embedding_width" and settings[name] > trunk.settings[name]
        if _is_changed(settings, name) and settings[name] != trunk.settings[name] and not can_widen:
            raise ModelError(
                f"The trunk was trained with {name}={trunk.settings[name]}, not {settings[name]}. "
                "Also set pretrained=false, or make a trunk with `zoo pretrain`."
            )
    return trunk


def _is_changed(settings: Settings, name: str) -> bool:
    """A setting that keeps its default gives way to the trunk's."""
    return bool(settings[name] != shipped_card("multitask_bilstm")["settings"][name])


def _transfer(trunk: Trunk, embedding: keras.layers.Embedding, lstms: MultitaskBiLSTM, whole: bool) -> None:
    """The embedding's new words and dimensions start at 0."""
    for lstm in lstms.layers if whole else [lstms.shared]:
        lstm.start_from(trunk.weights(lstm.name))
    [known] = trunk.weights("embedding")
    table = np.zeros((embedding.input_dim, embedding.output_dim), np.float32)
    table[: len(known), : known.shape[1]] = known
    embedding.set_weights([table])


def _vocabulary(recipe: Recipe) -> list[str]:
    limit, domain = recipe.settings["vocabulary"], recipe.domain
    texts = [phrase.text for phrase in domain.phrases()]
    texts += [value.text for kind in domain.types.values() for value in kind.values[:limit]]
    return [word for word, _ in count_words(texts).most_common(limit)]


def _has_gazetteers(recipe: Recipe) -> bool:
    kinds = recipe.domain.types.values()
    return recipe.settings["lists"] and any(kind.values or kind.patterns or kind.builtin for kind in kinds)
