"""A pool of processes and a Dask cluster, as executors that stop a task when it is cancelled."""

import itertools
import multiprocessing
import os
import signal
import threading
import time
from abc import ABC, abstractmethod
from collections.abc import Callable
from concurrent.futures import (
    BrokenExecutor,
    CancelledError,
    Executor,
    Future,
    InvalidStateError,
    ProcessPoolExecutor,
)
from contextlib import suppress
from functools import partial
from typing import Any, Final, TypeVar

from civlog.domain.errors import Unavailable
from civlog.domain.text import clipped
from civlog.replay.parallel.interruption import run_until_cancelled

_Result = TypeVar("_Result")

CONNECT_SECONDS: Final = 5
LOWEST_PRIORITY: Final = 19
_CANCELLED_TICKETS: Final = 1024
"""More than the tasks that the largest pool can have under way."""


class Pool(Executor, ABC):
    """Its futures stay pending until they are done, so `cancel` succeeds on a running task."""

    size: int

    def __init__(self) -> None:
        self._unfinished: set[Future[Any]] = set()

    def submit(self, work: Callable[..., _Result], /, *args: Any, **kwargs: Any) -> Future[_Result]:
        future: Future[_Result] = Future()
        started, stop = self._start(partial(work, *args, **kwargs))
        self._unfinished.add(future)
        future.add_done_callback(partial(self._finished, stop))
        started.add_done_callback(partial(self._relay, future))
        return future

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        """It always stops the tasks that are unfinished."""
        for future in self._unfinished.copy():
            future.cancel()
        self._close()

    def _finished(self, stop: Callable[[], None], future: Future[Any]) -> None:
        self._unfinished.discard(future)
        if future.cancelled():
            future.set_running_or_notify_cancel()  # Wakes `concurrent.futures.wait`.
            stop()

    def _relay(self, future: Future[Any], started: Any) -> None:
        with suppress(InvalidStateError):  # It was cancelled.
            try:
                if not future.done():
                    future.set_result(self._result(started))
            except BaseException as error:
                future.set_exception(error)

    @abstractmethod
    def is_usable(self) -> bool: ...

    @abstractmethod
    def _start(self, task: Callable[[], object]) -> tuple[Any, Callable[[], None]]:
        """The library's own future, and what stops the task without waiting for it."""

    @abstractmethod
    def _result(self, started: Any) -> Any: ...

    @abstractmethod
    def _close(self) -> None: ...


class ProcessPool(Pool):
    """Each task has a ticket, and its worker looks for that among the last ones cancelled."""

    def __init__(self, size: int, niceness: int = LOWEST_PRIORITY) -> None:
        super().__init__()
        self.size, self._is_broken = size, False
        # Not forked, since the caller may hold gRPC's threads or an open store.
        context = multiprocessing.get_context("spawn")
        self._cancelled = context.RawArray("q", _CANCELLED_TICKETS)
        self._tickets, self._slots = itertools.count(1), itertools.cycle(range(_CANCELLED_TICKETS))
        settings = self._cancelled, niceness
        self._pool = ProcessPoolExecutor(size, context, _start_worker, settings)

    def is_usable(self) -> bool:
        return not self._is_broken

    def _start(self, task: Callable[[], object]) -> tuple[Any, Callable[[], None]]:
        ticket = next(self._tickets)
        try:
            started = self._pool.submit(_run_in_process, task, ticket)
        except BrokenExecutor:
            raise self._broken() from None

        def stop() -> None:
            if not started.cancel():
                self._cancelled[next(self._slots)] = ticket

        return started, stop

    def _result(self, started: Any) -> Any:
        try:
            return started.result()
        except BrokenExecutor:
            raise self._broken() from None

    def _broken(self) -> Unavailable:
        self._is_broken = True
        return Unavailable("a worker process was stopped; try again")

    def _close(self) -> None:
        self._pool.shutdown(cancel_futures=True)


_cancelled_tickets: Any = ()


def _start_worker(cancelled_tickets: Any, niceness: int) -> None:
    """A worker yields to play, leaves Ctrl-C to its parent, and ends with it however it ends."""
    global _cancelled_tickets
    _cancelled_tickets = cancelled_tickets
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(niceness)
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _run_in_process(task: Callable[[], object], ticket: int) -> object:
    return run_until_cancelled(task, lambda: ticket in _cancelled_tickets[:])


class Cluster(Pool):
    def __init__(self, address: str) -> None:
        super().__init__()
        try:
            import distributed
        except ImportError:
            raise Unavailable("a cluster needs Dask: pip install 'civlog[cluster]'") from None
        dask: Any = distributed
        self._name = f"the Dask scheduler at {clipped(address)}"
        try:
            self._client = dask.Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
        except (OSError, ValueError, TypeError):
            raise self._failure("can't reach {}") from None
        if not self.is_usable():
            self._close()
            raise self._failure("{} has no workers")

    def is_usable(self) -> bool:
        """Dask closes a client for good once its scheduler has been away for a few seconds."""
        # Closing a client while it reconnects fails, and leaves its thread behind.
        deadline = time.monotonic() + 2 * CONNECT_SECONDS
        while self._client.status in ("connecting", "closing") and time.monotonic() < deadline:
            time.sleep(0.05)
        try:
            self.size = sum(self._client.nthreads().values())
        except Exception:  # Its kind depends on how far the client has got with closing.
            return False
        return self.size > 0 and self._client.status == "running"

    def _start(self, task: Callable[[], object]) -> tuple[Any, Callable[[], None]]:
        if self._client.status != "running":
            raise self._lost()
        started = self._client.submit(_run_on_cluster, task, pure=False)
        return started, started.release

    def _result(self, started: Any) -> Any:
        try:
            return started.result()
        except (CancelledError, OSError):
            if started.status == "error":
                raise
            raise self._lost() from None

    def _lost(self) -> Unavailable:
        return self._failure("lost the connection to {}; try again")

    def _failure(self, text: str) -> Unavailable:
        return Unavailable(text.format(self._name), public=text.format("the analysis cluster"))

    def _close(self) -> None:
        with suppress(OSError, RuntimeError):  # Its connection is lost already.
            self._client.close()


def _run_on_cluster(task: Callable[[], object]) -> object:
    """Dask marks a running task that no client wants any more, but lets it run on."""
    from distributed import get_worker

    worker: Any = get_worker()
    own = worker.state.tasks[worker.get_current_task()]
    return run_until_cancelled(task, lambda: own.state == "cancelled")
