"""Keras layers. They know nothing of files, domains or servers."""

from zoo.core.backend import import_tensorflow

import_tensorflow()
