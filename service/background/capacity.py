"""A server's threads and processes. Each cost of call has its own, so none can starve another."""

import asyncio
from collections.abc import Callable
from concurrent.futures import Executor, ThreadPoolExecutor
from contextlib import ExitStack
from typing import Final, TypeVar
from weakref import WeakValueDictionary

from civlog.replay.parallel.processes import cores
from civlog.replay.parallel.workers import Workers
from civlog.service.application.routes import Cost

MOVES_AT_ONCE: Final = 64
"""Most of them are waiting for the group commit, so this bounds the size of its batches."""
MOST_PROCESSES: Final = 4
"""In one pool. Each keeps a connection to the database."""

_Task = TypeVar("_Task")
_Result = TypeVar("_Result")


class Processes:
    """Callers take turns at them, so one caller's many calls don't hold up another's one."""

    def __init__(self, size: int, niceness: int = 0) -> None:
        self.size = size
        self._workers = Workers(size, niceness=niceness)
        self._shares: WeakValueDictionary[object, asyncio.Semaphore] = WeakValueDictionary()

    async def run(self, caller: object, work: Callable[[_Task], _Result], task: _Task) -> _Result:
        """Cancelling it stops the task, even one that has begun."""
        async with self._shares.setdefault(caller, asyncio.Semaphore(self.size)):
            return await asyncio.wrap_future(self._workers.submit(work, task))

    def close(self) -> None:
        self._workers.close()


class Capacity(ExitStack):
    """Processes start when they are first needed."""

    def __init__(self) -> None:
        super().__init__()
        self.moves = self._threads(MOVES_AT_ONCE, "moves")
        self.with_token = self._threads(4, "calls-with-token")
        self.without_token = self._threads(2, "calls-without-token")
        self.catching_up = self._threads(1, "catching-up")
        """For watchers that are a page or more behind."""
        self.clocks = self._threads(1, "clocks")
        self.bot_commits = self._threads(1, "bot-commits")
        size = min(cores(), MOST_PROCESSES)
        # Below play, but not at the lowest priority, at which a busy machine would starve them.
        self.bots = Processes(size, niceness=10)
        self.processes = {
            Cost.PAGE: Processes(size, niceness=7),
            Cost.LONG_READ: Processes(size, niceness=13),
            # At a low priority, it could be kept waiting while it holds the store's write lock.
            Cost.LONG_WRITE: Processes(max(1, size // 2)),
        }
        for processes in (self.bots, *self.processes.values()):
            self.callback(processes.close)

    def _threads(self, count: int, name: str) -> Executor:
        return self.enter_context(ThreadPoolExecutor(count, name))
