"""The process's limit on open files, and how many connections fit within it."""

import resource
import sys
from typing import Final

_WANTED: Final = 10_240 if sys.platform == "darwin" else 65_536
"""macOS reports no hard limit, but may refuse more than this."""
_RESERVED: Final = 256
"""For the store, the workers' pipes, the log and the libraries."""


def raise_limit() -> None:
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = _WANTED if hard == resource.RLIM_INFINITY else min(_WANTED, hard)
    if soft != resource.RLIM_INFINITY and soft < wanted:
        resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))


def connections_per_port() -> int:
    """Each of the two ports has half, so that a crowd at one never locks the other."""
    soft, _ = resource.getrlimit(resource.RLIMIT_NOFILE)
    files = _WANTED if soft == resource.RLIM_INFINITY else soft
    return (files - min(_RESERVED, files // 2)) // 2
