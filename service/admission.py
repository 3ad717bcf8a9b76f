"""What a call from either port passes before the front: the rate, its size, and the quotas."""

import asyncio
import time
from collections.abc import AsyncGenerator, Callable, Iterator
from contextlib import ExitStack, aclosing, contextmanager
from dataclasses import dataclass
from typing import Final, Literal

from google.protobuf.message import Message

from civlog.domain.errors import CivlogError
from civlog.service import telemetry
from civlog.service.addresses import Proxies
from civlog.service.api import Method
from civlog.service.client import MAX_MESSAGE_BYTES
from civlog.service.decoding import Body, Decoder
from civlog.service.front import Front, bearer_token
from civlog.service.limits import MAX_REQUEST_BYTES, MAX_STREAMS, Limits
from civlog.service.open_files import connections_per_port
from civlog.v1 import analysis_pb2 as apb
from civlog.v1 import referee_pb2 as pb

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
    """The front logs the calls that reach it."""
    began = time.perf_counter()
    try:
        yield
    except CivlogError as refusal:
        telemetry.note_call(method.name, refusal.reason, time.perf_counter() - began, peer)
        raise


class Admission:
    def __init__(
        self,
        front: Front,
        is_operators: Callable[[str], bool],
        limits: Limits,
        proxies: Proxies,
    ) -> None:
        self.limits, self.proxies = limits, proxies
        self.connections_per_port = connections_per_port()
        self._front = front
        self._is_operators = is_operators
        self._decoder = Decoder(limits)

    def begin(self, method: Method, port: Port, host: str, header: Callable[[str], str]) -> Call:
        """Applies the rate. Call it before any of the request is read."""
        peer = self.proxies.peer(host, header("x-forwarded-for"))
        with logging_refusals(method, peer):
            token = bearer_token(header("authorization"))
            if not (is_operator := self._is_operators(token)):
                self.limits.admit(peer)
        return Call(method, port, token, peer, is_operator)

    async def call(self, call: Call, body: Body) -> Message:
        with logging_refusals(call.method, call.peer):
            request = await self._decoder.decode(body, call.peer, is_operator=call.is_operator)
        return await self._front.call(call.method.name, request, call.token, call.peer)

    async def stream(self, call: Call, body: Body) -> AsyncGenerator[Message | None, None]:
        """Its first item is empty, and says that the request is accepted."""
        with ExitStack() as held:
            with logging_refusals(call.method, call.peer):
                request = await self._decoder.decode(body, call.peer, is_operator=call.is_operator)
                self._hold_stream(held, call)
            replies = await self._front.stream(call.method.name, request, call.token, call.peer)
            is_watch = isinstance(request, pb.WatchEventsRequest)
            paced = replies if is_watch else _never_quiet(replies, call.method)
            async with aclosing(replies), aclosing(paced):
                yield None
                async for reply in paced:
                    yield reply

    def _hold_stream(self, held: ExitStack, call: Call) -> None:
        """Streams leave some of a port's connections to moves, and spectators some to seats."""
        most = self.connections_per_port * 3 // 4
        held.enter_context(self.limits.holding(f"streams on its {call.port} port", most, call.peer))
        if not call.token:
            what = f"streams without a token on its {call.port} port"
            held.enter_context(self.limits.holding(what, min(most, MAX_STREAMS) * 4 // 5, ""))


async def _never_quiet(
    replies: AsyncGenerator[Message, None], method: Method
) -> AsyncGenerator[Message, None]:
    last: Message = method.response(progress=apb.AnalysisProgress(stage="starting", total=1))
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
