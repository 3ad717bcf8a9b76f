"""Families of counters, such as `tokens/1/AREA`, as dictionaries that write through to the table.

Tokens and units of a kind are all alike, so the table counts them and holds no piece for each.
A ledger is always in the order of its keys, so that it reads the same however it came about.
"""

from collections.abc import Iterable, Mapping
from typing import TypeVar

from civlog.domain.game.changes import SetCounter
from civlog.domain.play import Play
from civlog.domain.table import Value

Words = tuple[str, ...]

_V = TypeVar("_V")


class _Ledger(dict[str, _V]):
    __slots__ = ("_game", "_prefix")

    def __init__(self, game: Play, family: str, entries: Mapping[str, _V]) -> None:
        super().__init__(sorted(entries.items()))
        self._game = game
        self._prefix = family + "/"

    def _write(self, key: str, value: _V, stored: Value) -> None:
        if not value:
            if self.pop(key, None):
                self._game.apply(SetCounter(self._prefix + key, None))
            return
        in_order = key in self or not self or next(reversed(self)) < key
        self[key] = value
        if not in_order:
            entries = sorted(self.items())
            self.clear()
            self.update(entries)
        self._game.apply(SetCounter(self._prefix + key, stored))

    def wipe(self) -> None:
        for key in self:
            self._game.apply(SetCounter(self._prefix + key, None))
        self.clear()


class Tally(_Ledger[int]):
    __slots__ = ()

    def __missing__(self, key: str) -> int:
        return 0

    def put(self, key: str, count: int) -> None:
        if count != self.get(key, 0):
            self._write(key, count, count)

    def add(self, key: str, count: int) -> None:
        if count:
            count += self.get(key, 0)
            self._write(key, count, count)

    def total(self) -> int:
        return sum(self.values())


class Lists(_Ledger[Words]):
    __slots__ = ()

    def __missing__(self, key: str) -> Words:
        return ()

    def put(self, key: str, words: Iterable[str]) -> None:
        ordered = tuple(sorted(words))
        if ordered != self.get(key, ()):
            self._write(key, ordered, " ".join(ordered))

    def add(self, key: str, *words: str) -> None:
        self.put(key, self[key] + words)

    def remove(self, key: str, *words: str) -> None:
        self.put(key, without(self[key], words))

    def all(self) -> list[str]:
        return [word for words in self.values() for word in words]


def without(words: Iterable[str], taken: Iterable[str]) -> list[str]:
    """One copy fewer for each that is taken."""
    left = list(words)
    for word in taken:
        left.remove(word)
    return left


def distinct(words: Iterable[str]) -> Words:
    return tuple(dict.fromkeys(words))
