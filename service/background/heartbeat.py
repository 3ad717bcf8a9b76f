"""A server's heartbeat, which tells the store until when seats could move.

It passes through the event loop and the store's write lock, as a move does. So whatever holds up
moves, be it a stop, a frozen process or a lost database, leaves a gap in it.
"""

import asyncio
import logging
import secrets
from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import partial
from typing import Final

from civlog.domain.game.aggregate import now_in_milliseconds
from civlog.service.persistence.store import Store
from civlog.service.persistence.uptime import Beat, Uptime, update_uptime, with_span

BEAT_SECONDS: Final = 0.25
LONGEST_GAP: Final = 1000
"""Milliseconds. A longer gap between beats is an outage."""
IDLE_INTERVAL: Final = 10_000
"""Milliseconds between stored beats while no clock runs, which spares the disk."""
FAILURE_LENGTH: Final = 2000
"""Milliseconds of outage that a failed write counts as: the time until a client tries again."""

_log = logging.getLogger(__name__)


class Heartbeat:
    """Its times are in milliseconds since 1970. Only `failed` may be called from a thread."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._id = secrets.token_hex(8)
        self._thread = ThreadPoolExecutor(1, "heartbeat")
        self._waiting: Counter[int] = Counter()
        """The arrivals of the moves that are not settled yet."""
        self._failures: list[int] = []
        self._last_beat = self._last_stored = 0
        self._up_since = 0
        self._stopped_at = 0
        self._is_failing = False

    @contextmanager
    def move_waiting(self, arrived: int) -> Iterator[None]:
        """Meanwhile no server calls a time-out that fell after `arrived`."""
        self._waiting[arrived] += 1
        try:
            yield
        finally:
            self._waiting[arrived] -= 1
            if not self._waiting[arrived]:
                del self._waiting[arrived]

    def failed(self, since: int) -> None:
        """A full disk may refuse events while it still takes beats."""
        self._failures.append(since)

    async def beat(self) -> bool:
        """Returns whether the store took it."""
        settled = min([*self._waiting, self._stopped_at or now_in_milliseconds()])
        try:
            await asyncio.get_running_loop().run_in_executor(self._thread, self._beat, settled)
        except Exception:
            if not self._is_failing:
                _log.exception("the store takes no heartbeat, so the clocks stand still")
            self._is_failing = True
        else:
            self._is_failing = False
        return not self._is_failing

    async def run(self, on_beat: Callable[[], object]) -> None:
        while not self._stopped_at:
            if await self.beat():
                on_beat()
            await asyncio.sleep(BEAT_SECONDS)

    def stop_clocks(self) -> None:
        """The server takes no more moves, though it is still finishing some."""
        self._stopped_at = self._stopped_at or now_in_milliseconds()

    async def close(self) -> None:
        """A last beat, so that even the shortest stop is given back."""
        self.stop_clocks()
        if not self._is_failing:
            await self.beat()
        self._thread.shutdown(wait=False)

    def _beat(self, settled: int) -> None:
        recorder, failures = self._store.recorder, self._failures.copy()
        is_due = now_in_milliseconds() >= self._last_stored + IDLE_INTERVAL
        if is_due or failures or self._stopped_at or recorder.has_dues():
            uptime = update_uptime(recorder, partial(self._added, settled, failures))
            self._store.last_uptime = uptime
            self._last_beat = self._last_stored = uptime.beats[self._id].expires - LONGEST_GAP
            del self._failures[: len(failures)]
        else:
            self._last_beat = self._now()

    def _now(self) -> int:
        """It notes where a gap ends."""
        now = now_in_milliseconds()
        if now >= self._last_beat + LONGEST_GAP:
            self._up_since = now
        return now

    def _added(self, settled: int, failures: list[int], before: Uptime) -> Uptime:
        now = self._now()
        outages = before.outages_by(self._up_since)
        if failures:
            outages = with_span(outages, min(failures), now + FAILURE_LENGTH)
        others = {server: beat for server, beat in before.beats.items() if beat.expires > now}
        if self._stopped_at:
            return Uptime(others | {self._id: Beat(settled, now)}, outages, now)
        beats = others | {self._id: Beat(settled, now + LONGEST_GAP)}
        return Uptime(beats, outages, now + 2 * IDLE_INTERVAL)
