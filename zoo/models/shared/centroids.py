"""Where a model's intents lie among sentence vectors, so that a bundle can route to it."""

import numpy as np
import numpy.typing as npt

from zoo.layers.intents import KernelClassifier
from zoo.layers.sentences import FrozenEncoder
from zoo.models.shared.model import NluModel


def intent_centroids(model: NluModel) -> npt.NDArray[np.float32] | None:
    """Each intent's mean example, as a flattened `sentence` of length 1. None if it has no such encoder."""
    kernel = next((layer for layer in model.scorer.layers if isinstance(layer, KernelClassifier)), None)
    if kernel is None or not isinstance(model.featurizer, FrozenEncoder):
        return None
    examples = kernel.examples[0].numpy().transpose(2, 0, 1)
    intents = kernel(examples).numpy()[:, :-1]
    sentences = examples[:, : model.scorer.input["sentence"].shape[1]].reshape(len(examples), -1)
    # An example scores near 1 for its intent and near 0 for the others.
    sums = np.where(intents > intents.max(0) / 2, intents, 0).T @ sentences
    return np.asarray(sums / np.linalg.norm(sums, axis=1, keepdims=True).clip(1e-9), np.float32)
