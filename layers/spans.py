"""From tags to slots."""

from typing import Any

import tensorflow as tf

from zoo.layers.base import Layer, Tensor, Tensors
from zoo.layers.lookup import phrase_key
from zoo.layers.words import code_point_spans


class SpanDecoder(Layer):
    """Turns valid IOB `tags` and their `probabilities`, each `[batch, words]`, into the batch's spans.

    Returns, each `[spans]` and in reading order: `row`, `slot`, `first` and `last` (words), `start`
    and `end` (code points), `text`, `key` (see `phrase_key`) and `confidence` (the least sure word's).
    """

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.built = True

    def call(self, words: Tensors, tags: Tensor, probabilities: Tensor) -> Tensors:
        following = tf.pad(tags[:, 1:], [[0, 0], [0, 1]])
        firsts = tf.where(tf.equal(tags % 2, 1))
        lasts = tf.where((tags > 0) & (tf.equal(following, 0) | tf.equal(following % 2, 1)))
        (row, first), last = tf.unstack(firsts, 2, axis=1), lasts[:, 1]
        start, end = tf.gather_nd(words["starts"], firsts), tf.gather_nd(words["ends"], lasts)
        text = tf.gather(words["text"], row)

        places = first[:, None] + tf.range(tf.shape(tags, tf.int64)[1])
        inside = places <= last[:, None]
        cells = (row * tf.shape(tags, tf.int64)[1])[:, None] + tf.minimum(places, last[:, None])
        keys = tf.gather(tf.reshape(words["keys"], [-1]), cells) * tf.cast(inside, tf.int64)
        return {
            "row": row,
            "slot": tf.gather_nd(tags, firsts) // 2,
            "first": first,
            "last": last,
            **dict(zip(("start", "end"), code_point_spans(text, start, end), strict=True)),
            "text": tf.strings.substr(text, start, end - start),
            "key": phrase_key(keys),
            "confidence": tf.reduce_min(tf.gather(tf.reshape(probabilities, [-1]), cells), 1),
        }
