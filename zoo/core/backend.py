"""Import TensorFlow without its start-up messages, and as quickly as it allows."""

import gc
import os
import sys
from importlib import import_module


def import_tensorflow() -> None:
    """Call this before importing TensorFlow or Keras. `TF_CPP_MIN_LOG_LEVEL=0` keeps the messages."""
    if "tensorflow" in sys.modules or os.environ.setdefault("TF_CPP_MIN_LOG_LEVEL", "3") != "3":
        return
    # The first lines are written by C++ before it reads the log level.
    stderr, nowhere = os.dup(2), os.open(os.devnull, os.O_WRONLY)
    collecting = gc.isenabled()
    try:
        gc.disable()  # it would spend a quarter of the import's time, and free nothing
        os.dup2(nowhere, 2)
        import_module("tensorflow").get_logger().setLevel("ERROR")
    finally:
        if collecting:
            gc.enable()
        os.dup2(stderr, 2)
        os.close(stderr)
        os.close(nowhere)
