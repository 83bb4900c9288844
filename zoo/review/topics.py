"""Find refused utterances that are as alike as one intent's phrases, and so suggest a missing intent."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np
from scipy.cluster.hierarchy import fcluster, linkage

from zoo.review.vectors import Matrix

FEWEST = 3
_USUAL_COHESION = 0.5


def cohesion(vectors: Matrix, intents: Sequence[str | None]) -> float:
    """How alike two phrases of one intent are, typically. Each encoder has its own scale."""
    means = []
    for intent in set(intents) - {None}:
        own = vectors[[name == intent for name in intents]]
        if (count := len(own)) > 1:
            means.append((np.square(own.sum(0)).sum() - count) / (count * (count - 1)))
    return float(np.median(means)) if means else _USUAL_COHESION


def topics(vectors: Matrix, likeness: float) -> list[list[int]]:
    """Sets of rows that are at least this alike on average, each with its most typical row first."""
    if len(vectors) < FEWEST:
        return []
    distances = (1 - vectors @ vectors.T)[np.triu_indices(len(vectors), 1)].clip(0)
    clusters = defaultdict(list)
    for row, cluster in enumerate(fcluster(linkage(distances, "average"), 1 - likeness, "distance")):
        clusters[cluster].append(row)
    return [
        [rows[n] for n in np.argsort(-vectors[rows] @ vectors[rows].sum(0), kind="stable")]
        for rows in clusters.values()
        if len(rows) >= FEWEST
    ]
