"""Encoders, word vectors and the weights that pre-training writes."""
