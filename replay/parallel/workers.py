"""Where long work runs: in this process, on a pool of processes, or on a Dask cluster."""

import logging
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import CancelledError, Future, wait
from contextlib import closing, contextmanager
from itertools import islice
from typing import Final, Self, TypeVar

from civlog.domain.errors import CivlogError, Unavailable
from civlog.replay.parallel.pools import LOWEST_PRIORITY, Cluster, Pool, ProcessPool

_Task = TypeVar("_Task")
_Result = TypeVar("_Result")

POLL_SECONDS: Final = 0.25

_log = logging.getLogger(__name__)


class Workers:
    """With no processes and no cluster, the caller does the work. Any thread may call."""

    def __init__(
        self, processes: int = 0, cluster: str = "", *, niceness: int = LOWEST_PRIORITY
    ) -> None:
        self._niceness = niceness
        self._processes = processes
        self._cluster = cluster
        self._lock = threading.Lock()
        self._pool: Pool | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def in_order(
        self, work: Callable[[_Task], _Result], tasks: Iterable[_Task]
    ) -> Generator[_Result, None, None]:
        """Closing it stops the tasks that are left, even those that have begun."""
        with _as_civlog_errors():
            if self._processes or self._cluster:
                yield from in_order_on(self.connect(), work, tasks)
            else:
                yield from map(work, tasks)

    def polled(
        self, work: Callable[[_Task], _Result], tasks: Iterable[_Task]
    ) -> Generator[_Result | None, None, None]:
        """Like `in_order`, with a `None` for each short wait, so that the caller can give up."""
        if not (self._processes or self._cluster):
            yield from self.in_order(work, tasks)
            return
        with _as_civlog_errors(), closing(_submitted(self.connect(), work, tasks)) as futures:
            for future in futures:
                while not wait([future], POLL_SECONDS).done:
                    yield None
                yield future.result()

    def submit(self, work: Callable[[_Task], _Result], task: _Task) -> Future[_Result]:
        """Cancelling the future stops the task, even if it has begun.

        A running task is interrupted as by Ctrl-C, once it is in Python code. If its worker or
        its cluster is lost, the future raises `Unavailable`.
        """
        pool = self.connect()
        try:
            return pool.submit(work, task)
        except Unavailable:
            return self.connect().submit(work, task)

    def connect(self) -> Pool:
        """A pool that has lost a process, or a cluster's connection, is replaced."""
        with self._lock:
            if self._pool and not self._pool.is_usable():
                lost, self._pool = self._pool, None
                lost.shutdown()
            if self._pool is None:
                self._pool = (
                    Cluster(self._cluster)
                    if self._cluster
                    else ProcessPool(self._processes, self._niceness)
                )
            return self._pool

    def close(self) -> None:
        """Stops every task. A later call starts the workers again."""
        with self._lock:
            pool, self._pool = self._pool, None
        if pool:
            pool.shutdown()


def in_order_on(
    pool: Pool, work: Callable[[_Task], _Result], tasks: Iterable[_Task]
) -> Iterator[_Result]:
    with closing(_submitted(pool, work, tasks)) as futures:
        for future in futures:
            yield future.result()


def _submitted(
    pool: Pool, work: Callable[[_Task], _Result], tasks: Iterable[_Task]
) -> Generator[Future[_Result], None, None]:
    """Only a few tasks are under way at once, so memory doesn't grow with their number."""
    waiting: deque[Future[_Result]] = deque()
    left, ahead = iter(tasks), 2 * pool.size + 2
    try:
        while True:
            waiting.extend(pool.submit(work, task) for task in islice(left, ahead - len(waiting)))
            if not waiting:
                return
            yield waiting[0]
            waiting.popleft()
    finally:
        # Last first, so that no worker that is set free takes up another of them.
        for future in reversed(waiting):
            future.cancel()


@contextmanager
def _as_civlog_errors() -> Iterator[None]:
    try:
        yield
    except CivlogError:
        raise
    except CancelledError:
        raise Unavailable("the workers were stopped; try again") from None
    except Exception as error:
        _log.exception("a worker failed")
        # The cause may hold a secret, so only the log has it.
        raise CivlogError("a worker, the rules or a bot failed; the log says why") from error
