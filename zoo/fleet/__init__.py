"""Train many domains in one run, here or on a Ray cluster."""

from zoo.fleet.cluster import Cluster
from zoo.fleet.plan import Outcome
from zoo.fleet.running import train_fleet

__all__ = ["Cluster", "Outcome", "train_fleet"]
