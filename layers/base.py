"""What all our layers share."""

import inspect
from typing import Any, TypeAlias

import keras
import tensorflow as tf

Tensor: TypeAlias = Any
Tensors: TypeAlias = dict[str, Tensor]
Shape: TypeAlias = tuple[int | None, ...]

NEVER = -1e4
"""A log-score that rules a choice out, yet is safe to add up."""


class Layer(keras.layers.Layer):  # type: ignore[misc]
    """A layer that registers itself, and whose config is the attributes named like its arguments.

    Padding is told by an explicit `present` tensor, `[batch, words]` and boolean, not by a Keras mask.
    """

    def __init_subclass__(cls, **kwargs: Any) -> None:
        super().__init_subclass__(**kwargs)
        keras.saving.register_keras_serializable("zoo")(cls)

    def get_config(self) -> dict[str, Any]:
        arguments = inspect.signature(type(self).__init__).parameters.values()
        names = [argument.name for argument in arguments if argument.kind is argument.POSITIONAL_OR_KEYWORD]
        config = {"name": self.name, "trainable": self.trainable, "dtype": self.dtype_policy.name}
        for name in names[1:]:
            value = getattr(self, name)
            config[name] = keras.saving.serialize_keras_object(value) if isinstance(value, Layer) else value
        return config

    @classmethod
    def from_config(cls, config: dict[str, Any]) -> Any:
        nested = {
            name: keras.saving.deserialize_keras_object(part)
            for name, part in config.items()
            if isinstance(part, dict) and "class_name" in part
        }
        return cls(**config | nested)

    def _keep(self, **arguments: Any) -> None:
        """Store plain data as attributes, unseen by Keras, which would walk and wrap every list entry."""
        self.__dict__.update(arguments)


def pad_rows(values: Tensor, splits: Tensor, width: Tensor, fill: Any) -> Tensor:
    """Lay flat values out as `[rows, width]`, where row `i` is `values[splits[i]:splits[i + 1]]`."""
    rows = tf.raw_ops.RaggedTensorToTensor(
        shape=tf.stack([tf.constant(-1, tf.int64), tf.cast(width, tf.int64)]),
        values=values,
        default_value=tf.constant(fill, values.dtype),
        row_partition_tensors=[splits],
        row_partition_types=["ROW_SPLITS"],
    )
    rows.set_shape([None, None])
    return rows


def widest(lengths: Tensor) -> Tensor:
    """The padded width for rows of these lengths. It is never 0, which some ops reject."""
    return tf.maximum(tf.reduce_max(lengths), 1)


def lengths_of(present: Tensor) -> Tensor:
    return tf.reduce_sum(tf.cast(present, tf.int32), axis=1)


def forbid(allowed: Tensor) -> Tensor:
    """Log-scores to add: 0 where allowed, else `NEVER`."""
    return tf.where(allowed, 0.0, NEVER)
