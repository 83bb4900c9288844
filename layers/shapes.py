"""What a word looks like."""

from typing import Any

import tensorflow as tf

from zoo.layers.base import Layer, Tensor, Tensors

_CASES = (r"\p{Lu}.*", r"\p{Lu}{2,}")
_KINDS = (r"\p{N}+", r"[^\p{L}\p{N}].*")
CASE_FEATURES = len(_CASES)
SHAPE_FEATURES = len(_CASES) + len(_KINDS) + 1


class WordShapes(Layer):
    """From `WordSplitter`'s output to `[batch, words, 5]` indicators, all 0 for padding.

    They are: capitalised, all capitals, digits, punctuation or symbol, and no space before.
    """

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.built = True

    def call(self, words: Tensors) -> Tensor:
        looks = [tf.strings.regex_full_match(words["raw"], pattern) for pattern in (*_CASES, *_KINDS)]
        previous_ends = tf.pad(words["ends"][:, :-1], [[0, 0], [1, 0]], constant_values=-1)
        joined = tf.equal(words["starts"], previous_ends) & words["present"]
        return tf.cast(tf.stack([*looks, joined], axis=-1), tf.float32)
