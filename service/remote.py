"""A client that calls a server over gRPC."""

import re
from collections.abc import Generator
from typing import Any, Final

import grpc
from google.protobuf.message import Message

from civlog.domain.errors import BadToken, InvalidInput, clipped
from civlog.service.api import method_for
from civlog.service.client import MAX_MESSAGE_BYTES, Client, Reply
from civlog.service.status import error_of

DEADLINE_SECONDS: Final = 120


def _check_port(address: str) -> None:
    """gRPC would wrap it round, and send the token to whoever listens there."""
    port = re.search(r":\s*([-+]?[0-9]+)\W*$", address)
    if port and not address.endswith("]") and not (len(port[1]) < 10 and 0 < int(port[1]) < 2**16):
        raise InvalidInput(f"a server's port is 1 to 65535, not {clipped(port[1])}")


class RemoteClient(Client):
    def __init__(self, address: str, token: str = "") -> None:
        self._address = address = address.strip().removeprefix("grpc://").removeprefix("http://")
        _check_port(address)
        self._token = token
        options = [("grpc.max_receive_message_length", MAX_MESSAGE_BYTES)]
        if address.startswith(("127.", "localhost", "[::1]")):
            # A proxy set for the web can't reach this machine's own server.
            options.append(("grpc.enable_http_proxy", 0))
        self._channel = grpc.insecure_channel(address, options)

    def _metadata(self, token: str | None) -> tuple[tuple[str, str], ...]:
        token = self._token if token is None else token
        if not (token.isascii() and token.isprintable() and len(token) < 1000):
            raise BadToken("a token is one short line of ASCII")
        return (("authorization", f"Bearer {token}"),) if token else ()

    def call(self, request: Message, reply: type[Reply], token: str | None = None) -> Reply:
        send: Any = self._channel.unary_unary(method_for(request).path, None, reply.FromString)
        try:
            answer: Reply = send(
                request.SerializeToString(), DEADLINE_SECONDS, self._metadata(token)
            )
        except grpc.RpcError as failure:
            raise error_of(failure, self._address) from None
        return answer

    def stream(
        self, request: Message, reply: type[Reply], token: str | None = None
    ) -> Generator[Reply, None, None]:
        send: Any = self._channel.unary_stream(method_for(request).path, None, reply.FromString)
        replies = send(request.SerializeToString(), None, self._metadata(token))
        try:
            yield from replies
        except grpc.RpcError as failure:
            raise error_of(failure, self._address) from None
        finally:
            replies.cancel()

    def close(self) -> None:
        self._channel.close()
