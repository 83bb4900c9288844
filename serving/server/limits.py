"""The bounds that no flag changes. Nothing here imports TensorFlow."""

import resource
from contextlib import suppress

MAX_ROWS = 10_000
"""Texts in one request."""
MAX_OUTPUT_VALUES = 3_000_000
"""In the padded tensors of one reply."""
MAX_WAITING = 256
"""Requests in one queue."""
MAX_CALLS = 2 * MAX_WAITING
"""Requests in progress on one port, so that one model's full queue leaves room for the rest."""
MAX_ERROR_BYTES = 1024
_WANTED_FILES = 16_384


def max_connections() -> int:
    """For one port. Both ports together leave a quarter of the process's files for everything else."""
    soft, _ = resource.getrlimit(resource.RLIMIT_NOFILE)
    return _capped(soft) * 3 // 8


def raise_file_limit() -> None:
    """Shells commonly allow 1,024 open files, unless a process asks for more."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    if _capped(soft) < _capped(hard):
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (_capped(hard), hard))


def _capped(limit: int) -> int:
    return _WANTED_FILES if limit == resource.RLIM_INFINITY else min(limit, _WANTED_FILES)
