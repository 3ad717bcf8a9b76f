"""Where rollouts run: in this process, on a pool of processes, or on a Dask cluster."""

import logging
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import BrokenExecutor, Executor, Future, ProcessPoolExecutor
from contextlib import ExitStack
from typing import Any, Final, Self, TypeVar

from civlog.domain.errors import CivlogError, Unavailable, clipped
from civlog.replay.bulk import in_order_on

_Task = TypeVar("_Task")
_Result = TypeVar("_Result")

CONNECT_SECONDS: Final = 5
_NICENESS: Final = 5

_log = logging.getLogger(__name__)


class Workers:
    """With no processes and no cluster, the caller does the work. Any thread may call."""

    def __init__(self, processes: int = 0, cluster: str = "") -> None:
        self._size = processes
        self._cluster = cluster
        self._lock = threading.Lock()
        self._pool: Executor | None = None
        self._opened = ExitStack()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def in_order(
        self, work: Callable[[_Task], _Result], tasks: Iterable[_Task]
    ) -> Generator[_Result, None, None]:
        """Closing it cancels the tasks that have not begun."""
        try:
            if self._size or self._cluster:
                yield from in_order_on(self.connect(), work, tasks, 2 * self._size + 2)
            else:
                yield from map(work, tasks)
        except CivlogError:
            raise
        except BrokenExecutor:
            self.close()
            raise Unavailable("a worker process was stopped; try again") from None
        except Exception as error:
            _log.exception("a worker failed")
            # The cause may hold a secret, so only the log has it.
            raise CivlogError("a worker, the rules or a bot failed; the log says why") from error

    def submit(self, work: Callable[[_Task], _Result], task: _Task) -> Future[_Result]:
        try:
            return self.connect().submit(work, task)
        except BrokenExecutor:
            self.close()
            return self.connect().submit(work, task)

    def connect(self) -> Executor:
        with self._lock:
            if self._pool is None:
                self._pool = self._join_cluster() if self._cluster else self._start_pool()
            return self._pool

    def close(self) -> None:
        with self._lock:
            self._pool = None
            self._opened.close()

    def _start_pool(self) -> Executor:
        # Not forked, since the caller may hold gRPC's threads or an open store.
        pool = ProcessPoolExecutor(self._size, multiprocessing.get_context("spawn"), _settle_in)
        self._opened.callback(pool.shutdown, cancel_futures=True)
        return pool

    def _join_cluster(self) -> Executor:
        try:
            import distributed
        except ImportError:
            raise Unavailable("a cluster needs Dask: pip install 'civlog[cluster]'") from None
        dask: Any = distributed
        where = f"the Dask scheduler at {clipped(self._cluster)}"
        try:
            client = dask.Client(self._cluster, timeout=CONNECT_SECONDS, set_as_default=False)
        except (OSError, ValueError, TypeError):
            raise Unavailable(f"can't reach {where}") from None
        self._opened.callback(client.close)
        self._size = sum(client.nthreads().values())
        if not self._size:
            self._opened.close()
            raise Unavailable(f"{where} has no workers")
        executor: Executor = client.get_executor(pure=False)
        return executor


def _settle_in() -> None:
    """A worker yields to play, leaves Ctrl-C to its parent, and ends with it however it ends."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(_NICENESS)
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
