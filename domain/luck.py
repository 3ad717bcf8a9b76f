"""Where random results come from."""

import hmac
import itertools
import random
from collections.abc import Sequence
from typing import Protocol

from civlog.domain.chain import canonical


class Luck(Protocol):
    def roll(self, stream: str, number: int, sides: int) -> int:
        """Roll `number` (from 0) of a stream: 1 to `sides`."""

    def top(self, zone: str, shuffle: int, pieces: Sequence[str]) -> str:
        """The piece that comes next out of a zone."""


class KeyedLuck:
    """Each result is a keyed hash of its own name, so it doesn't depend on other draws."""

    def __init__(self, seed: str) -> None:
        self._key = seed.encode()

    def _hash(self, *name: str | int) -> bytes:
        return hmac.digest(self._key, canonical(name), "sha256")

    def roll(self, stream: str, number: int, sides: int) -> int:
        unbiased = 2**48 - 2**48 % sides
        tries = (self._hash("roll", stream, number, attempt) for attempt in itertools.count())
        values = (int.from_bytes(digest[:6]) for digest in tries)
        return next(value for value in values if value < unbiased) % sides + 1

    def top(self, zone: str, shuffle: int, pieces: Sequence[str]) -> str:
        return min(pieces, key=lambda piece: self._hash("deck", zone, shuffle, piece))


class FastLuck:
    """For playouts, which are never stored."""

    def __init__(self, generator: random.Random) -> None:
        self._generator = generator

    def roll(self, stream: str, number: int, sides: int) -> int:
        return self._generator.randrange(sides) + 1

    def top(self, zone: str, shuffle: int, pieces: Sequence[str]) -> str:
        return self._generator.choice(pieces)
