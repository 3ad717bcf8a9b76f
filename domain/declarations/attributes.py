"""Typed attributes of pieces.

USED = Attribute("used", Flag())

if not USED.of(game, card):
    USED.set(game, card, True)
"""

from typing import Generic, TypeVar

from civlog.domain.declarations.values import ValueType
from civlog.domain.play import Play
from civlog.domain.vocabulary import Values

_T = TypeVar("_T")


class Attribute(Generic[_T]):
    """Reading a `required` attribute of a piece that lacks it raises `KeyError`."""

    __slots__ = ("_read", "_required", "name", "type")

    def __init__(self, name: str, type: ValueType[_T], *, required: bool = False) -> None:
        self.name = name
        self.type = type
        self._read = type.read
        self._required = required

    def of(self, game: Play, piece: str) -> _T:
        attrs = game.table.pieces[piece].attrs
        return self._read(attrs[self.name] if self._required else attrs.get(self.name))

    def set(self, game: Play, piece: str, value: _T) -> None:
        game.set_attribute(piece, self.name, self.type.encode(value))

    def remove(self, game: Play, piece: str) -> None:
        game.set_attribute(piece, self.name, None)

    def vocabulary(self, game: Play) -> dict[str, Values]:
        """For the `attributes` of a vocabulary's `Kind`."""
        return {self.name: self.type.allowed(game)}
