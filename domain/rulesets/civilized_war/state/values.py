"""The types of this game's counters, beyond the kernel's, and the lists that steps hold."""

from collections.abc import Callable, Iterable
from typing import Final, NamedTuple, TypeVar

from civlog.domain.declarations.values import Allowed, ValueType
from civlog.domain.table import Value

_T = TypeVar("_T")


class Road(NamedTuple):
    one: str
    other: str

    @classmethod
    def between(cls, one: str, other: str) -> "Road":
        return cls(*sorted((one, other)))

    @classmethod
    def parse(cls, word: str) -> "Road":
        return cls(*word.split(":"))

    def __str__(self) -> str:
        return f"{self.one}:{self.other}"


class ListOf(ValueType[tuple[_T, ...]]):
    """Like `Words`, for items that `parse` reads and `str` writes."""

    def __init__(self, parse: Callable[[str], _T], allowed: Allowed = None) -> None:
        super().__init__(allowed)
        self._parse = parse

    def decode(self, stored: Value | None) -> tuple[_T, ...]:
        return () if stored is None else tuple(map(self._parse, str(stored).split()))

    def encode(self, value: tuple[_T, ...]) -> Value | None:
        return self.write(value) or None

    def write(self, items: Iterable[_T]) -> str:
        """For a step's field, which holds "" if there are none."""
        return " ".join(map(str, items))


class OptionalNumber(ValueType[int | None]):
    """It reads as `None` when absent."""

    def decode(self, stored: Value | None) -> int | None:
        return None if stored is None else int(stored)

    def encode(self, value: int | None) -> Value | None:
        return value


NAMES: Final = ListOf(str)
SEATS: Final = ListOf(int)
