"""How near a domain is to a trunk's source domains (Goyal et al. 2018, section 5.1)."""

import numpy as np
import tensorflow as tf

from zoo.core.settings import StrPath
from zoo.domain.grammar import Grammar
from zoo.domain.types import Domain
from zoo.models.multitask_bilstm import centroid
from zoo.models.shared.assembly import as_domain, build
from zoo.pretrained.trunk import Trunk


def source_similarity(domain: Domain | StrPath, trunk: StrPath | None = None) -> dict[str, float]:
    """Each source domain's similarity, from -1 to 1, nearest first. The default trunk is the shipped one.

    It is the cosine between two domains' centroids, seen from the mean of all the sources' centroids.
    """
    domain, stored = as_domain(domain), Trunk.load(trunk)
    model = build("multitask_bilstm", domain, pretrained=trunk or Trunk.SHIPPED, remember_phrases=False)
    texts = [phrase.text for phrase in map(Grammar(domain, 0).fill, domain.phrases())]
    sources = stored.arrays["centroids"].astype(np.float32)
    centre = sources.mean(0) if len(sources) > 2 else 0  # two would only be each other's opposite
    cosines = tf.linalg.matvec(
        *(tf.math.l2_normalize(x - centre, -1) for x in (sources, centroid(model, texts)))
    )
    return dict(sorted(zip(stored.domains, cosines.numpy().tolist(), strict=True), key=lambda pair: -pair[1]))
