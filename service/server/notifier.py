"""Wakes the watchers of a stream when it grows, in this process or in another."""

import asyncio
import logging
from collections.abc import Iterable, Iterator
from concurrent.futures import Executor
from contextlib import contextmanager
from typing import Final

from civlog.service.persistence.databases.recorder import Recorder

POLL_SECONDS: Final = 0.1
"""How soon a watcher hears of what another process wrote. One query serves all watchers."""

_log = logging.getLogger(__name__)


class Notifier:
    def __init__(self, recorder: Recorder, worker: Executor) -> None:
        self._recorder = recorder
        self._worker = worker
        self._watchers: dict[str, set[asyncio.Event]] = {}
        self._told: dict[str, int] = {}
        """The poll also finds this process's own commits, and each waking costs queries."""

    @contextmanager
    def of(self, streams: Iterable[str]) -> Iterator[asyncio.Event]:
        streams, event = set(streams), asyncio.Event()
        for stream in streams:
            self._watchers.setdefault(stream, set()).add(event)
        try:
            yield event
        finally:
            for stream in streams:
                self._watchers[stream].remove(event)
                if not self._watchers[stream]:
                    del self._watchers[stream]
                    self._told.pop(stream, None)

    def wake(self, stream: str, version: int) -> None:
        if stream in self._watchers and version > self._told.get(stream, 0):
            self._told[stream] = version
            for event in self._watchers[stream]:
                event.set()

    def wake_all(self) -> None:
        for events in self._watchers.values():
            for event in events:
                event.set()

    async def follow(self) -> None:
        loop, position = asyncio.get_running_loop(), None
        while True:
            await asyncio.sleep(POLL_SECONDS)
            try:
                if not self._watchers:
                    position = None
                elif position is None:
                    last = self._recorder.max_notification_id
                    position = await loop.run_in_executor(self._worker, last) or 0
                    self.wake_all()
                else:
                    since = self._recorder.moved_since
                    position, moved = await loop.run_in_executor(self._worker, since, position)
                    for stream, version in moved.items():
                        self.wake(stream, version)
            except Exception:
                _log.exception("the store can't say what is new")
                await asyncio.sleep(1)
