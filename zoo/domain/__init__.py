"""Domains: their types, their files, and the checks on them."""

from zoo.domain.checks import check
from zoo.domain.loading import load_domain, load_phrases
from zoo.domain.writer import save_domain, to_yaml

__all__ = ["check", "load_domain", "load_phrases", "save_domain", "to_yaml"]
