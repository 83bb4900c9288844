"""Keras layers. They know nothing of files, domains or servers."""
