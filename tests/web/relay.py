"""Stands between a browser and the test's own server, to record all bytes and to cut the line."""

import socket
import threading
from contextlib import suppress
from urllib.parse import urlsplit


class Relay:
    def __init__(self, url):
        self._server = urlsplit(url).hostname, urlsplit(url).port
        self._listener = socket.create_server(("127.0.0.1", 0))
        self._ends, self._sent, self._received = [], [], []
        self.url = f"http://127.0.0.1:{self._listener.getsockname()[1]}/"
        self.is_cut = False
        self.loses_reply_to = b""
        """The next request that holds these bytes reaches the server, and its reply is lost."""
        threading.Thread(target=self._accept, daemon=True).start()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        _close(self._listener)
        self.cut()

    @property
    def sent(self):
        return b"".join(self._sent)

    @property
    def received(self):
        return b"".join(self._received)

    def cut(self):
        self.is_cut = True
        _close(*self._ends)

    def _accept(self):
        with suppress(OSError):
            while True:
                near, _ = self._listener.accept()
                if self.is_cut:
                    _close(near)
                    continue
                far, doomed = socket.create_connection(self._server), threading.Event()
                self._ends += near, far
                self._sent.append(sent := bytearray())
                self._received.append(received := bytearray())
                for way in ((near, far, sent, doomed, True), (far, near, received, doomed, False)):
                    threading.Thread(target=self._pump, args=way, daemon=True).start()

    def _pump(self, source, sink, record, doomed, outward):
        with suppress(OSError):
            while (data := source.recv(1 << 16)) and (outward or not doomed.is_set()):
                if outward and self.loses_reply_to and self.loses_reply_to in data:
                    self.loses_reply_to = b""
                    doomed.set()
                record += data
                # Compressed replies could not be searched.
                sink.sendall(data.replace(b"Accept-Encoding", b"X-Was-Encodable"))
        _close(source, sink)


def _close(*ends):
    for end in ends:
        with suppress(OSError):
            end.shutdown(socket.SHUT_RDWR)
        end.close()
