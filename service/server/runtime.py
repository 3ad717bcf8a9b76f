"""What a server runs behind its two ports: the dispatcher, and the work that no call asks for."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from civlog.service import telemetry
from civlog.service.application.dispatcher import Dispatcher
from civlog.service.background.capacity import Capacity
from civlog.service.background.scheduler import Scheduler
from civlog.service.persistence.group_commit import Commit
from civlog.service.persistence.projections import Listing
from civlog.service.server.async_dispatcher import AsyncDispatcher
from civlog.service.server.limits.rate_limits import Limits


@asynccontextmanager
async def running(dispatcher: Dispatcher, limits: Limits) -> AsyncIterator[AsyncDispatcher]:
    loop = asyncio.get_running_loop()
    with Capacity() as capacity:
        calls = AsyncDispatcher(dispatcher, capacity, limits)
        scheduler = Scheduler(dispatcher, capacity, calls.heartbeat)

        def note_moved(listings: list[Listing]) -> None:
            telemetry.COMMITS.inc(len(listings))
            if any(listing.due == 0 for listing in listings):
                scheduler.wake()

        def publish(commit: Commit) -> None:
            telemetry.BATCHES.observe(len(commit.writes))
            calls.notifier.publish(commit)
            note_moved([listing for write in commit.writes for listing, _ in write.progress])

        calls.on_worker_commit = note_moved
        dispatcher.commits.on_commit = lambda commit: loop.call_soon_threadsafe(publish, commit)
        # Before the first call, so that no new game counts as one that waited for this server.
        await calls.heartbeat.beat()
        loops = calls.heartbeat.run(scheduler.wake), scheduler.run(), calls.notifier.follow()
        tasks = list(map(asyncio.create_task, loops))
        try:
            yield calls
        finally:
            for task in tasks:
                task.cancel()
            await calls.heartbeat.close()
