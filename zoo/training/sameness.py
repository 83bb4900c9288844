"""Which phrases are the same. The phrase memory decides, for splits, scores and reviews alike."""

from base64 import b64decode, b64encode
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from zoo.core.backend import import_tensorflow
from zoo.core.settings import Settings
from zoo.domain.types import Domain

_KEY = np.dtype("<i8")


def identities(texts: Sequence[str]) -> list[int]:
    """Equal numbers for texts that differ only in case, accents, spacing or final punctuation."""
    import_tensorflow()
    from zoo.layers.memory import memory_keys
    from zoo.layers.words import in_batches

    found = np.zeros(len(texts), _KEY)
    for rows, words in in_batches(texts, 1024):
        exact, loose = memory_keys(words).numpy().T
        found[rows] = np.where(loose, loose, exact)  # a text with no words has no loose key
    return list(map(int, found))


def domain_identities(domain: Domain) -> set[int]:
    """Those of all that a domain teaches. A carrier phrase counts as it is written, with its blanks."""
    replies = (reply for intent in domain.intents.values() for reply in intent.replies)
    return set(identities([phrase.text for phrase in (*domain.phrases(), *replies, *domain.out_of_scope)]))


def training_record(domain: Domain, settings: Settings) -> dict[str, str]:
    """For a manifest. A model that must not remember its phrases keeps no digests of them either."""
    if not settings["remember_phrases"]:
        return {}
    return {"trained_on": b64encode(np.array(sorted(domain_identities(domain)), _KEY).tobytes()).decode()}


def recorded_identities(manifest: Mapping[str, Any]) -> set[int] | None:
    """What `training_record` wrote, if the manifest has it."""
    if "trained_on" not in manifest:
        return None
    return set(np.frombuffer(b64decode(manifest["trained_on"]), _KEY).tolist())
