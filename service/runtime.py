"""What a server runs behind its two ports: the front, and the work that no call asks for."""

import asyncio
from collections.abc import AsyncIterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager
from typing import Final

from civlog.service import telemetry
from civlog.service.front import Front
from civlog.service.limits import Limits
from civlog.service.patrol import Patrol
from civlog.service.projections import Listing
from civlog.service.referee import Referee

WORKERS: Final = 8


@asynccontextmanager
async def running(referee: Referee, limits: Limits) -> AsyncIterator[Front]:
    loop = asyncio.get_running_loop()
    with ThreadPoolExecutor(WORKERS, "referee") as workers:
        front, patrol = Front(referee, workers, limits), Patrol(referee.store, workers)

        def announce(listings: list[Listing]) -> None:
            telemetry.COMMITS.inc(len(listings))
            for listing in listings:
                front.news.wake(listing.game, listing.version)
                if listing.due == 0:
                    patrol.wake()

        referee.store.on_commit = lambda listings: loop.call_soon_threadsafe(announce, listings)
        chores = [asyncio.create_task(chore) for chore in (patrol.run(), front.news.follow())]
        try:
            yield front
        finally:
            for chore in chores:
                chore.cancel()
