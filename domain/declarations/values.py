"""The types that a counter or an attribute can have, and how each is stored on the table."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from functools import lru_cache
from typing import Any, ClassVar, Generic, TypeVar

from civlog.domain.table import Value
from civlog.domain.vocabulary import FLAG, NUMBER, Values

Allowed = Values | Callable[[Any], Values]
"""What an arbiter's correction may store, or a function of the game that says so."""

_T = TypeVar("_T")


class ValueType(ABC, Generic[_T]):
    """Converts between what the rules use and what the table stores, where `None` is absent.

    A ruleset may subclass it. Decoded values are cached, so they must be immutable.
    """

    as_is: ClassVar[type | None] = None
    """The type whose values are stored unchanged, unless they are 0 or empty."""

    def __init__(self, allowed: Allowed = None) -> None:
        self._allowed = allowed
        self.read: Callable[[Value | None], _T] = lru_cache(maxsize=4096)(self.decode)
        """`decode`, cached."""

    @abstractmethod
    def decode(self, stored: Value | None) -> _T: ...

    @abstractmethod
    def encode(self, value: _T) -> Value | None: ...

    def allowed(self, game: Any) -> Values:
        return self._allowed(game) if callable(self._allowed) else self._allowed


class Number(ValueType[int]):
    """It reads as 0 when absent. With `keep_zero=False`, writing 0 removes it."""

    as_is = int

    def __init__(self, allowed: Allowed = NUMBER, *, keep_zero: bool = True) -> None:
        super().__init__(allowed)
        self._zero = 0 if keep_zero else None

    def decode(self, stored: Value | None) -> int:
        return 0 if stored is None else int(stored)

    def encode(self, value: int) -> Value | None:
        return value or self._zero


class SeatNumber(Number):
    """A seat, or 0 for none."""

    def __init__(self) -> None:
        super().__init__(lambda game: game.seats, keep_zero=False)


class Flag(ValueType[bool]):
    """Stored as 1, or absent."""

    def __init__(self) -> None:
        super().__init__(FLAG)

    def decode(self, stored: Value | None) -> bool:
        return bool(stored)

    def encode(self, value: bool) -> Value | None:
        return 1 if value else None


class Word(ValueType[str]):
    """It reads as "" when absent, and writing "" removes it."""

    as_is = str

    def decode(self, stored: Value | None) -> str:
        return "" if stored is None else str(stored)

    def encode(self, value: str) -> Value | None:
        return value or None


class Words(ValueType[tuple[str, ...]]):
    """Stored in the order given, with spaces between. Writing no words removes it."""

    def decode(self, stored: Value | None) -> tuple[str, ...]:
        return () if stored is None else tuple(str(stored).split())

    def encode(self, value: tuple[str, ...]) -> Value | None:
        return " ".join(value) or None
