"""A client that calls a server over gRPC."""

import os
import re
from collections.abc import Generator
from pathlib import Path
from typing import Any, Final

import grpc
from google.protobuf.message import Message

from civlog.domain.errors import BadToken, InvalidInput
from civlog.domain.text import clipped
from civlog.service.client.base import MAX_MESSAGE_BYTES, Client, Reply
from civlog.service.wire.errors import error_of
from civlog.service.wire.methods import method_for

DEADLINE_SECONDS: Final = 120


def _check_port(address: str) -> None:
    """gRPC would wrap it round, and send the token to whoever listens there."""
    port = re.search(r":\s*([-+]?[0-9]+)\W*$", address)
    if port and not address.endswith("]") and not (len(port[1]) < 10 and 0 < int(port[1]) < 2**16):
        raise InvalidInput(f"a server's port is 1 to 65535, not {clipped(port[1])}")


def _trust() -> grpc.ChannelCredentials:
    name = os.environ.get("CIVLOG_CA", "").strip()
    try:
        pem = Path(name).expanduser().read_bytes() if name else None
    except OSError as error:
        raise InvalidInput(f"can't read CIVLOG_CA, {name}: {error.strerror}") from None
    if pem is not None and b"CERTIFICATE-----" not in pem:
        raise InvalidInput(f"CIVLOG_CA, {name}, holds no certificate in PEM")
    return grpc.ssl_channel_credentials(pem)


def dial(address: str) -> tuple[str, grpc.ChannelCredentials | None, list[tuple[str, int]]]:
    """The target, credentials and options of a channel. `grpcs://` and `https://` mean TLS."""
    scheme, _, target = address.strip().rpartition("://")
    if scheme.lower() not in ("", "grpc", "http", "grpcs", "https"):
        raise InvalidInput("a server is HOST:PORT, or grpcs://HOST:PORT with TLS")
    _check_port(target := target.rstrip("/"))
    options = [
        ("grpc.max_receive_message_length", MAX_MESSAGE_BYTES),
        # By default a stream never notices a dead server, and a lost one is retried after minutes.
        ("grpc.keepalive_time_ms", 30_000),
        ("grpc.http2.ping_timeout_ms", 20_000),
        ("grpc.http2.max_pings_without_data", 0),
        ("grpc.initial_reconnect_backoff_ms", 100),
        ("grpc.max_reconnect_backoff_ms", 2000),
    ]
    if target.startswith(("127.", "localhost", "[::1]")):
        # A proxy set for the web can't reach this machine's own server.
        options.append(("grpc.enable_http_proxy", 0))
    return target, _trust() if scheme.lower().endswith("s") else None, options


def bearer(token: str) -> tuple[tuple[str, str], ...]:
    if not (token.isascii() and token.isprintable() and len(token) < 1000):
        raise BadToken("a token is one short line of ASCII")
    return (("authorization", f"Bearer {token}"),) if token else ()


class RemoteClient(Client):
    def __init__(self, address: str, token: str = "") -> None:
        self._address, credentials, options = dial(address)
        self.token = token
        if credentials:
            self._channel = grpc.secure_channel(self._address, credentials, options)
        else:
            self._channel = grpc.insecure_channel(self._address, options)

    def _metadata(self, token: str | None) -> tuple[tuple[str, str], ...]:
        return bearer(self.token if token is None else token)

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
