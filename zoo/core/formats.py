"""The format version that exports and `.keras` files record."""

MODEL_FORMAT = 1
