"""Leave out a value that the utterance turns down: "the fan, not the heater"."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import tensorflow as tf

from zoo.layers.base import Layer, Tensor, Tensors

DROPPED = -1


class Exclusions(Layer):
    """From `SpanDecoder`'s output and each row's `allowed` slots to each span's slot, or `DROPPED`.

    Args:
        cue: An RE2 pattern for the text that leads up to an excluded value, or follows it if `after`.
        slots: For each slot, the one that an excluded value goes to: itself if the phrases exclude it
            too, another such as `omit` for `extra`, or `DROPPED`.
    """

    def __init__(self, cue: str, after: bool, slots: Sequence[int], **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self._keep(cue=cue, after=after, slots=slots)
        self.built = True

    def occurs_in(self, text: Tensor) -> Tensor:
        """Whether each text may exclude a value, and so may well fill a slot twice."""
        return tf.strings.regex_full_match(text, f"(?s).*{self.cue}.*")

    def excludes(self, before: Tensor, after: Tensor) -> Tensor:
        """Whether each value is excluded, by the text on either side of it."""
        if self.after:
            return tf.strings.regex_full_match(after, f"(?s){self.cue}.*")
        return tf.strings.regex_full_match(before, f"(?s).*{self.cue}")

    def call(self, spans: Tensors, allowed: Tensor) -> Tensor:
        instead = tf.gather(np.array([*self.slots, DROPPED], np.int32), spans["slot"])
        fits = tf.gather(tf.gather(allowed, spans["row"]), tf.maximum(instead, 0), batch_dims=1)
        excluded = self.excludes(spans["before"], spans["after"])
        return tf.where(excluded, tf.where(fits, instead, DROPPED), spans["slot"])
