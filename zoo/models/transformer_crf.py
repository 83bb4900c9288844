"""The default: a frozen sentence encoder, list features, a bi-LSTM and a CRF."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

import keras
import numpy as np
import numpy.typing as npt
from keras.layers import Dense, Dropout

from zoo.core.catalog import shipped_card, shipped_pretraining
from zoo.core.errors import DomainError, ModelError
from zoo.domain.grammar import spoken_name
from zoo.domain.language import base
from zoo.layers import iob
from zoo.layers.base import NEVER, Tensor, Tensors
from zoo.layers.features import GazetteerIndicators
from zoo.layers.intents import KernelClassifier, MaxOverWords
from zoo.layers.lstm import BiLSTM
from zoo.layers.sentences import FrozenEncoder
from zoo.layers.slots import NamedSlots, TagVote
from zoo.layers.words import in_batches
from zoo.models.shared.intent_examples import voted_intent
from zoo.models.shared.model import NluModel
from zoo.models.shared.pretraining import Pretraining, Sources
from zoo.models.shared.recipe import Builder, Network, Recipe
from zoo.models.shared.registry import register_model
from zoo.models.shared.samples import growth
from zoo.pretrained.encoders import Checkpoint, frozen_encoder
from zoo.pretrained.tagger import Tagger, encoder_digest
from zoo.pretrained.weight_files import layer_arrays

PRETRAINED_LAYERS = ("projection", "lstm", "named_slots")


def _intent_centroids(model: NluModel) -> npt.NDArray[np.float32]:
    kernel = next(
        layer for layer in model.scorer.layers if isinstance(layer, KernelClassifier) and layer.views > 1
    )
    examples = kernel.examples[0].numpy().transpose(2, 0, 1)
    intents = kernel(examples).numpy()[:, :-1]
    sentences = examples[:, : model.scorer.input["sentence"].shape[1]].reshape(len(examples), -1)
    # An example scores near 1 for its intent and near 0 for the others.
    sums = np.where(intents > intents.max(0) / 2, intents, 0).T @ sentences
    return np.asarray(sums / np.linalg.norm(sums, axis=1, keepdims=True).clip(1e-9), np.float32)


def _pretraining_network(sources: Sources) -> Builder:
    if not sources.slots:
        raise DomainError("The sources have no slots, which are all that this model learns from them.")
    return partial(_build_for_sources, domain_slots=sources.domain_slots())


def _pretrained_tagger(model: NluModel, _: Sources, identity: str) -> Tagger:
    arrays = layer_arrays(model, PRETRAINED_LAYERS)
    arrays["centre"] = name_vectors(model.featurizer, model.labels.slots).mean(0)
    return Tagger(identity, dict(model.settings), arrays, encoder_digest(model.featurizer))


_PRETRAINING = Pretraining(
    Tagger,
    network=_pretraining_network,
    shares=lambda sources: sources.domain_slots().sum(1),
    result=_pretrained_tagger,
    settings=shipped_pretraining("transformer_crf"),
    unused=dict.fromkeys(("list_prior", "word_weight", "repeat_cost", "listed_bonus"), 0)
    | dict.fromkeys(("intent_examples", "head_weight", "refusal"), 0),
)


@register_model(**shipped_card("transformer_crf"), centroids=_intent_centroids, pretraining=_PRETRAINING)
def transformer_crf(recipe: Recipe) -> Network:
    settings, labels = recipe.settings, recipe.labels
    name = _encoder_name(recipe)
    encoder = frozen_encoder(name)
    inputs = _inputs(recipe, encoder)
    if base(labels.language) != "en":
        inputs["keys"] = keras.Input((None,), dtype="int64", name="keys")
    lists = GazetteerIndicators()(recipe.list_dropout()(inputs["lists"]))
    words, states = _read(recipe, inputs, lists)
    tags = Dense(labels.tag_count, name="slots")(states)
    tags += recipe.own_list_scores()(lists)
    word_slots = Dense(len(labels.slots) + 1, kernel_initializer="zeros")(words)
    tags = TagVote(settings["word_weight"])(tags, word_slots)
    logits = Dense(len(labels.intents) + 1, name="head")(MaxOverWords()(states, inputs["present"]))
    intent = voted_intent(recipe, encoder, inputs, tags, logits, settings["refusal"])
    scorer = keras.Model(inputs, {"intent": intent, "tags": tags, "word_slots": word_slots})
    if tagger := _tagger(recipe, encoder, Checkpoint(name).folder):
        _transfer(tagger, scorer, name_vectors(encoder, labels.slots))
    network = recipe.with_slot_search(encoder, scorer)
    return network._replace(clause_head=Checkpoint(name).clause_head())


def _build_for_sources(recipe: Recipe, domain_slots: npt.NDArray[np.bool_]) -> Network:
    """The network to pre-train. A row's `domain` limits it to that domain's row of `domain_slots`."""
    encoder = frozen_encoder(recipe.encoder_name())
    inputs = _inputs(recipe, encoder) | {"domain": keras.Input((), dtype="int32", name="domain")}
    _, states = _read(recipe, inputs)
    names = name_vectors(encoder, recipe.labels.slots)
    named = NamedSlots(len(names), names.shape[1], states.shape[-1], dropout=0.2, name="named_slots")
    named.names.assign(names - names.mean(0))
    barred = iob.per_tag(np.where(domain_slots, 0.0, NEVER), 0, np.float32)
    barring = keras.layers.Embedding(*barred.shape, weights=barred, trainable=False)
    return Network(encoder, keras.Model(inputs, {"tags": named(states) + barring(inputs["domain"])[:, None]}))


def name_vectors(encoder: FrozenEncoder, slots: Sequence[str]) -> npt.NDArray[np.float32]:
    vectors = np.zeros((len(slots), encoder.transformer.width), np.float32)
    for rows, names in in_batches(list(map(spoken_name, slots)), 256):
        vectors[rows] = encoder(names)["sentence"][:, -1]
    return vectors


def _inputs(recipe: Recipe, encoder: FrozenEncoder) -> Tensors:
    width = encoder.transformer.width
    return recipe.word_inputs() | {
        "states": keras.Input((None, 2 * width), name="states"),
        "sentence": keras.Input((2, width), name="sentence"),
    }


def _read(recipe: Recipe, inputs: Tensors, *lists: Tensor) -> tuple[Tensor, Tensor]:
    """The encoder's states and the bi-LSTM's, each after dropout."""
    settings = recipe.settings
    # A large domain needs less. It falls in few steps, so that a fleet's domains can share compiled code.
    dropout = settings["dropout"] * round(growth(recipe.domain, settings) ** -0.3, 1)
    words = Dropout(dropout)(inputs["states"])
    shapes = recipe.case_dropout(settings["case_dropout"])(inputs["shapes"])
    features = [Dense(settings["projection"], name="projection")(words), shapes, *lists]
    states = BiLSTM(settings["units"], name="lstm")(keras.ops.concatenate(features, -1), inputs["present"])
    return words, Dropout(dropout)(states)


def _encoder_name(recipe: Recipe) -> str:
    """Unless an encoder is named, a tagger that is named brings the one that it was trained on."""
    if recipe.settings["encoder"] == "auto" and isinstance(folder := recipe.settings["pretrained"], str):
        return Tagger.load(folder).encoder_name(folder, recipe.labels.language)
    return recipe.encoder_name()


def _tagger(recipe: Recipe, encoder: FrozenEncoder, folder: Path) -> Tagger | None:
    """The tagger to start from. Unless it is named, it is passed over where it does not fit."""
    if not (pretrained := recipe.settings["pretrained"]):
        return None
    beside_encoder = folder if (folder / Tagger.FILE).exists() else None
    tagger = Tagger.load(beside_encoder if pretrained is True else pretrained)
    unlike = [name for name in ("projection", "units") if recipe.settings[name] != tagger.settings[name]]
    unlike += ["encoder"] * (tagger.encoder != encoder_digest(encoder))
    if unlike and pretrained is not True:
        trained_with = tagger.settings | {"encoder": tagger.encoder_name(pretrained, recipe.labels.language)}
        raise ModelError(
            f"The tagger in {pretrained} was trained with {unlike[0]}={trained_with[unlike[0]]}. "
            "Set the same, or set pretrained=false."
        )
    return None if unlike else tagger


def _transfer(tagger: Tagger, scorer: keras.Model, names: npt.NDArray[np.float32]) -> None:
    projection, lstm, named_slots = map(tagger.weights, PRETRAINED_LAYERS)
    scorer.get_layer("projection").set_weights(projection)
    scorer.get_layer("lstm").start_from(lstm)
    output = scorer.get_layer("slots").kernel
    named = NamedSlots(len(names), names.shape[1], output.shape[0])
    named.set_weights([*named_slots, names - tagger.arrays["centre"]])
    output.assign(named.kernel())
