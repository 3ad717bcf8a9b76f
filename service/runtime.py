"""What a server runs behind its two ports: the front, and the work that no call asks for."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from civlog.service import telemetry
from civlog.service.capacity import Capacity
from civlog.service.front import Front
from civlog.service.limits import Limits
from civlog.service.patrol import Patrol
from civlog.service.projections import Listing
from civlog.service.referee import Referee


@asynccontextmanager
async def running(referee: Referee, limits: Limits) -> AsyncIterator[Front]:
    loop = asyncio.get_running_loop()
    with Capacity() as capacity:
        front = Front(referee, capacity, limits)
        patrol = Patrol(referee.store, capacity, front.heartbeat)

        def announce(listings: list[Listing]) -> None:
            telemetry.COMMITS.inc(len(listings))
            for listing in listings:
                front.news.wake(listing.game, listing.version)
                if listing.due == 0:
                    patrol.wake()

        referee.store.on_commit = lambda listings: loop.call_soon_threadsafe(announce, listings)
        # Before the first call, so that no new game counts as one that waited for this server.
        await front.heartbeat.beat()
        chores = front.heartbeat.run(patrol.wake), patrol.run(), front.news.follow()
        tasks = list(map(asyncio.create_task, chores))
        try:
            yield front
        finally:
            for task in tasks:
                task.cancel()
            await front.heartbeat.close()
