"""Carries Connect and gRPC-Web calls to the front."""

from collections.abc import AsyncIterator, Iterator
from contextlib import aclosing, contextmanager
from functools import partial
from typing import Any

from connectrpc.code import Code
from connectrpc.compat import google_protobuf_binary_codec, google_protobuf_json_codec
from connectrpc.errors import ConnectError
from connectrpc.method import IdempotencyLevel, MethodInfo, StreamType
from connectrpc.request import RequestContext
from connectrpc.server import ConnectASGIApplication, Endpoint
from google.protobuf.message import Message
from google.rpc.status_pb2 import Status
from protobuf.wkt import Any as Packed

from civlog.domain.errors import CivlogError
from civlog.service.api import METHODS, Method
from civlog.service.client import MAX_MESSAGE_BYTES
from civlog.service.front import Front, bearer_token
from civlog.service.status import status_of

_Context = RequestContext[Any, Any]


class Calls(ConnectASGIApplication[Front]):
    """Every RPC of every service, at `/SERVICE/RPC`."""

    def __init__(self, front: Front) -> None:
        super().__init__(
            service=front,
            endpoints=lambda front: {m.path: _endpoint(front, m) for m in METHODS.values()},
            read_max_bytes=MAX_MESSAGE_BYTES,
            codecs=[
                google_protobuf_binary_codec(),
                # A misspelt field is better refused than ignored.
                google_protobuf_json_codec(ignore_unknown_fields=False),
            ],
        )

    @property
    def path(self) -> str:
        return "/"


def _endpoint(front: Front, method: Method) -> Any:
    info = MethodInfo(
        name=method.name,
        service_name=method.service,
        input=method.request,
        output=method.response,
        idempotency_level=IdempotencyLevel.UNKNOWN,
        stream_type=StreamType.SERVER_STREAM if method.streams else StreamType.UNARY,
    )
    if method.streams:
        return Endpoint.server_stream(info, partial(_stream, front, method.name))
    return Endpoint.unary(info, partial(_unary, front, method.name))


def _caller(context: _Context) -> tuple[str, str]:
    token = bearer_token(context.request_headers.get("authorization", ""))
    return token, (context.client_address or "").rpartition(":")[0]


async def _unary(front: Front, rpc: str, request: Message, context: _Context) -> Message:
    with _refusals():
        return await front.call(rpc, request, *_caller(context))


async def _stream(
    front: Front, rpc: str, request: Message, context: _Context
) -> AsyncIterator[Message]:
    with _refusals():
        async with aclosing(await front.stream(rpc, request, *_caller(context))) as replies:
            async for reply in replies:
                yield reply


@contextmanager
def _refusals() -> Iterator[None]:
    """The same code, message and details as over gRPC."""
    try:
        yield
    except CivlogError as refusal:
        status = status_of(refusal)
        metadata: Any = status.trailing_metadata
        packed = Status.FromString(dict(metadata)["grpc-status-details-bin"]).details
        details = [Packed(type_url=each.type_url, value=each.value) for each in packed]
        name = status.code.name.replace("CANCELLED", "CANCELED")
        raise ConnectError(Code[name], status.details, details) from None
