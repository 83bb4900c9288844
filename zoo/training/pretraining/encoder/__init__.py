"""Distil a small encoder for commands, together with its tagger."""
