"""Spreads long work over processes."""

import os
from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

from civlog.replay.parallel.pools import ProcessPool
from civlog.replay.parallel.workers import in_order_on

_Task = TypeVar("_Task")
_Result = TypeVar("_Result")


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def in_order(
    work: Callable[[_Task], _Result], tasks: Iterable[_Task], workers: int
) -> Iterator[_Result]:
    """Only a few tasks are under way at once, so memory doesn't grow with their number."""
    if workers < 2:
        yield from map(work, tasks)
        return
    with ProcessPool(workers) as pool:
        yield from in_order_on(pool, work, tasks)
