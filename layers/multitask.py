"""The stacked bi-LSTMs of Goyal et al. (2018), section 4.1."""

from typing import Any

import keras
import tensorflow as tf

from zoo.layers.base import Layer, Shape, Tensor
from zoo.layers.lstm import BiLSTM, FinalStates


class MultitaskBiLSTM(Layer):
    """A shared bi-LSTM under two task bi-LSTMs, one for slot tagging and one for intent classification.

    Takes words, `[batch, words, features]`, and `present`. Any `gazetteers`, `[batch, words, n]`, join the
    shared states as the task layers' input. Returns the slot states, `[batch, words, 2 * units]`, and the
    intent's, `[batch, 2 * units]`. `dropout` follows each bi-LSTM, and `l1` and `l2` penalise their kernels.
    """

    def __init__(
        self, units: int, dropout: float = 0.0, l1: float = 0.0, l2: float = 0.0, **kwargs: Any
    ) -> None:
        super().__init__(**kwargs)
        self._keep(units=units, dropout=dropout, l1=l1, l2=l2)
        self.shared = BiLSTM(units, l1, l2, name="shared")
        self.slot_lstm = BiLSTM(units, l1, l2, name="slot_lstm")
        self.intent_lstm = BiLSTM(units, l1, l2, name="intent_lstm")
        self._final_states = FinalStates()
        self._drop = keras.layers.Dropout(dropout)

    @property
    def layers(self) -> list[BiLSTM]:
        """The three bi-LSTMs, for a model's `summary` and `get_layer`."""
        return [self.shared, self.slot_lstm, self.intent_lstm]

    def build(self, words_shape: Shape, gazetteers_shape: Shape | None = None) -> None:
        width = 2 * self.units + ((gazetteers_shape[-1] or 0) if gazetteers_shape else 0)
        self.shared.build(words_shape)
        self.slot_lstm.build((*words_shape[:-1], width))
        self.intent_lstm.build((*words_shape[:-1], width))

    def call(
        self, words: Tensor, present: Tensor, gazetteers: Tensor = None, training: bool = False
    ) -> tuple[Tensor, Tensor]:
        common = self._drop(self.shared(words, present))
        if gazetteers is not None:
            common = tf.concat([common, gazetteers], -1)
        intent = self._final_states(self.intent_lstm(common, present), present)
        return self._drop(self.slot_lstm(common, present)), self._drop(intent)

    def compute_output_shape(self, words_shape: Shape) -> tuple[Shape, Shape]:
        return (*words_shape[:-1], 2 * self.units), (words_shape[0], 2 * self.units)
