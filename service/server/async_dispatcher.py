"""Where calls of any transport meet the referee, on threads so that the event loop never waits."""

import asyncio
import time
from collections.abc import AsyncGenerator, Callable, Iterator
from concurrent.futures import Executor, ThreadPoolExecutor
from contextlib import aclosing, contextmanager, suppress
from functools import partial
from typing import Any, Final, TypeVar, cast
from weakref import WeakValueDictionary

from google.protobuf.message import Message

from civlog.domain.errors import BadToken, CivlogError, Unavailable
from civlog.domain.game.aggregate import now_in_milliseconds
from civlog.service import telemetry
from civlog.service.application.costs import Cost, cost_of, is_short_page
from civlog.service.application.dispatcher import Dispatcher
from civlog.service.auth.tokens import read_credential
from civlog.service.background.capacity import Capacity
from civlog.service.background.heartbeat import Heartbeat
from civlog.service.background.worker_process import WorkerCall, answer
from civlog.service.handlers.event_cursor import EventCursor
from civlog.service.persistence.group_commit import GroupCommit
from civlog.service.persistence.seat_assignments import SeatAssignments
from civlog.service.persistence.store import WriteConflict, is_store_failure
from civlog.service.server.limits.rate_limits import MAX_JOBS, MAX_LONG_CALLS, MAX_STREAMS, Limits
from civlog.service.server.notifier import Notifier
from civlog.service.wire.methods import METHODS
from civlog.v1 import referee_pb2 as pb

WATCH_PAGE: Final = 100
DELAYED_SECONDS: Final = 1
"""How often a spectator under a delay looks for events that have come of age."""

_T = TypeVar("_T")


def bearer_token(authorization: str) -> str:
    scheme, _, token = authorization.strip().partition(" ")
    if authorization and (scheme.lower() != "bearer" or not token.strip()):
        raise BadToken("send a token as the metadata 'authorization: Bearer TOKEN'")
    return token.strip()


