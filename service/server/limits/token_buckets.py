"""Token buckets, one for each address."""

import time
from typing import Final

from cachetools import LRUCache

_ADDRESSES: Final = 100_000


class Buckets:
    """Each starts full, and refills steadily. Taking more than it holds leaves a debt."""

    def __init__(self, size: float, per_second: float) -> None:
        self.size = size
        self._per_second = per_second
        self._levels: LRUCache[str, tuple[float, float]] = LRUCache(_ADDRESSES)

    def _level(self, key: str, now: float) -> float:
        level, then = self._levels.get(key, (self.size, now))
        return min(self.size, level + (now - then) * self._per_second)

    def seconds_until(self, key: str, amount: float) -> float:
        """Until it holds this amount, or is full; 0 if it does now."""
        missing = min(amount, self.size) - self._level(key, time.monotonic())
        return max(0.0, missing / self._per_second)

    def take(self, key: str, amount: float) -> None:
        """A negative amount is given back."""
        now = time.monotonic()
        self._levels[key] = self._level(key, now) - amount, now
