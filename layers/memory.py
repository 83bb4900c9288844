"""Recognise the training phrases, so that each parses back to its own labels."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import tensorflow as tf

from zoo.layers.base import Layer, Tensor, Tensors
from zoo.layers.lookup import Table, phrase_key
from zoo.layers.words import in_batches

_SENTENCE_END = r"[.!?,;…。！？、।]|"


class PhraseMemory(Layer):
    """From `WordSplitter`'s output to `intent` `[batch]` and `tags` `[batch, words]`, -1 where unknown.

    Case, accents, spacing and final punctuation are ignored, except where they are all that tells
    two phrases apart. A phrase that was given with two different sets of labels is not remembered.

    Args:
        texts: The phrases.
        intents: Each phrase's intent number.
        tags: Each phrase's tag number for every word, up to its last slot.
    """

    def __init__(
        self, texts: Sequence[str], intents: Sequence[int], tags: Sequence[Sequence[int]], **kwargs: Any
    ) -> None:
        super().__init__(**kwargs)
        self._keep(texts=texts, intents=intents, tags=tags)
        meanings = [(intent, *row) for intent, row in zip(intents, tags, strict=True)]
        phrases: dict[int, list[int]] = {}
        for rows, words in in_batches(texts, 1024):
            for phrase, keys in zip(rows, memory_keys(words).numpy(), strict=True):
                for key in keys:
                    phrases.setdefault(key, []).append(phrase)
        known = {key: same[0] + 1 for key, same in phrases.items() if len({meanings[i] for i in same}) == 1}
        known.pop(0, None)  # no words at all
        self._table = Table(list(known), list(known.values()))
        self._intents = np.array([-1, *intents], np.int32)
        # Each phrase's tags and then a 0, which serves all its further words.
        self._tags = np.concatenate([[-1], *([*row, 0] for row in tags)]).astype(np.int32)
        self._firsts = np.cumsum([0, 1, *(len(row) + 1 for row in tags)], dtype=np.int32)
        self.built = True

    def call(self, words: Tensors) -> Tensors:
        exact, loose = tf.unstack(self._table(memory_keys(words)), 2, axis=1)
        phrase = tf.where(exact > 0, exact, loose)[:, None]
        firsts = tf.constant(self._firsts)
        places = tf.gather(firsts, phrase) + tf.range(tf.shape(words["keys"])[1])
        tags = tf.gather(self._tags, tf.minimum(places, tf.gather(firsts, phrase + 1) - 1))
        return {"intent": tf.gather(self._intents, phrase[:, 0]), "tags": tags}


def content_words(words: Tensors) -> Tensor:
    """`present`, less the punctuation that ends the utterance."""
    content = ~tf.strings.regex_full_match(words["raw"], _SENTENCE_END)
    return tf.cumsum(tf.cast(content, tf.int32), axis=1, reverse=True) > 0


def memory_keys(words: Tensors) -> Tensor:
    """`[batch, 2]`: the key of the exact text, and that of its words less any final punctuation."""
    exact = tf.strings.to_hash_bucket_fast(words["text"], 2**62)
    return tf.stack([exact, phrase_key(words["keys"] * tf.cast(content_words(words), tf.int64))], axis=1)
