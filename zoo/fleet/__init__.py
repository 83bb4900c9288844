"""Train many domains in one run."""
