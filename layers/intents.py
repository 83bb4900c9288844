"""An intent head for very few examples: kernel ridge regression on sentence vectors."""

import math
from collections.abc import Sequence
from typing import Any, Literal

import numpy as np
import numpy.typing as npt
import tensorflow as tf

from zoo.layers.base import Layer, Shape, Tensor
from zoo.layers.lookup import Table

_SLOT_WEIGHT = 0.05


class SentenceViews(Layer):
    """Adds the wording, a vector that all but ignores slot values, to a sentence's vectors.

    Takes `FrozenEncoder`'s `sentence` and `states`, and `outside`, `[batch, words]`: the chance that
    each word is in no slot. Returns unit vectors, `[batch, taps + 1, width]`.
    """

    def call(self, sentence: Tensor, states: Tensor, outside: Tensor) -> Tensor:
        weights = tf.maximum(outside, _SLOT_WEIGHT)[..., None]
        wording = tf.reduce_sum(states[..., -sentence.shape[-1] :] * weights, 1, keepdims=True)
        return tf.concat([sentence, tf.math.l2_normalize(wording, -1)], 1)

    def compute_output_shape(self, sentence_shape: Shape) -> Shape:
        return (sentence_shape[0], (sentence_shape[1] or 0) + 1, sentence_shape[2])


class BagOfWords(Layer):
    """From words' `keys` and `outside`, as for `SentenceViews`, to a unit vector `[batch, 1, width]`.

    Args:
        keys: The words that count. Those past `width` share places with earlier ones.
        importances: What each of them weighs.
    """

    def __init__(self, keys: Sequence[int], importances: Sequence[float], width: int, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self._keep(keys=keys, importances=importances, width=width)
        self._numbers = Table(keys, np.arange(len(keys)) + 1)
        self.built = True

    def call(self, keys: Tensor, outside: Tensor) -> Tensor:
        numbers = self._numbers(keys)
        weights = tf.gather(np.array([0, *self.importances], np.float32), numbers) * outside
        return tf.math.l2_normalize(
            tf.matmul(weights[:, None], tf.one_hot(numbers % self.width, self.width)), -1
        )

    def compute_output_shape(self, keys_shape: Shape) -> Shape:
        return (keys_shape[0], 1, self.width)


class KernelClassifier(Layer):
    """From unit vectors `[batch, views, width]` to a score for each class, near 1 on its examples.

    Scores fall towards 0 far from all examples, which tells when text is out of scope. It is solved
    by `adapt`, not trained. Examples come in `groups` of the given sizes, one weight each, so that
    models with a group in common have an identical weight.
    """

    def __init__(
        self, groups: list[int], views: int, width: int, classes: int, sharpness: float = 2.0, **kwargs: Any
    ) -> None:
        super().__init__(**kwargs)
        self._keep(groups=groups, views=views, width=width, classes=classes, sharpness=sharpness)
        self.examples = [self.add_weight((views, width, size), "zeros", trainable=False) for size in groups]
        self.votes = self.add_weight((sum(groups), classes), "zeros", trainable=False)
        self.built = True

    def adapt(self, vectors: npt.NDArray[Any], classes: npt.NDArray[Any], ridge: float) -> npt.NDArray[Any]:
        """Fit to examples. A larger ridge trusts them less, and a class of -1 ignores one.

        Returns the scores that each example would have had, had it been left out.
        """
        for weight, group in zip(self.examples, np.split(vectors, np.cumsum(self.groups)[:-1]), strict=True):
            weight.assign(group.transpose(1, 2, 0))
        used = np.flatnonzero(classes >= 0)
        kernel = self._kernel(tf.constant(vectors[used])).numpy()[:, used]
        inverse = np.linalg.inv(kernel + ridge * np.eye(len(used), dtype=np.float32))
        targets = np.eye(self.classes, dtype=np.float32)[classes[used]]
        votes, left_out = np.zeros((2, *self.votes.shape), np.float32)
        votes[used] = inverse @ targets
        left_out[used] = targets - votes[used] / inverse.diagonal()[:, None]
        self.votes.assign(votes)
        return np.asarray(left_out)

    def call(self, vectors: Tensor) -> Tensor:
        return tf.matmul(self._kernel(vectors), self.votes.value)

    def compute_output_shape(self, vectors_shape: Shape) -> Shape:
        return (vectors_shape[0], self.classes)

    def _kernel(self, vectors: Tensor) -> Tensor:
        vectors = tf.transpose(vectors, [1, 0, 2])
        cosines = tf.concat([tf.matmul(vectors, group.value) for group in self.examples], -1)
        return tf.reduce_mean(tf.exp(self.sharpness * (cosines - 1)), 0)


class IntentVote(Layer):
    """Joins a `KernelClassifier`'s scores and a trained head's logits. The last class is out of scope.

    Both choose among the intents, and `refuser` says which decides that text is out of scope. For the kernel,
    it is when no intent scores above `floor` plus `suspicion` times that class's score. With `sure`,
    text is in scope at odds of nine to one when an intent scores that much, wherever the floor lies.
    `allowances` lower the floor for each intent. A call's `votes` are further logits, which refuse nothing.

    In training it returns the head's logits alone: the kernel has the training examples by heart, and would
    leave the head nothing to learn.
    """

    def __init__(
        self,
        scale: float,
        floor: float,
        suspicion: float,
        head_weight: float,
        refuser: Literal["kernel", "head", "both"] = "both",
        sure: float | None = None,
        allowances: Sequence[float] = (),
        **kwargs: Any,
    ) -> None:
        super().__init__(**kwargs)
        self._keep(scale=scale, floor=floor, suspicion=suspicion, head_weight=head_weight, refuser=refuser)
        self._keep(sure=sure, allowances=allowances)

    def call(self, scores: Tensor, logits: Tensor, votes: Tensor = None, training: bool = False) -> Tensor:
        if training:
            return logits
        kernel = self.scale * tf.concat([scores[:, :-1], self.floor + self.suspicion * scores[:, -1:]], 1)
        both = kernel + self.head_weight * logits
        if votes is not None:
            both += votes
        if self.allowances:
            best = tf.argmax(both[:, :-1], 1)
            lowered = self.scale * tf.gather(np.array(self.allowances, np.float32), best)[:, None]
            kernel = tf.concat([kernel[:, :-1], kernel[:, -1:] - lowered], 1)
        judge = {"kernel": kernel, "head": logits, "both": both}[self.refuser]
        out_of_scope = judge[:, -1:] - tf.reduce_max(judge[:, :-1], 1, keepdims=True)
        if self.sure is not None:
            rise = -out_of_scope / (self.scale * (self.sure - self.floor))  # 0 at the floor, and 1 at `sure`
            out_of_scope = tf.where(rise < 0, out_of_scope, -math.log(9) * rise * (1 + rise) / 2)
        return tf.concat([both[:, :-1] - tf.reduce_max(both[:, :-1], 1, keepdims=True), out_of_scope], 1)

    def compute_output_shape(self, scores_shape: Shape) -> Shape:
        return scores_shape


class MaxOverWords(Layer):
    """From `[batch, words, features]` and `present` to each feature's largest value, at least -1."""

    def call(self, x: Tensor, present: Tensor) -> Tensor:
        return tf.reduce_max(tf.where(present[..., None], x, -1.0), 1)

    def compute_output_shape(self, x_shape: Shape) -> Shape:
        return (x_shape[0], x_shape[-1])
