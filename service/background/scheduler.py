"""Finds the games in which a clock or a bot is due, and sees to them."""

import asyncio
import logging
import time
from collections import deque
from contextlib import closing
from functools import partial
from typing import Final

from civlog.domain.game.aggregate import now_in_milliseconds
from civlog.service.application.dispatcher import Dispatcher
from civlog.service.background.bot_pool import OUTAGE_SECONDS, RETRY_SECONDS, BotPool
from civlog.service.background.capacity import Capacity
from civlog.service.background.heartbeat import Heartbeat
from civlog.service.persistence.store import is_store_failure
from civlog.service.persistence.uptime import Span
from civlog.service.play.automatic_moves import keep_time

RETURNING_SECONDS: Final = 0.1
"""The part of a round that goes to giving an outage back to clocks that have not run out."""

_log = logging.getLogger(__name__)


class Scheduler:
    """It keeps nothing that a restart would lose: the store says what is due."""

    def __init__(self, dispatcher: Dispatcher, capacity: Capacity, heartbeat: Heartbeat) -> None:
        self._dispatcher = dispatcher
        self._store = dispatcher.store
        self._capacity = capacity
        self._heartbeat = heartbeat
        self._news = asyncio.Event()
        self._failed: dict[str, float] = {}
        self._bots_alone: set[str] = set()
        self._last_outage: tuple[Span, ...] = ()
        self._owed: deque[str] = deque()

    def wake(self) -> None:
        self._news.set()

    async def run(self) -> None:
        loop = asyncio.get_running_loop()
        with closing(BotPool(self._dispatcher, self._capacity, self.wake)) as bots:
            while True:
                await self._news.wait()
                self._news.clear()
                try:
                    bots.attend(*await loop.run_in_executor(self._capacity.clocks, self._round))
                except Exception:
                    _log.exception("the store can't say what is due")

    def _round(self) -> tuple[list[str], set[str]]:
        """Keeps the clocks. Returns the games that wait for a bot: with people, and without."""
        self._failed = {game: at for game, at in self._failed.items() if at > time.monotonic()}
        dues = self._store.recorder.dues(now_in_milliseconds())
        self._bots_alone &= {game for game, due in dues.items() if not due}
        for game, due in dues.items():
            if game not in self._bots_alone:
                self._keep_time(game, waits_for_bot=not due)
        self._return_outage()
        with_people = [g for g, due in dues.items() if not due and g not in self._bots_alone]
        return with_people, self._bots_alone.copy()

    def _has_only_bots(self, game: str) -> bool:
        listing = self._store.listing(game)
        return not listing or all(
            map(listing.conduct.is_unattended, range(1, listing.origin.players + 1))
        )

    def _return_outage(self) -> None:
        """A move would have it given back anyway, but clients should see their true clocks."""
        last = self._store.last_uptime.outages[-1:]
        if last != self._last_outage and last and last[0][1] <= now_in_milliseconds():
            self._owed = deque(self._store.recorder.dues())
            self._last_outage = last
        until = time.monotonic() + RETURNING_SECONDS
        while self._owed and time.monotonic() < until:
            self._keep_time(self._owed.popleft())

    def _keep_time(self, game: str, *, waits_for_bot: bool = False) -> None:
        if game in self._failed:
            return
        began = now_in_milliseconds()
        try:
            if waits_for_bot and self._has_only_bots(game):
                self._bots_alone.add(game)
            else:
                self._dispatcher.transact(partial(keep_time, game_id=game))
        except Exception as error:
            _log.exception("the clocks of game %s can't be kept", game)
            if outage := is_store_failure(error):
                self._heartbeat.failed(began)
            self._failed[game] = time.monotonic() + (OUTAGE_SECONDS if outage else RETRY_SECONDS)
