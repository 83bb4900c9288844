"""From a domain to what `model.fit` takes."""

from collections.abc import Callable, Sequence

import tensorflow as tf

from zoo.core.settings import StrPath
from zoo.domain.grammar import Sample
from zoo.domain.types import Domain, Phrase
from zoo.models.shared.assembly import as_domain
from zoo.models.shared.batches import Batches, featurize
from zoo.models.shared.model import NluModel
from zoo.models.shared.samples import draw_samples, training_grammar


def dataset(
    model: NluModel,
    data: Domain | StrPath | Sequence[Phrase],
    *,
    seed: int = 0,
    advance: Callable[[int, int], None] | None = None,
) -> tf.data.Dataset:
    """Shuffled batches of (features, labels) for `model.fit`.

    A domain is sampled by its grammar; a list of phrases, such as a validation set, is taken as it is.
    `advance(done, total)` is told how many utterances have been prepared.
    """
    if isinstance(data, Sequence) and not isinstance(data, str):
        samples = [Sample(phrase) for phrase in data]
    else:
        samples = domain_samples(model, as_domain(data), seed)
    return prepare_batches(model, samples, seed, advance).as_dataset()


def domain_samples(model: NluModel, domain: Domain, seed: int) -> list[Sample]:
    return draw_samples(domain, training_grammar(domain, model.settings, seed), model.settings, seed)


def prepare_batches(
    model: NluModel, samples: Sequence[Sample], seed: int, advance: Callable[[int, int], None] | None = None
) -> Batches:
    rows = featurize(model, samples, advance)
    return Batches([rows[sample] for sample in samples if sample in rows], model.settings["batch_size"], seed)
