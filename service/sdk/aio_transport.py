"""Calls a server over gRPC, on the running event loop."""

from collections.abc import AsyncGenerator
from typing import Any

import grpc
from google.protobuf.message import Message

from civlog.service.client.base import Reply
from civlog.service.client.grpc_client import DEADLINE_SECONDS, bearer, dial
from civlog.service.wire.errors import error_of
from civlog.service.wire.methods import method_for


class AioTransport:
    def __init__(self, address: str) -> None:
        self._address, self._credentials, self._options = dial(address)
        self._opened: grpc.aio.Channel | None = None

    @property
    def _channel(self) -> Any:
        """Opened at the first call, since a channel belongs to the loop that it was made on."""
        if self._opened is None and self._credentials:
            self._opened = grpc.aio.secure_channel(self._address, self._credentials, self._options)
        elif self._opened is None:
            self._opened = grpc.aio.insecure_channel(self._address, self._options)
        return self._opened

    async def call(self, request: Message, reply: type[Reply], token: str) -> Reply:
        send = self._channel.unary_unary(method_for(request).path, None, reply.FromString)
        try:
            answer: Reply = await send(
                request.SerializeToString(), timeout=DEADLINE_SECONDS, metadata=bearer(token)
            )
        except grpc.RpcError as failure:
            raise error_of(failure, self._address) from None
        return answer

    async def stream(
        self, request: Message, reply: type[Reply], token: str
    ) -> AsyncGenerator[Reply, None]:
        send = self._channel.unary_stream(method_for(request).path, None, reply.FromString)
        replies = send(request.SerializeToString(), metadata=bearer(token))
        try:
            async for answer in replies:
                yield answer
        except grpc.RpcError as failure:
            raise error_of(failure, self._address) from None
        finally:
            replies.cancel()

    async def close(self) -> None:
        if self._opened:
            await self._opened.close(None)
