"""From tags to slots."""

from typing import Any

import tensorflow as tf

from zoo.layers import iob
from zoo.layers.base import Layer, Tensor, Tensors
from zoo.layers.lookup import phrase_key
from zoo.layers.words import code_point_spans


class SpanDecoder(Layer):
    """Turns valid IOB `tags` and their `probabilities`, each `[batch, words]`, into the batch's spans.

    Returns, each `[spans]` and in reading order: `row`, `slot`, `first` and `last` (words), `start`
    and `end` (code points), `text`, the text `before` and `after` it,
    `key` (see `phrase_key`) and `confidence` (the lowest of its words').
    """

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.built = True

    def call(self, words: Tensors, tags: Tensor, probabilities: Tensor) -> Tensors:
        following = tf.pad(tags[:, 1:], [[0, 0], [0, 1]])
        firsts = tf.where(iob.is_begin(tags))
        lasts = tf.where((tags > iob.OUTSIDE_TAG) & ~iob.is_inside(following))
        (row, first), last = tf.unstack(firsts, 2, axis=1), lasts[:, 1]
        start, end = tf.gather_nd(words["starts"], firsts), tf.gather_nd(words["ends"], lasts)
        text = tf.gather(words["text"], row)

        places = first[:, None] + tf.range(tf.shape(tags, tf.int64)[1])
        inside = places <= last[:, None]
        cells = (row * tf.shape(tags, tf.int64)[1])[:, None] + tf.minimum(places, last[:, None])
        keys = tf.gather(tf.reshape(words["keys"], [-1]), cells) * tf.cast(inside, tf.int64)
        start_character, end_character = code_point_spans(text, start, end)
        return {
            "row": row,
            "slot": iob.slot_of(tf.gather_nd(tags, firsts)),
            "first": first,
            "last": last,
            "start": start_character,
            "end": end_character,
            "text": tf.strings.substr(text, start, end - start),
            "before": tf.strings.substr(text, tf.zeros_like(start), start),
            "after": tf.strings.substr(text, end, tf.strings.length(text) - end),
            "key": phrase_key(keys),
            "confidence": tf.reduce_min(tf.gather(tf.reshape(probabilities, [-1]), cells), 1),
        }
