"""Adam on TensorFlow's fused kernel, which is quicker to trace and run than Keras's dozen ops a weight.

It reads private attributes of Keras's Adam, so pyproject.toml holds Keras to one release.
"""

import keras
import tensorflow as tf

from zoo.layers.base import Tensor


@keras.saving.register_keras_serializable("zoo")
class FusedAdam(keras.optimizers.Adam):  # type: ignore[misc]
    """The same updates as `keras.optimizers.Adam`."""

    def update_step(self, gradient: Tensor, variable: Tensor, learning_rate: Tensor) -> None:
        index = self._get_variable_index(variable)
        step = tf.cast(self.iterations + 1, tf.float32)
        tf.raw_ops.ResourceApplyAdam(
            var=variable.handle,
            m=self._momentums[index].handle,
            v=self._velocities[index].handle,
            beta1_power=self.beta_1**step,
            beta2_power=self.beta_2**step,
            lr=learning_rate,
            beta1=self.beta_1,
            beta2=self.beta_2,
            epsilon=self.epsilon,
            grad=tf.convert_to_tensor(gradient),
        )
