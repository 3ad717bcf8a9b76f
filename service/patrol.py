"""The server's patrol of its games, for the clocks and bots that are due."""

import asyncio
import logging
import sqlite3
import time
from concurrent.futures import Executor
from contextlib import closing, suppress
from typing import Final

from eventsourcing.persistence import PersistenceError

from civlog.service.pondering import Ponderer
from civlog.service.steward import attend
from civlog.service.store import Store

POLL_SECONDS: Final = 0.25
"""How late a time-out may be called, or another process's game be noticed."""
RETRY_SECONDS: Final = 30
OUTAGE_SECONDS: Final = 1
"""The pause when the database failed, and not the game."""

_log = logging.getLogger(__name__)


class Patrol:
    """It keeps nothing that a restart would lose: the store says what is due."""

    def __init__(self, store: Store, worker: Executor) -> None:
        self._store = store
        self._worker = worker
        self._news = asyncio.Event()
        self._failed: dict[str, float] = {}

    def wake(self) -> None:
        self._news.set()

    async def run(self) -> None:
        loop = asyncio.get_running_loop()
        with closing(Ponderer(lambda: loop.call_soon_threadsafe(self.wake))) as ponderer:
            while True:
                self._news.clear()
                if not await loop.run_in_executor(self._worker, self._round, ponderer):
                    with suppress(TimeoutError):
                        await asyncio.wait_for(self._news.wait(), POLL_SECONDS)

    def _round(self, ponderer: Ponderer) -> bool:
        self._failed = {game: at for game, at in self._failed.items() if at > time.monotonic()}
        try:
            due = self._store.recorder.due()
        except Exception:
            _log.exception("the store can't say what is due")
            return False
        ponderer.forget_all_but(due)
        return sum(self._attend(game, ponderer) for game in due if game not in self._failed) > 0

    def _attend(self, game: str, ponderer: Ponderer) -> bool:
        try:
            return attend(self._store, game, ponder=ponderer.action)
        except Exception as error:
            _log.exception("game %s can't be attended to", game)
            outage = isinstance(error, PersistenceError | sqlite3.Error)
            self._failed[game] = time.monotonic() + (OUTAGE_SECONDS if outage else RETRY_SECONDS)
            return False
