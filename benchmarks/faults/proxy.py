"""A TCP proxy on loopback, which can break its connections at a chosen byte."""

import socket
import threading
from collections.abc import Callable
from contextlib import suppress
from typing import Final, Self

HOST: Final = "127.0.0.1"


class Proxy:
    def __init__(self, target: int | None = None) -> None:
        self.target = target
        """A port. With none, each caller is hung up on."""
        self._listener = socket.create_server((HOST, 0))
        self.port: int = self._listener.getsockname()[1]
        self._sockets: set[socket.socket] = set()
        self._trap: tuple[bytes, Callable[[], object], threading.Event] | None = None
        self._lock = threading.RLock()
        threading.Thread(target=self._accept, daemon=True).start()

    def when(self, marker: bytes, act: Callable[[], object]) -> threading.Event:
        """Act once, just before `marker` next passes in either direction."""
        self._trap = marker, act, (sprung := threading.Event())
        return sprung

    def cut(self) -> None:
        with self._lock:
            for end in self._sockets:
                _hang_up(end)

    def _accept(self) -> None:
        with suppress(OSError):
            while near := self._listener.accept()[0]:
                threading.Thread(target=self._connect, args=[near], daemon=True).start()

    def _connect(self, near: socket.socket) -> None:
        with near, socket.socket() as far, suppress(OSError):
            if (port := self.target) is None:
                return
            far.connect((HOST, port))
            with self._lock:
                self._sockets |= {near, far}
            back = threading.Thread(target=self._carry, args=[far, near], daemon=True)
            back.start()
            self._carry(near, far)
            back.join()
            with self._lock:
                self._sockets -= {near, far}

    def _carry(self, source: socket.socket, sink: socket.socket) -> None:
        with suppress(OSError):
            sink.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            while data := source.recv(2**16):
                with self._lock:
                    if (trap := self._trap) and trap[0] in data:
                        self._trap = None
                        trap[1]()
                        trap[2].set()
                sink.sendall(data)
        _hang_up(source)
        _hang_up(sink)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        _hang_up(self._listener)
        self._listener.close()
        self.cut()


def _hang_up(end: socket.socket) -> None:
    with suppress(OSError):
        end.shutdown(socket.SHUT_RDWR)