class AsyncDispatcher:
    """Every failure leaves it as a `CivlogError`. `peer` is the caller's host."""

    def __init__(
        self, dispatcher: Dispatcher, capacity: Capacity, limits: Limits | None = None
    ) -> None:
        self.notifier = Notifier(dispatcher.store.recorder, capacity.with_token)
        self.heartbeat = Heartbeat(dispatcher.store)
        self._dispatcher = dispatcher
        self._capacity = capacity
        self._limits = limits or Limits()
        self._batcher = GroupCommit(dispatcher.store, ThreadPoolExecutor(1, "writer"))
        self._turns: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        self._closing = False

    async def call(self, rpc: str, request: Message, token: str, peer: str) -> Message:
        arrived = now_in_milliseconds()
        with self._admitted(rpc, request, token, peer):
            cost = await self._cost(rpc, request, token)
            if cost == Cost.MOVE:
                return await self._move(rpc, request, token, arrived)
            if cost in self._capacity.processes:
                return await self._in_process(cost, rpc, request, token, peer)
            handle = partial(self._dispatcher.handle, rpc, request, token)
            return await self._run(handle, self._threads_for(token))

    async def stream(
        self, rpc: str, request: Any, token: str, peer: str
    ) -> AsyncGenerator[Message, None]:
        """Returns once the request is accepted. Close the result to cancel the work."""
        with self._admitted(rpc, request, token, peer):
            replies = self._open(rpc, request, token, peer)
            await anext(replies)
        return cast(AsyncGenerator[Message, None], replies)

    def close_streams(self) -> None:
        self._closing = True
        self.heartbeat.stop_clocks()
        self.notifier.wake_all()

    @contextmanager
    def _admitted(self, rpc: str, request: Message, token: str, peer: str) -> Iterator[None]:
        began, outcome = time.perf_counter(), "CANCELLED"
        try:
            yield
            outcome = "OK"
        except CivlogError as refusal:
            outcome = refusal.reason
            raise
        finally:
            telemetry.note_call(rpc, outcome, time.perf_counter() - began, peer)

    def _threads_for(self, token: str) -> Executor:
        return self._capacity.with_token if token else self._capacity.without_token

    async def _cost(self, rpc: str, request: Message, token: str) -> Cost:
        if isinstance(request, pb.ReadEventsRequest | pb.ReadPicturesRequest):
            measure = partial(self._dispatcher.run, token, partial(is_short_page, request=request))
            if await self._run(measure, self._threads_for(token)):
                return Cost.READ
        return cost_of(rpc, request)

    async def _in_process(
        self, cost: Cost, rpc: str, request: Message, token: str, peer: str
    ) -> Message:
        store, own = self._dispatcher.store, None if self._dispatcher.is_operators(token) else token
        call = WorkerCall(store.opened_at, rpc, request.SerializeToString(), own)
        with self._limits.holding("long calls", MAX_LONG_CALLS, peer), telemetry.failures_logged():
            # Players and spectators may share an address, such as a hall's.
            caller = peer, bool(token)
            reply, moved = await self._capacity.processes[cost].run(caller, answer, call)
        store.on_commit(moved)
        return METHODS[rpc].response.FromString(reply)

    async def _move(self, rpc: str, request: Message, token: str, arrived: int) -> Message:
        with self.heartbeat.move_waiting(arrived):
            try:
                if isinstance(request, pb.SubmitActionRequest) and (
                    reply := await self._in_haste(rpc, request, token, arrived)
                ):
                    return reply
                handle = partial(self._dispatcher.handle, rpc, request, token, arrived)
                return await self._run(handle, self._capacity.moves)
            except Unavailable as error:
                if is_store_failure(error):
                    self.heartbeat.failed(arrived)
                raise

    async def _in_haste(
        self, rpc: str, request: pb.SubmitActionRequest, token: str, arrived: int
    ) -> Message | None:
        # One at a time for each game, since a second in the same batch could only conflict.
        async with self._turns.setdefault(request.game, asyncio.Lock()):
            if decided := self._dispatcher.decide_in_haste(rpc, request, token, arrived):
                with telemetry.failures_logged(), suppress(WriteConflict):
                    await self._batcher.commit(decided[1])
                    return decided[0]
        return None

    async def _run(self, work: Callable[[], _T], on: Executor) -> _T:
        with telemetry.failures_logged():
            return await asyncio.get_running_loop().run_in_executor(on, work)

    def _check_open(self) -> None:
        if self._closing:
            raise Unavailable("the server is stopping; try again later")

    async def _open(
        self, rpc: str, request: Any, token: str, peer: str
    ) -> AsyncGenerator[Message | None, None]:
        """Its first item is empty, and says that the request is accepted."""
        if isinstance(request, pb.WatchEventsRequest):
            limit, replies = ("streams", MAX_STREAMS), self._watch(request, token)
        else:
            limit, replies = ("jobs", MAX_JOBS), self._job(rpc, request, token)
        with self._limits.holding(*limit, peer), telemetry.STREAMS.track_inprogress():
            async with aclosing(replies):
                async for reply in replies:
                    yield reply

    async def _watch(
        self, request: pb.WatchEventsRequest, token: str
    ) -> AsyncGenerator[Message | None, None]:
        """It reads from the store at its own pace, so it never holds up a game."""
        run, place = self._dispatcher.run, (request.game, request.after, request.viewer)
        threads = self._threads_for(token)
        cursor = await self._run(
            lambda: run(token, lambda caller: EventCursor(caller, *place)), threads
        )
        yield None
        game = cursor.listing.game
        tokens = [
            SeatAssignments.id_for(subject).hex for subject in (game, read_credential(token)[1])
        ]
        with self.notifier.of([game, *tokens]) as notifier:
            while not cursor.is_at_end:
                self._check_open()
                # Before reading, so that an event landing in between still wakes this stream.
                notifier.clear()
                on = self._capacity.catching_up if cursor.backlog >= WATCH_PAGE else threads
                events = await self._run(
                    lambda: run(token, lambda c: cursor.read(c, WATCH_PAGE)), on
                )
                for event in events:
                    yield pb.WatchEventsResponse(event=event)
                if len(events) < WATCH_PAGE and not cursor.is_at_end:
                    with suppress(TimeoutError):
                        async with asyncio.timeout(DELAYED_SECONDS if cursor.is_delayed else None):
                            await notifier.wait()

    async def _job(
        self, rpc: str, request: Message, token: str
    ) -> AsyncGenerator[Message | None, None]:
        """A thread of its own, so that a long job never holds one that play needs."""
        thread = ThreadPoolExecutor(1, "job")
        job = await self._run(lambda: self._dispatcher.start(rpc, request, token), thread)
        try:
            yield None
            while (reply := await self._run(lambda: next(job, None), thread)) is not None:
                yield reply
                self._check_open()
        finally:
            thread.submit(job.close)
            thread.shutdown(wait=False)
