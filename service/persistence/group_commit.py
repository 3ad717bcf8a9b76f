"""Commits the writes of many games in one transaction, and so with one wait for the disk."""

import asyncio
from concurrent.futures import Executor
from typing import Final

from civlog.service.persistence.store import Store, Write, WriteConflict, store_errors
from civlog.service.telemetry import BATCHES

MOST_AT_ONCE: Final = 100


class GroupCommit:
    """It adds no delay: a batch is whatever arrived while the last one was being written."""

    def __init__(self, store: Store, worker: Executor) -> None:
        self._store = store
        self._worker = worker
        self._waiting: list[tuple[Write, asyncio.Future[Exception | None]]] = []
        self._writer: asyncio.Task[None] | None = None

    async def commit(self, write: Write) -> None:
        done: asyncio.Future[Exception | None] = asyncio.get_running_loop().create_future()
        self._waiting.append((write, done))
        if self._writer is None or self._writer.done():
            self._writer = asyncio.create_task(self._drain())
        if failure := await done:
            raise failure

    async def _drain(self) -> None:
        while batch := self._waiting[:MOST_AT_ONCE]:
            del self._waiting[:MOST_AT_ONCE]
            writes = [write for write, _ in batch]
            BATCHES.observe(len(writes))
            loop = asyncio.get_running_loop()
            failures = await loop.run_in_executor(self._worker, self._write, writes)
            for (_, done), failure in zip(batch, failures, strict=True):
                if not done.cancelled():
                    done.set_result(failure)

    def _write(self, writes: list[Write]) -> list[Exception | None]:
        try:
            with store_errors(self._store.location):
                self._store.write_all(writes)
        except WriteConflict as lost:
            # One conflict rolls the whole batch back, so halve it until the culprit stands alone.
            half = len(writes) // 2
            return self._write(writes[:half]) + self._write(writes[half:]) if half else [lost]
        except Exception as failure:
            return [failure] * len(writes)
        return [None] * len(writes)
