"""Carries Connect and gRPC-Web calls to the dispatcher, and cancels one whose caller has left."""

from collections.abc import AsyncIterator, Iterator
from contextlib import aclosing, contextmanager
from contextvars import ContextVar
from functools import partial
from typing import Any, Final

from connectrpc.code import Code
from connectrpc.errors import ConnectError
from connectrpc.method import IdempotencyLevel, MethodInfo, StreamType
from connectrpc.request import RequestContext
from connectrpc.server import ConnectASGIApplication, Endpoint
from google.protobuf.message import Message
from google.rpc.status_pb2 import Status
from protobuf.wkt import Any as Packed

from civlog.domain.errors import CivlogError
from civlog.service.server.http.codecs import BINARY, JSON, LateGzip
from civlog.service.server.limits.admission import Admission, Call, logging_refusals
from civlog.service.server.limits.decoding import Body, TooLarge
from civlog.service.wire.errors import status_of
from civlog.service.wire.methods import METHODS, Method

_Context = RequestContext[Any, Any]

_BY_PATH: Final = {method.path: method for method in METHODS.values()}
_ENVELOPE_BYTES: Final = 5
_ACCEPTING: Final = ("accept-encoding", "connect-accept-encoding", "grpc-accept-encoding")

_upload: Final[ContextVar["_Upload"]] = ContextVar("upload")


class _Upload:
    """An ASGI `receive` that admits a call before it reads, and reads no more than the limit."""

    def __init__(self, admission: Admission, scope: Any, receive: Any) -> None:
        self._admission, self._scope, self._receive = admission, scope, receive
        self._size = 0
        self.call: Call | None = None

    def _header(self, name: str) -> str:
        wanted = name.encode()
        values = (value for key, value in self._scope["headers"] if key == wanted)
        return b",".join(values).decode("latin-1")

    async def __call__(self) -> Any:
        with _refusals():
            if self.call is None:
                method, (host, _) = _BY_PATH[self._scope["path"]], self._scope["client"]
                self.call = self._admission.begin(method, "web", host, self._header)
            message = await self._receive()
            self._size += len(message.get("body", b""))
            if self._size > self.call.most_bytes + _ENVELOPE_BYTES:
                with logging_refusals(self.call.method, self.call.peer):
                    raise TooLarge(self.call.most_bytes)
        return message


class Calls(ConnectASGIApplication[Admission]):
    """Every RPC of every service, at `/SERVICE/RPC`."""

    def __init__(self, admission: Admission) -> None:
        self._admission = admission
        super().__init__(
            service=admission,
            endpoints=lambda _: {path: _endpoint(admission, m) for path, m in _BY_PATH.items()},
            read_max_bytes=None,
            compressions=[LateGzip()],
            codecs=[BINARY, JSON],
        )

    @property
    def path(self) -> str:
        return "/"

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        _upload.set(upload := _Upload(self._admission, scope, receive))
        await super().__call__(scope, upload, send)


def _endpoint(admission: Admission, method: Method) -> Any:
    info = MethodInfo(
        name=method.name,
        service_name=method.service,
        input=method.request,
        output=method.response,
        idempotency_level=IdempotencyLevel.UNKNOWN,
        stream_type=StreamType.SERVER_STREAM if method.streams else StreamType.UNARY,
    )
    handler: Any = partial(_stream if method.streams else _unary, admission)
    return (Endpoint.server_stream if method.streams else Endpoint.unary)(info, handler)


def _admitted() -> Call:
    call = _upload.get().call
    assert call is not None, "a handler runs only once its request has been read"
    return call


async def _encoded(reply: Message, context: _Context) -> bytes:
    headers = context.request_headers
    codec = JSON if "json" in headers.get("content-type", "").partition(";")[0].lower() else BINARY
    may_compress = any("gzip" in headers.get(name, "") for name in _ACCEPTING)
    return await codec.encoded(reply, may_compress=may_compress)


async def _unary(admission: Admission, body: Body, context: _Context) -> bytes:
    with _refusals():
        return await _encoded(await admission.call(_admitted(), body), context)


async def _stream(admission: Admission, body: Body, context: _Context) -> AsyncIterator[bytes]:
    context.response_headers["x-accel-buffering"] = "no"  # Or nginx holds the events back.
    with _refusals():
        async with aclosing(admission.stream(_admitted(), body)) as replies:
            async for reply in replies:
                if reply is not None:
                    yield await _encoded(reply, context)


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
