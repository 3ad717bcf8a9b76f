"""Spreads long work over processes."""

import multiprocessing
import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor, Future, ProcessPoolExecutor
from typing import Final, TypeVar

_Task = TypeVar("_Task")
_Result = TypeVar("_Result")

_AHEAD: Final = 4


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def in_order(
    work: Callable[[_Task], _Result], tasks: Iterable[_Task], workers: int
) -> Iterator[_Result]:
    """Only a few tasks are under way at once, so memory doesn't grow with their number."""
    if workers < 2:
        yield from map(work, tasks)
        return
    # Not forked, since the caller may hold gRPC's threads or an open store.
    pool = ProcessPoolExecutor(workers, multiprocessing.get_context("spawn"))
    try:
        yield from in_order_on(pool, work, tasks, workers * _AHEAD)
    finally:
        pool.shutdown(cancel_futures=True)


def in_order_on(
    pool: Executor, work: Callable[[_Task], _Result], tasks: Iterable[_Task], ahead: int
) -> Iterator[_Result]:
    waiting: deque[Future[_Result]] = deque()
    try:
        for task in tasks:
            waiting.append(pool.submit(work, task))
            if len(waiting) >= ahead:
                yield waiting.popleft().result()
        while waiting:
            yield waiting.popleft().result()
    finally:
        for future in waiting:
            future.cancel()
