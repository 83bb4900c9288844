"""Numbers, dates, times, money and other values: sample values to train on, and the meaning of a value."""

from zoo.builtins.clock import reference_time
from zoo.builtins.hints import lookalike, patterns
from zoo.builtins.kinds import Builtin, Mention, Resolution
from zoo.builtins.resolution import resolve, resolve_together
from zoo.builtins.sampling import range_ends, samples

__all__ = [
    "Builtin",
    "Mention",
    "Resolution",
    "lookalike",
    "patterns",
    "range_ends",
    "reference_time",
    "resolve",
    "resolve_together",
    "samples",
]
