"""The format version that exports and `.keras` files record."""

MODEL_FORMAT = 2

# The files of a version folder.
GRAPH = "saved_model.pb"
VARIABLES = "variables/variables"
MANIFEST = "assets.extra/zoo.json"
WARMUP = "assets.extra/tf_serving_warmup_requests"

# Its signatures.
DEFAULT = "serving_default"
WITH_CONTEXT = "parse_with_context"
IN_DOMAIN = {DEFAULT: "parse_in_domain", WITH_CONTEXT: "parse_in_domain_with_context"}
"""A bundle's further signatures, which also take `domain`."""
CONTEXT_INPUTS = ("intents", "expected_slot", "values")
