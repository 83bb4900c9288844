"""Numbers, ordinals, dates, times and durations: sample values to train on, and the meaning of a value."""

from zoo.builtins.clock import reference_time
from zoo.builtins.hints import patterns
from zoo.builtins.kinds import Builtin, Mention, Resolution
from zoo.builtins.resolution import resolve, resolve_together
from zoo.builtins.sampling import samples

__all__ = [
    "Builtin",
    "Mention",
    "Resolution",
    "patterns",
    "reference_time",
    "resolve",
    "resolve_together",
    "samples",
]
