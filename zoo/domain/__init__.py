"""Domains: their types, their files, and the checks on them."""

from zoo.domain.loading import load_domain, load_phrases

__all__ = ["load_domain", "load_phrases"]
