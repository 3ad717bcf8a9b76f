"""Carries gRPC calls to the referee, on worker threads so that the event loop never waits."""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable, Callable
from concurrent.futures import Executor
from contextlib import suppress
from typing import Any, Final, NoReturn, TypeVar
from weakref import WeakValueDictionary

import grpc
from google.protobuf.message import DecodeError

from civlog.domain.errors import BadToken, CivlogError, InvalidInput, Unavailable
from civlog.service.access import Caller
from civlog.service.api import METHODS
from civlog.service.feed import Feed
from civlog.service.referee import HANDLERS, Referee
from civlog.service.status import status_of
from civlog.v1 import referee_pb2 as pb

POLL_SECONDS: Final = 0.5
"""How soon a watcher sees an event that another process wrote to the store."""

_Context = grpc.aio.ServicerContext[Any, Any]
_T = TypeVar("_T")
_log = logging.getLogger(__name__)


def _token(metadata: Any) -> str:
    for key, value in metadata or ():
        if key == "authorization":
            scheme, _, token = str(value).strip().partition(" ")
            if scheme.lower() != "bearer" or not token.strip():
                raise BadToken("send a token as the metadata 'authorization: Bearer TOKEN'")
            return token.strip()
    return ""


def _parse(rpc: str, data: bytes) -> Any:
    try:
        return METHODS[rpc].request.FromString(data)
    except DecodeError as error:
        raise InvalidInput(f"that is no {rpc}Request: {error}") from None


class Servicer:
    def __init__(self, referee: Referee, workers: Executor) -> None:
        self._referee = referee
        self._workers = workers
        self._news: WeakValueDictionary[str, asyncio.Event] = WeakValueDictionary()
        self._closing = False

    def handler(self, service: str) -> grpc.GenericRpcHandler:
        methods: dict[str, Any] = {
            rpc: grpc.unary_unary_rpc_method_handler(self._unary(rpc)) for rpc in HANDLERS
        }
        methods["WatchEvents"] = grpc.unary_stream_rpc_method_handler(self._watch)
        own = {rpc: each for rpc, each in methods.items() if METHODS[rpc].service == service}
        return grpc.method_handlers_generic_handler(service, own)

    def close_streams(self) -> None:
        self._closing = True
        for game in list(self._news):
            self.wake(game)

    def wake(self, game: str) -> None:
        if news := self._news.pop(game, None):
            news.set()

    async def _run(self, context: _Context, work: Callable[[], _T]) -> _T:
        try:
            return await asyncio.get_running_loop().run_in_executor(self._workers, work)
        except CivlogError as refusal:
            await _abort(context, refusal)
        except Exception:
            _log.exception("a call failed")
            # The cause may hold a secret, so only the server's log has it.
            await _abort(context, CivlogError("the server failed; its log says why"))

    def _unary(self, rpc: str) -> Callable[[bytes, _Context], Awaitable[bytes]]:
        async def call(data: bytes, context: _Context) -> bytes:
            metadata = context.invocation_metadata()
            reply = await self._run(
                context, lambda: self._referee.handle(rpc, _parse(rpc, data), _token(metadata))
            )
            return reply.SerializeToString()

        return call

    async def _watch(self, data: bytes, context: _Context) -> AsyncIterator[bytes]:
        metadata = context.invocation_metadata()

        def open_feed(caller: Caller) -> Feed:
            request = _parse("WatchEvents", data)
            return Feed(caller, request.game, request.after, request.viewer)

        feed = await self._run(context, lambda: self._referee.run(_token(metadata), open_feed))
        await context.send_initial_metadata(())
        while not feed.is_at_end:
            if self._closing:
                await _abort(
                    context, Unavailable("the server is stopping; resume the stream later")
                )
            # Taken before reading, so that an event landing in between still wakes this stream.
            news = self._news.setdefault(feed.listing.game, asyncio.Event())
            events = await self._run(
                context, lambda: self._referee.run(_token(metadata), feed.read)
            )
            for event in events:
                yield pb.WatchEventsResponse(event=event).SerializeToString()
            if not events:
                with suppress(TimeoutError):
                    await asyncio.wait_for(news.wait(), POLL_SECONDS)


async def _abort(context: _Context, error: CivlogError) -> NoReturn:
    status = status_of(error)
    await context.abort(status.code, status.details, status.trailing_metadata)
