"""The attributes of pieces. A tile also has one for each blighted square, named after it."""

from typing import Final

from civlog.domain.declarations.attributes import Attribute
from civlog.domain.declarations.values import Flag, Number, SeatNumber, ValueType, Word, Words
from civlog.domain.play import Play
from civlog.domain.table import TURN, Value
from civlog.domain.vocabulary import POSITIVE


class TurnMark(Attribute[int]):
    """The turn in which something last happened to a piece. Turn 0 is the set-up."""

    __slots__ = ()

    def __init__(self, name: str) -> None:
        super().__init__(name, Number())

    def is_this_turn(self, game: Play, piece: str) -> bool:
        table = game.table
        return table.pieces[piece].attrs.get(self.name) == table.counters.get(TURN, 0)

    def mark(self, game: Play, piece: str) -> None:
        self.set(game, piece, game.number(TURN))


class _LevelOrCity(ValueType[Value | None]):
    def decode(self, stored: Value | None) -> Value | None:
        return stored

    def encode(self, value: Value | None) -> Value | None:
        return value


OWNER: Final = Attribute("seat", SeatNumber())
"""Of a city or a figure."""
MOVED: Final = TurnMark("moved")
PLACED: Final = TurnMark("placed")

WALLED: Final = Attribute("walls", Flag())
GATHERS: Final = Attribute("gathers", Words(lambda game: game.board))
"""The squares that scouts send to a city this turn."""
OBSOLETE: Final = Attribute("obsolete", Flag())
COINS: Final = Attribute("coins", Number(POSITIVE))
"""The coin tokens on a tech or a wonder."""
TURNED: Final = Attribute("turned", Number(range(4)))
"""The quarter turns of a tile. Only a tile that lies face up has it."""
PUT_DOWN_FOR: Final = Attribute("for", _LevelOrCity())
"""Of a card or a token in play: a level of the pending actions, or the city that it boosts."""

SIDE: Final = Attribute("side", Word(("attacker", "defender")))
FRONT: Final = Attribute(
    "front", Word(lambda game: [f"front-{n}" for n in range(1, game.fronts_opened + 2)])
)
WOUNDS: Final = Attribute("wounds", Number(POSITIVE, keep_zero=False))
