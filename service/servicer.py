"""Carries gRPC calls to the front."""

import asyncio
from contextlib import aclosing
from functools import partial
from typing import Any, Final, NoReturn

import grpc
from google.protobuf.message import DecodeError, Message

from civlog.domain.errors import CivlogError, InvalidInput, LimitReached
from civlog.service.api import METHODS, Method
from civlog.service.front import Front, bearer_token
from civlog.service.status import status_of

SLOWEST_READER_SECONDS: Final = 60

_Context = grpc.aio.ServicerContext[Any, Any]


def grpc_handlers(front: Front, service: str) -> dict[str, Any]:
    return {
        method.name: grpc.unary_stream_rpc_method_handler(partial(_stream, front, method))
        if method.streams
        else grpc.unary_unary_rpc_method_handler(partial(_unary, front, method))
        for method in METHODS.values()
        if method.service == service
    }


def _arguments(method: Method, data: bytes, context: _Context) -> tuple[str, Message, str, str]:
    try:
        request = method.request.FromString(data)
    except DecodeError as error:
        raise InvalidInput(f"that is no {method.name}Request: {error}") from None
    metadata: Any = context.invocation_metadata() or ()
    authorization = next((str(value) for key, value in metadata if key == "authorization"), "")
    return method.name, request, bearer_token(authorization), context.peer().rpartition(":")[0]


async def _unary(front: Front, method: Method, data: bytes, context: _Context) -> bytes:
    try:
        return (await front.call(*_arguments(method, data, context))).SerializeToString()
    except CivlogError as refusal:
        await _abort(context, refusal)


async def _stream(front: Front, method: Method, data: bytes, context: _Context) -> None:
    try:
        async with aclosing(await front.stream(*_arguments(method, data, context))) as replies:
            await context.send_initial_metadata(())
            async for reply in replies:
                async with asyncio.timeout(SLOWEST_READER_SECONDS):
                    await context.write(reply.SerializeToString())
    except TimeoutError:
        await _abort(context, LimitReached("the stream was read too slowly; resume it"))
    except CivlogError as refusal:
        await _abort(context, refusal)


async def _abort(context: _Context, error: CivlogError) -> NoReturn:
    status = status_of(error)
    await context.abort(status.code, status.details, status.trailing_metadata)
