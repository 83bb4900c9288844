"""Pre-train the first layers of a model on many source domains (Goyal et al. 2018, section 4.2)."""

from zoo.training.pretraining.run import pretrain

__all__ = ["pretrain"]
