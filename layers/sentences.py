"""Word and sentence vectors from a frozen pre-trained encoder."""

from typing import Any

import tensorflow as tf

from zoo.layers.base import Layer, Tensor, Tensors
from zoo.layers.transformer import Transformer


class FrozenEncoder(Layer):
    """From `WordSplitter`'s output to `states`, `[batch, words, features]`, and `sentence`.

    A word's states are those of its first piece at each of the transformer's taps. The sentence,
    `[batch, taps, width]`, is each tap's mean over all pieces, scaled to length 1.
    """

    def __init__(self, tokenizer: Layer, transformer: Transformer, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.tokenizer, self.transformer = tokenizer, transformer
        self.trainable = False
        self.built = True

    def call(self, words: Tensors) -> Tensors:
        pieces = self.tokenizer(words)
        return pooled(self.transformer(pieces), pieces, words)


def pooled(taps: list[Tensor], pieces: Tensors, words: Tensors) -> Tensors:
    """From a transformer's states of pieces to `FrozenEncoder`'s output."""
    states = tf.gather(tf.concat(taps, -1), pieces["firsts"], batch_dims=1)
    return {
        "states": states * tf.cast(words["present"], tf.float32)[..., None],
        "sentence": tf.math.l2_normalize(tf.reduce_sum(tf.stack(taps, 1), 2), -1),
    }
