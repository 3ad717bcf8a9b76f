"""What one caller may take of a server."""

import ipaddress
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from typing import Final
from urllib.parse import unquote

from eventsourcing.application import LRUCache

from civlog.domain.errors import InvalidInput, LimitReached

MAX_REQUEST_BYTES: Final = 2**20
"""Of any request but the operator's."""
DEFAULT_RATE: Final = 200
BURST_SECONDS: Final = 5
MAX_STREAMS: Final = 5000
MAX_JOBS: Final = 8
SHARE_OF_ONE_ADDRESS: Final = 4
"""One address holds at most a quarter of the streams or jobs."""
_ADDRESSES: Final = 100_000


@lru_cache(maxsize=1024)
def is_loopback(host: str) -> bool:
    """Of a host's name or address, or of gRPC's `ipv4:…` and `ipv6:…`."""
    host = unquote(host).removeprefix("ipv4:").removeprefix("ipv6:").strip("[]")
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


class Limits:
    """Unless a rate is given, this machine's own callers have no limit of their own."""

    def __init__(self, rate: int | None = None) -> None:
        self._rate = DEFAULT_RATE if rate is None else rate
        self._limits_loopback = rate is not None
        self._buckets: LRUCache[str, tuple[float, float]] = LRUCache(_ADDRESSES)
        self._held: Counter[tuple[str, str]] = Counter()

    def _applies_to(self, peer: str) -> bool:
        return bool(self._rate) and (self._limits_loopback or not is_loopback(peer))

    def admit(self, peer: str, size: int) -> None:
        if size > MAX_REQUEST_BYTES:
            raise InvalidInput(f"a request has at most {MAX_REQUEST_BYTES:,} bytes")
        if not self._applies_to(peer):
            return
        now, full = time.monotonic(), float(self._rate * BURST_SECONDS)
        try:
            left, then = self._buckets.get(peer)
        except KeyError:
            left, then = full, now
        left = min(full, left + (now - then) * self._rate)
        if left < 1:
            raise LimitReached(f"an address may send {self._rate} requests a second; slow down")
        self._buckets.put(peer, (left - 1, now))

    def open(self, what: str) -> int:
        return self._held[what, ""]

    @contextmanager
    def holding(self, what: str, most: int, peer: str) -> Iterator[None]:
        share, held = most // SHARE_OF_ONE_ADDRESS, self._held
        if self.open(what) >= most:
            raise LimitReached(f"the server has {most:,} {what} open, which is its limit")
        if self._applies_to(peer) and held[what, peer] >= share:
            raise LimitReached(f"an address may have {share:,} {what} open")
        places = {(what, ""), (what, peer)}
        held.update(places)
        try:
            yield
        finally:
            held.subtract(places)
            if not held[what, peer]:
                del held[what, peer]
