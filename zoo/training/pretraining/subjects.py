"""What differs between the two models that can be pre-trained."""

from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

import numpy as np
import numpy.typing as npt

from zoo.core.errors import DomainError
from zoo.models import multitask_bilstm, transformer_crf
from zoo.models.shared.model import NluModel
from zoo.models.shared.recipe import Network, Recipe
from zoo.pretrained.tagger import Tagger, encoder_digest
from zoo.pretrained.trunk import Trunk
from zoo.pretrained.weight_files import WeightFile, layer_arrays
from zoo.training.pretraining.corpus import Corpus
from zoo.training.similarity import centroid

_CENTROID_SAMPLES = 256


class Subject(NamedTuple):
    kind: type[WeightFile]
    network: Callable[[Corpus], Callable[[Recipe], Network]]
    shares: Callable[[Corpus], npt.NDArray[Any]]
    """How often each domain is drawn."""
    result: Callable[[NluModel, Corpus, str], WeightFile]


def _trunk(model: NluModel, corpus: Corpus, identity: str) -> Trunk:
    vectors, random = model.featurizer.vectors, np.random.default_rng(0)
    drawn = (random.choice(rows, min(len(rows), _CENTROID_SAMPLES), False) for rows in corpus.rows.values())
    texts = ([sample.phrase.text for sample, _ in corpus.samples(numbers)] for numbers in drawn)
    arrays = layer_arrays(model.scorer, multitask_bilstm.SHARED_LAYERS + multitask_bilstm.TASK_LAYERS)
    arrays |= {
        "vectors": vectors.table.numpy(),
        "centroids": np.stack([centroid(model, own) for own in texts]),
    }
    return Trunk(
        identity,
        dict(model.settings),
        arrays,
        language=model.labels.language,
        vocabulary=list(model.featurizer.vocabulary),
        domains={name: len(rows) for name, rows in corpus.rows.items()},
        vector_layer={"kind": type(vectors).__name__, "config": vectors.get_config()},
    )


def _tagger_network(corpus: Corpus) -> Callable[[Recipe], Network]:
    if not corpus.slots:
        raise DomainError("The sources have no slots, which are all that this model learns from them.")
    return partial(transformer_crf.build_for_sources, domain_slots=corpus.domain_slots())


def _tagger(model: NluModel, _: Corpus, identity: str) -> Tagger:
    arrays = layer_arrays(model.scorer, transformer_crf.PRETRAINED_LAYERS)
    arrays["centre"] = transformer_crf.name_vectors(model.featurizer, model.labels.slots).mean(0)
    return Tagger(identity, dict(model.settings), arrays, encoder_digest(model.featurizer))


SUBJECTS = {
    "multitask_bilstm": Subject(
        Trunk,
        lambda _: multitask_bilstm.build,
        lambda corpus: np.sqrt([len(rows) for rows in corpus.rows.values()]),
        _trunk,
    ),
    "transformer_crf": Subject(Tagger, _tagger_network, lambda corpus: corpus.domain_slots().sum(1), _tagger),
}
