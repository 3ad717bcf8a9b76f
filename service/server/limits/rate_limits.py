"""How fast one caller may send, and how much it may hold open."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Final

from civlog.domain.errors import LimitReached
from civlog.service.server.limits.addresses import is_loopback
from civlog.service.server.limits.token_buckets import Buckets

MAX_REQUEST_BYTES: Final = 2**20
"""Of any request but the operator's, both as it is sent and once it is inflated."""
DEFAULT_RATE: Final = 200
BURST_SECONDS: Final = 5
LARGE_BYTES_A_SECOND: Final = 2**18
LARGE_BYTES_AT_ONCE: Final = 2**22
MAX_STREAMS: Final = 5000
MAX_JOBS: Final = 8
MAX_LONG_CALLS: Final = 1024
"""Those that are running in another process, or waiting for one."""
SHARE_OF_ONE_ADDRESS: Final = 4
"""One address holds at most a quarter of the connections, streams or jobs."""
SLOWEST_READER_SECONDS: Final = 60
SLOWEST_REQUEST_SECONDS: Final = 10
"""For a request's headers, and for any pause in its body."""


class Limits:
    """Unless a rate is given, this machine's own callers have no limit of their own."""

    def __init__(self, rate: int | None = None) -> None:
        self._rate = DEFAULT_RATE if rate is None else rate
        self._limits_loopback = rate is not None
        self._requests = Buckets(self._rate * BURST_SECONDS, self._rate)
        self._moves = Buckets(self._rate * BURST_SECONDS, self._rate)
        self._large = Buckets(LARGE_BYTES_AT_ONCE, LARGE_BYTES_A_SECOND)
        self._held: Counter[tuple[str, str]] = Counter()

    def applies_to(self, peer: str) -> bool:
        return bool(self._rate) and (self._limits_loopback or not is_loopback(peer))

    def admit(self, peer: str, *, is_move: bool = False) -> None:
        """Moves are counted apart, so that the readers at an address never use up its players'."""
        if self.applies_to(peer):
            requests = self._moves if is_move else self._requests
            if requests.seconds_until(peer, 1):
                raise LimitReached(f"an address may send {self._rate} requests a second; slow down")
            requests.take(peer, 1)

    def admit_large(self, peer: str) -> None:
        """These have a rate of their own, so that they never use up what moves need."""
        if self.applies_to(peer) and (seconds := self._large.seconds_until(peer, 1)):
            raise LimitReached(
                f"an address may send {LARGE_BYTES_A_SECOND:,} bytes a second in large requests; "
                f"try again in {int(seconds) + 1} s"
            )

    def count_large(self, peer: str, size: int) -> None:
        self._large.take(peer, size)

    def open(self, what: str) -> int:
        return self._held[what, ""]

    @contextmanager
    def holding(self, what: str, most: int, peer: str) -> Iterator[None]:
        """With no `peer`, only the limit on all applies."""
        share, held = max(1, most // SHARE_OF_ONE_ADDRESS), self._held
        if self.open(what) >= most:
            raise LimitReached(f"the server has {most:,} {what} open, which is its limit")
        if peer and self.applies_to(peer) and held[what, peer] >= share:
            raise LimitReached(f"an address may have {share:,} {what} open")
        places = {(what, ""), (what, peer)}
        held.update(places)
        try:
            yield
        finally:
            held.subtract(places)
            if not held[what, peer]:
                del held[what, peer]
