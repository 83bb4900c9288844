"""Sample a domain, train a model on it, and pre-train."""
