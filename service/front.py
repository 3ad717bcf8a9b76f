"""Where calls of any transport meet the referee, on threads so that the event loop never waits."""

import asyncio
import logging
from collections.abc import AsyncGenerator, Callable
from concurrent.futures import Executor, ThreadPoolExecutor
from contextlib import suppress
from typing import Any, Final, TypeVar
from weakref import WeakValueDictionary

from google.protobuf.message import Message

from civlog.domain.errors import BadToken, CivlogError, Unavailable
from civlog.service.feed import Feed
from civlog.service.referee import Job, Referee
from civlog.v1 import referee_pb2 as pb

POLL_SECONDS: Final = 0.5
"""How soon a watcher sees an event that another process wrote to the store."""

_T = TypeVar("_T")
_log = logging.getLogger(__name__)


def bearer_token(authorization: str) -> str:
    scheme, _, token = authorization.strip().partition(" ")
    if authorization and (scheme.lower() != "bearer" or not token.strip()):
        raise BadToken("send a token as the metadata 'authorization: Bearer TOKEN'")
    return token.strip()


class Front:
    """Every failure leaves it as a `CivlogError`. `peer` is the caller's host."""

    def __init__(self, referee: Referee, workers: Executor) -> None:
        self._referee = referee
        self._workers = workers
        self._news: WeakValueDictionary[str, asyncio.Event] = WeakValueDictionary()
        self._closing = False

    async def call(self, rpc: str, request: Message, token: str, peer: str) -> Message:
        return await self._run(lambda: self._referee.handle(rpc, request, token))

    async def stream(
        self, rpc: str, request: Any, token: str, peer: str
    ) -> AsyncGenerator[Message, None]:
        """Returns once the request is accepted. Close the result to cancel the work."""
        if isinstance(request, pb.WatchEventsRequest):
            place = request.game, request.after, request.viewer
            feed = await self._run(lambda: self._referee.run(token, lambda c: Feed(c, *place)))
            return self._watch(feed, token)
        return self._job(await self._run(lambda: self._referee.start(rpc, request, token)))

    def wake(self, game: str) -> None:
        if news := self._news.pop(game, None):
            news.set()

    def close_streams(self) -> None:
        self._closing = True
        for game in list(self._news):
            self.wake(game)

    async def _run(self, work: Callable[[], _T], on: Executor | None = None) -> _T:
        try:
            return await asyncio.get_running_loop().run_in_executor(on or self._workers, work)
        except CivlogError:
            raise
        except Exception:
            _log.exception("a call failed")
            # The cause may hold a secret, so only the server's log has it.
            raise CivlogError("the server failed; its log says why") from None

    def _check_open(self) -> None:
        if self._closing:
            raise Unavailable("the server is stopping; resume the stream later")

    async def _watch(self, feed: Feed, token: str) -> AsyncGenerator[Message, None]:
        while not feed.is_at_end:
            self._check_open()
            # Taken before reading, so that an event landing in between still wakes this stream.
            news = self._news.setdefault(feed.listing.game, asyncio.Event())
            events = await self._run(lambda: self._referee.run(token, feed.read))
            for event in events:
                yield pb.WatchEventsResponse(event=event)
            if not events:
                with suppress(TimeoutError):
                    await asyncio.wait_for(news.wait(), POLL_SECONDS)

    async def _job(self, job: Job) -> AsyncGenerator[Message, None]:
        """A thread of its own, so that a long job never holds one that play needs."""
        thread = ThreadPoolExecutor(1, "job")
        try:
            while (reply := await self._run(lambda: next(job, None), thread)) is not None:
                yield reply
                self._check_open()
        finally:
            thread.submit(job.close)
            thread.shutdown(wait=False)
