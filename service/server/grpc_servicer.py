"""Carries gRPC calls to the dispatcher."""

import asyncio
import zlib
from collections.abc import Awaitable, Callable
from contextlib import aclosing
from functools import partial
from typing import Any, Final, NoReturn
from weakref import WeakValueDictionary

import grpc
from google.protobuf.message import DecodeError, Message

from civlog.domain.errors import CivlogError, InvalidInput, LimitReached
from civlog.service.server.limits.admission import Admission, Call, logging_refusals
from civlog.service.server.limits.decoding import SMALL_BYTES, Body, inflate
from civlog.service.server.limits.rate_limits import SLOWEST_READER_SECONDS
from civlog.service.wire.errors import status_of
from civlog.service.wire.methods import METHODS, Method

SLOWEST_MESSAGE_SECONDS: Final = 60
"""gRPC tells nothing of a message until it is whole. The operator's may take longer."""
MAX_ARRIVING: Final = 16
"""Requests that are read at once from one address. gRPC lets each be as large as the operator's."""

_Context = grpc.aio.ServicerContext[Any, Any]

_arriving: Final[WeakValueDictionary[str, asyncio.Semaphore]] = WeakValueDictionary()


def grpc_handlers(admission: Admission, service: str) -> dict[str, Any]:
    """Declared as streams of requests, which look the same on the wire: gRPC would otherwise read
    the request before the handler could refuse it."""
    return {
        method.name: grpc.stream_stream_rpc_method_handler(partial(_stream, admission, method))
        if method.streams
        else grpc.stream_unary_rpc_method_handler(partial(_unary, admission, method))
        for method in METHODS.values()
        if method.service == service
    }


class SmallRequests(grpc.aio.ServerInterceptor):
    """Health checks and reflection parse their own requests, none of which needs to be large."""

    async def intercept_service(
        self, continuation: Callable[[Any], Awaitable[Any]], handler_call_details: Any
    ) -> Any:
        handler = await continuation(handler_call_details)
        if not (handler and (parse := handler.request_deserializer)):
            return handler
        return handler._replace(
            request_deserializer=lambda data: Body(data, parse, _unpack).decode(SMALL_BYTES)[0]
        )


def _unpack(data: bytes, most: int) -> bytes:
    """gRPC can't inflate to a limit for each caller, nor say if it left a message compressed.

    A compressed message has a header and a checksum, so no plain one is taken for it.
    """
    try:
        return inflate(data, most)
    except zlib.error:
        return data


def _parse(method: Method, data: bytes) -> Message:
    try:
        return method.request.FromString(data)
    except DecodeError as error:
        raise InvalidInput(f"that is no {method.name}Request: {error}") from None


async def _read(admission: Admission, call: Call, context: _Context) -> object:
    if call.is_operator:
        return await context.read()
    async with asyncio.timeout(SLOWEST_MESSAGE_SECONDS):
        if not admission.limits.applies_to(call.peer):
            return await context.read()
        async with _arriving.setdefault(call.peer, asyncio.Semaphore(MAX_ARRIVING)):
            return await context.read()


async def _receive(admission: Admission, method: Method, context: _Context) -> tuple[Call, Body]:
    metadata: Any = context.invocation_metadata() or ()

    def header(name: str) -> str:
        return ",".join(str(value) for key, value in metadata if key == name)

    call = admission.begin(method, "gRPC", context.peer(), header)
    with logging_refusals(method, call.peer):
        try:
            data = await _read(admission, call, context)
        except TimeoutError:
            raise LimitReached(f"a request has {SLOWEST_MESSAGE_SECONDS} s to arrive") from None
        if not isinstance(data, bytes):
            raise InvalidInput("the call holds no request")
    return call, Body(data, partial(_parse, method), _unpack)


async def _unary(admission: Admission, method: Method, _: object, context: _Context) -> bytes:
    try:
        reply = await admission.call(*await _receive(admission, method, context))
        return reply.SerializeToString()
    except CivlogError as refusal:
        await _abort(context, refusal)


async def _stream(admission: Admission, method: Method, _: object, context: _Context) -> None:
    try:
        replies = admission.stream(*await _receive(admission, method, context))
        async with aclosing(replies):
            async for reply in replies:
                if reply is None:
                    await context.send_initial_metadata(())
                    continue
                async with asyncio.timeout(SLOWEST_READER_SECONDS):
                    await context.write(reply.SerializeToString())
    except TimeoutError:
        await _abort(context, LimitReached("the stream was read too slowly; resume it"))
    except CivlogError as refusal:
        await _abort(context, refusal)


async def _abort(context: _Context, error: CivlogError) -> NoReturn:
    status = status_of(error)
    await context.abort(status.code, status.details, status.trailing_metadata)
