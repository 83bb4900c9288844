"""How a process that only trains should use its cores."""

import os
import sys

from zoo.settings import DEFAULT_MODEL


def choose_threads(model: str) -> None:
    """Give each op of the default model one thread: they are too small to share out.

    It holds for the whole process, and only before TensorFlow is imported. A user's own choice stands.
    """
    if model == DEFAULT_MODEL and "tensorflow" not in sys.modules:
        os.environ.setdefault("TF_NUM_INTRAOP_THREADS", "1")
        os.environ.setdefault("TF_NUM_INTEROP_THREADS", "2")
