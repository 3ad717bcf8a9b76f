"""Carries gRPC calls to the front."""

from collections.abc import AsyncIterator
from contextlib import aclosing
from functools import partial
from typing import Any, NoReturn

import grpc
from google.protobuf.message import DecodeError, Message

from civlog.domain.errors import CivlogError, InvalidInput
from civlog.service.api import METHODS, Method
from civlog.service.front import Front, bearer_token
from civlog.service.status import status_of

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


async def _stream(
    front: Front, method: Method, data: bytes, context: _Context
) -> AsyncIterator[bytes]:
    try:
        async with aclosing(await front.stream(*_arguments(method, data, context))) as replies:
            await context.send_initial_metadata(())
            async for reply in replies:
                yield reply.SerializeToString()
    except CivlogError as refusal:
        await _abort(context, refusal)


async def _abort(context: _Context, error: CivlogError) -> NoReturn:
    status = status_of(error)
    await context.abort(status.code, status.details, status.trailing_metadata)
