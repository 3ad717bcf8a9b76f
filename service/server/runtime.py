"""What a server runs behind its two ports: the front, and the work that no call asks for."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from civlog.service import telemetry
from civlog.service.application.dispatcher import Dispatcher
from civlog.service.background.capacity import Capacity
from civlog.service.background.scheduler import Scheduler
from civlog.service.persistence.projections import Listing
from civlog.service.server.async_dispatcher import AsyncDispatcher
from civlog.service.server.limits.rate_limits import Limits


@asynccontextmanager
async def running(dispatcher: Dispatcher, limits: Limits) -> AsyncIterator[AsyncDispatcher]:
    loop = asyncio.get_running_loop()
    with Capacity() as capacity:
        async_dispatcher = AsyncDispatcher(dispatcher, capacity, limits)
        scheduler = Scheduler(dispatcher.store, capacity, async_dispatcher.heartbeat)

        def announce(listings: list[Listing]) -> None:
            telemetry.COMMITS.inc(len(listings))
            for listing in listings:
                async_dispatcher.notifier.wake(listing.game, listing.version)
                if listing.due == 0:
                    scheduler.wake()

        dispatcher.store.on_commit = lambda listings: loop.call_soon_threadsafe(announce, listings)
        # Before the first call, so that no new game counts as one that waited for this server.
        await async_dispatcher.heartbeat.beat()
        chores = (
            async_dispatcher.heartbeat.run(scheduler.wake),
            scheduler.run(),
            async_dispatcher.notifier.follow(),
        )
        tasks = list(map(asyncio.create_task, chores))
        try:
            yield async_dispatcher
        finally:
            for task in tasks:
                task.cancel()
            await async_dispatcher.heartbeat.close()
