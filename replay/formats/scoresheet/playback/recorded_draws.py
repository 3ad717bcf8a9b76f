"""The luck of one line of a sheet: what was noted, and stand-ins for the rest."""

import hashlib
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import chain

from msgspec import Struct

from civlog.domain.engine.randomness import Luck
from civlog.domain.game.events import DrawSource
from civlog.domain.table import Table
from civlog.replay.formats.scoresheet.lines import plain
from civlog.replay.formats.scoresheet.model import Item

Place = tuple[int, str, int]
"""Of a draw: the move, its zone or stream, and which of that move's draws from there."""
Choices = Mapping[Place, str]
"""Stand-ins: a piece's id, or a die's number."""

_spelt = lru_cache(maxsize=2**14)(plain)


class Unknown(Struct, frozen=True):
    """A draw that was not noted for sure."""

    place: Place
    value: str
    faces: dict[str, str]
    """Of all that it could have given, by value."""
    is_die: bool
    suggested: bool
    """The sheet itself gave this stand-in."""


@lru_cache(maxsize=2**14)
def _rank(source: str, value: str) -> bytes:
    """An arbitrary order that is the same for every reader."""
    return hashlib.sha256(f"{source} {value}".encode()).digest()


class RecordedDraws(Luck):
    source: DrawSource = "given"

    def __init__(self, table: Table, choices: Choices) -> None:
        self._table, self._choices = table, choices
        self.expect(0, ())

    def expect(self, move: int, items: Iterable[Item]) -> None:
        self._move, self._counts = move, Counter[str]()
        self.items = list(items)
        self.unknowns: list[Unknown] = []
        self.named: set[str] = set()
        """The pieces that items stood for."""
        self.vague: set[str] = set()
        """Those of them that the line doesn't tell from a like piece in another place."""

    @property
    def unused(self) -> list[Item]:
        return [item for item in self.items if item.sure]

    def roll(self, stream: str, number: int, sides: int) -> int:
        faces = {str(value): str(value) for value in range(1, sides + 1)}
        return int(self._draw(stream, "", faces))

    def top(self, zone: str, shuffle: int, pieces: Sequence[str]) -> str:
        known = self._table.pieces
        faces = {piece: _spelt(known[piece].face) for piece in pieces}
        return self._draw(zone, known[pieces[0]].kind, faces)

    def show(self, touched: Sequence[str], before: Table) -> None:
        """Items that no draw took may name these pieces, which the action moved or turned up."""
        table = self._table
        for piece in dict.fromkeys(touched) if self.items else ():
            kind, was = table.pieces[piece].kind, before.where.get(piece, "")
            names = names_of(table, piece)
            labels = *_labels(was, kind), *_labels(table.where[piece], kind)
            item = next((i for i in self.unused if i.name in names and i.source in labels), None)
            if item is None or piece in self.named:
                continue
            self.items.remove(item)
            self.named.add(piece)
            alike = (p for p in touched if p != piece and table.pieces[p].kind == kind)
            if not item.source and any(before.where.get(p, "") != was for p in alike):
                self.vague.add(piece)

    def _draw(self, source: str, kind: str, faces: dict[str, str]) -> str:
        place = self._move, source, self._counts[source]
        self._counts[source] += 1
        item = self._take(source, kind, faces)
        noted = _value(item.name, faces, kind) if item else None
        if item and item.sure and noted:
            self.source = "given"
            self.named.add(noted)
            return noted
        self.source = "guessed"
        value = self._chosen(place, faces) or noted
        if not value:
            order = source if kind else str(place)
            value = min(faces, key=lambda each: _rank(order, each))
        self.unknowns.append(Unknown(place, value, faces, not kind, value == noted))
        return value

    def _take(self, source: str, kind: str, faces: dict[str, str]) -> Item | None:
        """The first item that fits. A card takes a `?` only if that is next in the list."""
        labels = _labels(source, kind)
        for at, item in enumerate(self.items):
            blank = not item.sure and (at == 0 or bool(item.source) or not (kind or item.name))
            if item.source in labels and (blank or _value(item.name, faces, kind)):
                return self.items.pop(at)
        return None

    def _chosen(self, place: Place, faces: dict[str, str]) -> str | None:
        """If a noted draw has taken that very piece, another copy does as well."""
        value = self._choices.get(place)
        if value is None or value in faces:
            return value
        piece = self._table.pieces.get(value)
        return _value(_spelt(piece.face), faces, "") if piece else None


def names_of(table: Table, piece: str) -> tuple[str, str, str]:
    kind, face = table.pieces[piece].kind, table.pieces[piece].face
    return _spelt(face), _spelt(piece), _spelt(f"{kind}-{face}")


def _labels(zone: str, kind: str) -> tuple[str, ...]:
    return "", _spelt(zone), _spelt(kind), *_spelt(zone).split("/")


def _value(name: str, faces: dict[str, str], kind: str) -> str | None:
    """The first copy with this face; or else the piece with this id, or this kind and face."""
    bare = name.removeprefix(f"{_spelt(kind)}-")
    found = chain(
        (value for value, face in faces.items() if face == name),
        (value for value in faces if _spelt(value) == name),
        (value for value, face in faces.items() if face == bare),
    )
    return next(found, None)
