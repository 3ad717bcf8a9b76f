"""What a call from either port passes first: the rate, its size, and the quotas."""

import asyncio
import time
from collections.abc import AsyncGenerator, Callable, Iterator
from contextlib import AsyncExitStack, aclosing, contextmanager
from dataclasses import dataclass
from typing import Any, Final, Literal
from weakref import WeakValueDictionary

from google.protobuf.message import Message

from civlog.domain.errors import CivlogError
from civlog.service import telemetry
from civlog.service.application.routes import ROUTES, Cost
from civlog.service.client.base import MAX_MESSAGE_BYTES
from civlog.service.server.async_dispatcher import AsyncDispatcher, bearer_token
from civlog.service.server.limits.addresses import Proxies
from civlog.service.server.limits.creators import Creators, check_creator
from civlog.service.server.limits.decoding import Body, Decoder
from civlog.service.server.limits.open_files import connections_per_port
from civlog.service.server.limits.quotas import Quotas
from civlog.service.server.limits.rate_limits import MAX_REQUEST_BYTES, MAX_STREAMS, Limits
from civlog.service.server.limits.request_charges import amounts_of, amounts_of_tables
from civlog.service.wire.methods import Method
from civlog.v1 import referee_pb2 as pb
from civlog.v1 import tournament_pb2 as tp

QUIET_JOB_SECONDS: Final = 15
"""A job repeats its progress this often, or a proxy would take it for dead."""

Port = Literal["gRPC", "web"]


@dataclass(frozen=True)
class Call:
    """What is known of a call before its request is read."""

    method: Method
    port: Port
    token: str
    peer: str
    is_operator: bool

    @property
    def most_bytes(self) -> int:
        return MAX_MESSAGE_BYTES if self.is_operator else MAX_REQUEST_BYTES


@contextmanager
def logging_refusals(method: Method, peer: str) -> Iterator[None]:
    """The dispatcher logs the calls that reach it."""
    began = time.perf_counter()
    try:
        yield
    except CivlogError as refusal:
        telemetry.note_call(method.name, refusal.reason, time.perf_counter() - began, peer)
        raise


class Admission:
    def __init__(
        self,
        async_dispatcher: AsyncDispatcher,
        is_operators: Callable[[str], bool],
        limits: Limits,
        proxies: Proxies,
        quotas: Quotas | None = None,
        creators: Creators = Creators.ANYONE,
    ) -> None:
        self.limits, self.proxies = limits, proxies
        self.connections_per_port = connections_per_port()
        self._async_dispatcher = async_dispatcher
        self._is_operators = is_operators
        self._decoder = Decoder(limits)
        self._quotas = quotas
        self._creators = creators
        self._turns: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    def begin(self, method: Method, port: Port, host: str, header: Callable[[str], str]) -> Call:
        """Applies the rate. Call it before any of the request is read."""
        peer = self.proxies.peer(host, header("x-forwarded-for"))
        with logging_refusals(method, peer):
            token = bearer_token(header("authorization"))
            if not (is_operator := self._is_operators(token)):
                self.limits.admit(peer, is_move=ROUTES[method.name].cost is Cost.MOVE)
        return Call(method, port, token, peer, is_operator)

    async def call(self, call: Call, body: Body) -> Message:
        async with AsyncExitStack() as held:
            request, note = await self._admit(held, call, body)
            reply = await self._async_dispatcher.call(
                call.method.name, request, call.token, call.peer
            )
            note(reply)
            return reply

    async def stream(self, call: Call, body: Body) -> AsyncGenerator[Message | None, None]:
        """Its first item is empty, and says that the request is accepted."""
        async with AsyncExitStack() as held:
            request, note = await self._admit(held, call, body)
            replies = await self._async_dispatcher.stream(
                call.method.name, request, call.token, call.peer
            )
            is_watch = isinstance(request, pb.WatchEventsRequest)
            paced = replies if is_watch else _never_quiet(replies, call.method)
            async with aclosing(replies), aclosing(paced):
                yield None
                async for reply in paced:
                    note(reply)
                    yield reply

    async def _admit(
        self, held: AsyncExitStack, call: Call, body: Body
    ) -> tuple[Message, Callable[[Message], None]]:
        """The request, and a function to give each reply to."""
        with logging_refusals(call.method, call.peer):
            request = await self._decoder.decode(body, call.peer, is_operator=call.is_operator)
            if call.method.streams:
                self._hold_stream(held, call)
            if not call.is_operator:
                check_creator(self._creators, request, call.token)
                if self._quotas and self.limits.applies_to(call.peer):
                    return request, await self._pay(held, self._quotas, call, request)
        return request, _ignore

    async def _pay(
        self, held: AsyncExitStack, quotas: Quotas, call: Call, request: Message
    ) -> Callable[[Message], None]:
        if not (cost := +amounts_of(request, call.token)):
            return _ignore
        if isinstance(request, tp.PairRoundRequest | tp.SwapEntrantsRequest | pb.BranchGameRequest):
            # One at a time, since what one of these stores decides what the next may.
            await held.enter_async_context(self._turns.setdefault(call.peer, asyncio.Lock()))
        if isinstance(request, tp.PairRoundRequest | tp.SwapEntrantsRequest):
            asked = tp.GetTournamentRequest(tournament=request.tournament)
            now: Any = await self._async_dispatcher.call(
                "GetTournament", asked, call.token, call.peer
            )
            cost += amounts_of_tables(request, now)
        return held.enter_context(quotas.paying(request, call.token, call.peer, cost))

    def _hold_stream(self, held: AsyncExitStack, call: Call) -> None:
        """Streams leave some of a port's connections to moves, and spectators some to seats."""
        most = self.connections_per_port * 3 // 4
        held.enter_context(self.limits.holding(f"streams on its {call.port} port", most, call.peer))
        if not call.token:
            what = f"streams without a token on its {call.port} port"
            held.enter_context(self.limits.holding(what, min(most, MAX_STREAMS) * 4 // 5, ""))


def _ignore(reply: Message) -> None:
    pass


async def _never_quiet(
    replies: AsyncGenerator[Message, None], method: Method
) -> AsyncGenerator[Message, None]:
    last: Any = method.response()
    last.progress.stage, last.progress.total = "starting", 1
    while True:
        coming = asyncio.ensure_future(anext(replies, None))
        try:
            while not (await asyncio.wait([coming], timeout=QUIET_JOB_SECONDS))[0]:
                if last.HasField("progress"):
                    yield last
        finally:
            if coming.cancel():
                await asyncio.wait([coming])
        if (reply := coming.result()) is None:
            return
        yield (last := reply)
