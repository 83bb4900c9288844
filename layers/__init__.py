"""Keras layers. They know nothing of files, domains or servers."""

from zoo.backend import import_tensorflow

import_tensorflow()
