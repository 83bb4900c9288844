"""What an encoder learns: to follow its teacher, and to tell slots, intents, moods and opposites apart."""

from typing import Any

import keras
import numpy.typing as npt
import tensorflow as tf

from zoo.core.settings import Settings
from zoo.layers.base import Tensor, Tensors, forbid
from zoo.layers.lstm import BiLSTM
from zoo.layers.moods import Mood
from zoo.layers.sentences import FrozenEncoder, pooled
from zoo.layers.shapes import SHAPE_FEATURES, WordShapes
from zoo.layers.slots import NamedSlots
from zoo.layers.transformer import Transformer
from zoo.layers.words import split_words
from zoo.models.shared.recipe import Recipe
from zoo.training.pretraining.encoder.episodes import EPISODES

_WEIGHTS = {
    "sentence": 5.0,
    "pieces": 0.3,
    "tags": 1.0,
    "word_contrast": 0.5,
    "intent_contrast": 0.3,
    "moods": 0.7,
    "openings": 4.0,
}
_TEMPERATURE = 0.1
_OPENING_WEIGHT = 5.0  # few words open a further request
_OPPOSITE_PUSH = 0.3  # how much further from its opposite a sentence's unit vector is moved


class Distillation(keras.Model):  # type: ignore[misc]
    """A student encoder under its tagger and its clause head. `names` has a vector for each slot."""

    def __init__(
        self, teacher: FrozenEncoder, student: Transformer, names: npt.NDArray[Any], settings: Settings
    ) -> None:
        super().__init__(name="encoder")
        self.teacher, self.student, self.shapes = teacher, student, WordShapes()
        features = 2 * student.width
        self.dropout = keras.layers.Dropout(settings["dropout"])
        self.case_dropout = Recipe.case_dropout(settings["case_dropout"])
        self.projection = keras.layers.Dense(settings["projection"], name="projection")
        self.projection.build((None, None, features))
        self.lstm = BiLSTM(settings["units"], name="lstm")
        self.lstm.build((None, None, settings["projection"] + SHAPE_FEATURES))
        self.named_slots = NamedSlots(
            len(names), names.shape[1], 2 * settings["units"], dropout=0.2, name="named_slots"
        )
        self.named_slots.names.assign(names - names.mean(0))
        self.clause_head = keras.layers.Dense(len(Mood) + 1, kernel_initializer="zeros", name="clause_head")
        self.clause_head.build((None, None, features))
        self.built = True

    def trained_state(self) -> list[keras.Variable]:
        """All that training changes, with the seeds of dropout."""
        seeds = (self.dropout, self.case_dropout, self.named_slots)
        return [
            *self.trainable_variables,
            *(state for layer in seeds for state in layer.non_trainable_variables),
        ]

    def losses_of(self, batch: Tensors) -> Tensors:
        """Each loss, weighted, on a batch of `Episodes`."""
        words = split_words(batch["text"])
        pieces = self.teacher.tokenizer(words)
        taught, learned = self.teacher.transformer(pieces), self.student(pieces, training=True)
        target, encoded = (pooled(taps, pieces, words) for taps in (taught, learned))
        sentences, clauses = encoded["sentence"][:, -1], self.clause_head(encoded["states"])
        counted = tf.cast(pieces["present"], tf.float32)
        losses = {
            "sentence": tf.reduce_mean(
                _distance(sentences, _parted(target["sentence"][:, -1], batch["twins"]))
            ),
            "pieces": sum(_mean(_distance(*pair), counted) for pair in zip(learned, taught, strict=True)),
            "moods": _cross_entropy(clauses[..., :-1], batch["moods"]),
            "openings": _opening_loss(clauses[..., -1], batch["openings"]),
            **self._episode_losses(batch, words, encoded),
        }
        return {name: _WEIGHTS[name] * loss for name, loss in losses.items()}

    def _episode_losses(self, batch: Tensors, words: Tensors, encoded: Tensors) -> Tensors:
        count = tf.size(batch["intents"])
        present, shapes = words["present"][:count], self.shapes(words)[:count]
        projected = self.projection(self.dropout(encoded["states"][:count], training=True))
        features = tf.concat([projected, self.case_dropout(shapes, training=True)], -1)
        states = self.dropout(self.lstm(features, present, training=True), training=True)
        own_tags = tf.pad(tf.repeat(batch["own_slots"], 2, 1), [[0, 0], [1, 0]], constant_values=True)
        scores = (
            tf.tensordot(states, self.named_slots.kernel(True, batch["slots"]), 1) + forbid(own_tags)[:, None]
        )

        rows = tf.range(count)
        episodes = rows * EPISODES // count
        places = tf.where(present)
        word_rows, tags = places[:, 0], tf.gather_nd(batch["tags"], places)
        return {
            "tags": _cross_entropy(scores, tf.where(present, batch["tags"], -1)),
            "word_contrast": _contrast(
                tf.gather_nd(projected, places), tags, tags > 0, word_rows, tf.gather(episodes, word_rows)
            ),
            "intent_contrast": _contrast(
                encoded["sentence"][:count, -1],
                batch["intents"],
                batch["intents"] >= 0,
                rows,
                tf.where(batch["intents"] >= 0, episodes, -1),
            ),
        }


def _parted(sentences: Tensor, twins: Tensor) -> Tensor:
    """The teacher puts "lights on" beside "lights off". This widens the little gap that it leaves."""
    return sentences + _OPPOSITE_PUSH * tf.math.l2_normalize(sentences - tf.gather(sentences, twins), -1)


def _contrast(vectors: Tensor, labels: Tensor, anchors: Tensor, rows: Tensor, episodes: Tensor) -> Tensor:
    """Among the other rows of its episode, an anchor should be nearest to those with its label."""
    vectors = tf.math.l2_normalize(vectors, -1)
    compared = tf.equal(episodes[:, None], episodes) & tf.not_equal(rows[:, None], rows)
    shares = tf.nn.log_softmax(
        tf.matmul(vectors, vectors, transpose_b=True) / _TEMPERATURE + forbid(compared)
    )
    alike = compared & tf.equal(labels[:, None], labels)
    counted = tf.cast(anchors & tf.reduce_any(alike, 1), tf.float32)
    return _mean(-tf.reduce_logsumexp(shares + forbid(alike), 1), counted)


def _cross_entropy(logits: Tensor, labels: Tensor) -> Tensor:
    losses = tf.nn.sparse_softmax_cross_entropy_with_logits(tf.maximum(labels, 0), logits)
    return _mean(losses, tf.cast(labels >= 0, tf.float32))


def _opening_loss(logits: Tensor, labels: Tensor) -> Tensor:
    opens = tf.cast(labels > 0, tf.float32)
    return _mean(
        tf.nn.weighted_cross_entropy_with_logits(opens, logits, _OPENING_WEIGHT),
        tf.cast(labels >= 0, tf.float32),
    )


def _distance(one: Tensor, other: Tensor) -> Tensor:
    return 1 - tf.reduce_sum(tf.math.l2_normalize(one, -1) * tf.math.l2_normalize(other, -1), -1)


def _mean(values: Tensor, counted: Tensor) -> Tensor:
    return tf.math.divide_no_nan(tf.reduce_sum(values * counted), tf.reduce_sum(counted))
