"""Compile a model's training step, or borrow that of an earlier model with the same shapes.

Borrowing uses the undocumented `ConcreteFunction.set_external_captures`.
"""

from typing import Any

import keras
import tensorflow as tf

from zoo.core.reuse import reusable
from zoo.layers.base import Tensor
from zoo.layers.features import ChannelDropout
from zoo.models.shared.model import NluModel
from zoo.models.shared.registry import entry_if_known


def compiled_step(model: NluModel, batch_spec: Any) -> Any:
    """A function of a batch. `model.fit` runs the same step, but traces it for several batch shapes."""
    model.optimizer.build(model.trainable_variables)
    handles = _handles(model)
    shapes = [weight.shape for weight in model.trainable_weights]
    rates = [layer.rate for layer in model.scorer.layers if isinstance(layer, keras.layers.Dropout)]
    key = repr((model.name, model.settings, shapes, rates, batch_spec, len(handles)))
    entry = entry_if_known(model.name)
    earlier = _earlier(key) if entry and entry.card.shares_steps else {}
    if earlier:
        step = earlier["step"]
        successors = {id(old): new for old, new in zip(earlier["handles"], handles, strict=True)}
        # It reads and updates whichever variables it is handed.
        step.set_external_captures(
            [successors[id(old)] if old.dtype == tf.resource else old for old in step.captured_inputs]
        )
    else:
        step = tf.function(model.train_step, autograph=False).get_concrete_function(batch_spec)
    earlier.update(step=step, handles=handles)
    return step


@reusable(most=24)
def _earlier(key: str) -> dict[str, Any]:
    """The step for this key and the variables that it now works on, once there is one."""
    return {}


def _handles(model: NluModel) -> list[Tensor]:
    rates = [layer.hiding for layer in model.scorer.layers if isinstance(layer, ChannelDropout)]
    variables = (
        *model.scorer.variables,
        *model.crf.variables,
        *model.metrics_variables,
        *model.optimizer.variables,
    )
    return [variable.handle for variable in (*variables, *rates)]
