"""Where calls of any transport meet the referee, on threads so that the event loop never waits."""

import asyncio
import logging
import time
from collections.abc import AsyncGenerator, Callable, Iterator
from concurrent.futures import Executor, ThreadPoolExecutor
from contextlib import aclosing, contextmanager, suppress
from typing import Any, Final, TypeVar, cast
from weakref import WeakValueDictionary

from google.protobuf.message import Message

from civlog.domain.errors import BadToken, CivlogError, Unavailable
from civlog.service import telemetry
from civlog.service.batching import Batcher
from civlog.service.credentials import read_credential
from civlog.service.feed import Feed
from civlog.service.limits import MAX_JOBS, MAX_STREAMS, Limits
from civlog.service.news import News
from civlog.service.referee import Referee
from civlog.service.seating import Seating
from civlog.service.store import LostRace
from civlog.v1 import referee_pb2 as pb

WATCH_PAGE: Final = 100
DELAYED_SECONDS: Final = 1
"""How often a spectator under a delay looks for events that have come of age."""

_T = TypeVar("_T")
_log = logging.getLogger(__name__)


def bearer_token(authorization: str) -> str:
    scheme, _, token = authorization.strip().partition(" ")
    if authorization and (scheme.lower() != "bearer" or not token.strip()):
        raise BadToken("send a token as the metadata 'authorization: Bearer TOKEN'")
    return token.strip()


class Front:
    """Every failure leaves it as a `CivlogError`. `peer` is the caller's host."""

    def __init__(self, referee: Referee, workers: Executor, limits: Limits | None = None) -> None:
        self.news = News(referee.store.recorder, workers)
        self._referee = referee
        self._workers = workers
        self._limits = limits or Limits()
        self._batcher = Batcher(referee.store, ThreadPoolExecutor(1, "writer"))
        self._turns: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        self._closing = False

    async def call(self, rpc: str, request: Message, token: str, peer: str) -> Message:
        with self._admitted(rpc, request, token, peer):
            if isinstance(request, pb.SubmitActionRequest) and (
                reply := await self._in_haste(rpc, request, token)
            ):
                return reply
            return await self._run(lambda: self._referee.handle(rpc, request, token))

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
        self.news.wake_all()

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

    async def _in_haste(
        self, rpc: str, request: pb.SubmitActionRequest, token: str
    ) -> Message | None:
        # One at a time for each game, since a second in the same batch could only conflict.
        async with self._turns.setdefault(request.game, asyncio.Lock()):
            if decided := self._referee.decide_in_haste(rpc, request, token):
                with suppress(LostRace), _as_civlog_errors():
                    await self._batcher.commit(decided[1])
                    return decided[0]
        return None

    async def _run(self, work: Callable[[], _T], on: Executor | None = None) -> _T:
        with _as_civlog_errors():
            return await asyncio.get_running_loop().run_in_executor(on or self._workers, work)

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
        run, place = self._referee.run, (request.game, request.after, request.viewer)
        feed = await self._run(lambda: run(token, lambda caller: Feed(caller, *place)))
        yield None
        game = feed.listing.game
        tokens = [Seating.id_for(subject).hex for subject in (game, read_credential(token)[1])]
        with self.news.of([game, *tokens]) as news:
            while not feed.is_at_end:
                self._check_open()
                # Before reading, so that an event landing in between still wakes this stream.
                news.clear()
                events = await self._run(lambda: run(token, lambda c: feed.read(c, WATCH_PAGE)))
                for event in events:
                    yield pb.WatchEventsResponse(event=event)
                if len(events) < WATCH_PAGE and not feed.is_at_end:
                    with suppress(TimeoutError):
                        async with asyncio.timeout(DELAYED_SECONDS if feed.is_delayed else None):
                            await news.wait()

    async def _job(
        self, rpc: str, request: Message, token: str
    ) -> AsyncGenerator[Message | None, None]:
        """A thread of its own, so that a long job never holds one that play needs."""
        job = await self._run(lambda: self._referee.start(rpc, request, token))
        thread = ThreadPoolExecutor(1, "job")
        try:
            yield None
            while (reply := await self._run(lambda: next(job, None), thread)) is not None:
                yield reply
                self._check_open()
        finally:
            thread.submit(job.close)
            thread.shutdown(wait=False)


@contextmanager
def _as_civlog_errors() -> Iterator[None]:
    try:
        yield
    except (CivlogError, LostRace):
        raise
    except Exception:
        _log.exception("a call failed")
        raise CivlogError("the server failed; its log says where") from None
