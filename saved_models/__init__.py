"""The pre-trained weights that ship with the package."""
