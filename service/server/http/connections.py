"""The web port's connections: how many it accepts, and when it drops a slow or dead one."""

import asyncio
import socket
from contextlib import ExitStack
from typing import Any, Final

import h11
from uvicorn.protocols.http.h11_impl import H11Protocol

from civlog.domain.errors import LimitReached
from civlog.service.server.limits.admission import Admission
from civlog.service.server.limits.rate_limits import SLOWEST_READER_SECONDS, SLOWEST_REQUEST_SECONDS

SLOWEST_BYTES_A_SECOND: Final = 2000
"""Each such part of a body earns its request one more second."""
CHECK_SECONDS: Final = 2

_TCP_OPTIONS: Final = {
    # Small replies must not wait for an acknowledgement.
    "TCP_NODELAY": 1,
    # A peer that has vanished is found out within 90 seconds. macOS has another name for the first.
    "TCP_KEEPIDLE": 60,
    "TCP_KEEPALIVE": 60,
    "TCP_KEEPINTVL": 10,
    "TCP_KEEPCNT": 3,
    "TCP_USER_TIMEOUT": 90_000,
}


class _Connection(socket.socket):
    place: ExitStack

    def close(self) -> None:
        super().close()
        self.place.close()


class Listener(socket.socket):
    """It counts a connection from the moment that it takes a file, before any TLS handshake."""

    def __init__(self, listening: socket.socket, admission: Admission) -> None:
        super().__init__(fileno=listening.detach())
        self._admission = admission
        # Accepted sockets inherit these.
        self.setsockopt(socket.SOL_SOCKET, socket.SO_KEEPALIVE, 1)
        for name, value in _TCP_OPTIONS.items():
            if hasattr(socket, name):
                self.setsockopt(socket.IPPROTO_TCP, getattr(socket, name), value)

    def accept(self) -> tuple[socket.socket, Any]:
        accepted, address = super().accept()
        admission, place = self._admission, ExitStack()
        proxies, most = admission.proxies, admission.connections_per_port
        # A proxy's connections are those of many callers.
        is_shared = proxies.includes(address[0])
        peer = "" if is_shared else proxies.peer(address[0])
        try:
            place.enter_context(admission.limits.holding("web connections", most, peer))
        except LimitReached:
            accepted.close()
            raise ConnectionAbortedError from None  # The event loop goes on to the next.
        connection = _Connection(fileno=accepted.detach())
        connection.place = place
        return connection, address


class Impatient(H11Protocol):
    """uvicorn itself times only the pause between one reply and the next request's first byte."""

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._request_due = self.loop.time() + SLOWEST_REQUEST_SECONDS
        self._last_read, self._unsent = self.loop.time(), 0
        self._timer = self.loop.call_later(CHECK_SECONDS, self._check)

    def connection_lost(self, exc: Exception | None) -> None:
        self._timer.cancel()
        super().connection_lost(exc)

    def data_received(self, data: bytes) -> None:
        earned = self._request_due + len(data) / SLOWEST_BYTES_A_SECOND
        self._request_due = min(earned, self.loop.time() + SLOWEST_REQUEST_SECONDS)
        super().data_received(data)

    def on_response_complete(self) -> None:
        self._request_due = self.loop.time() + SLOWEST_REQUEST_SECONDS
        super().on_response_complete()

    def _check(self) -> None:
        now, unsent = self.loop.time(), self.transport.get_write_buffer_size()
        # While a request waits behind another, nothing is read, and a departure would go unseen.
        is_arriving = self.conn.their_state in (h11.IDLE, h11.SEND_BODY) or self.flow.read_paused
        if unsent or not is_arriving:
            self._request_due = now + SLOWEST_REQUEST_SECONDS
        if not unsent or unsent < self._unsent:
            self._last_read = now
        self._unsent = unsent
        if now > min(self._request_due, self._last_read + SLOWEST_READER_SECONDS):
            self.transport.abort()
        else:
            self._timer = self.loop.call_later(CHECK_SECONDS, self._check)
