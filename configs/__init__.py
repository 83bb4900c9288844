"""Each model's settings and the tuner's search spaces, as YAML."""
