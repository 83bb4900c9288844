"""Open `.keras` files."""

import keras

from zoo.core.errors import ModelError
from zoo.core.settings import StrPath
from zoo.models.shared.model import NluModel


def load_keras(path: StrPath) -> NluModel:
    """Load a model that `zoo.build` made and `save` wrote. Keras's safe mode keeps it from running code."""
    try:
        model = keras.saving.load_model(path, safe_mode=True)
    except (ValueError, TypeError, KeyError, OSError) as error:
        raise ModelError(f"{path} is not a readable .keras file: {str(error)[:300]}") from error
    if not isinstance(model, NluModel):
        raise ModelError(f"{path} has no text handling to export. Make the model with zoo.build.")
    return model
