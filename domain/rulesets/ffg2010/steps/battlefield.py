"""The state of the battle in progress, in the table's counters and zones."""

from typing import Final

from civlog.domain.rulesets.ffg2010 import zones
from civlog.domain.rulesets.ffg2010.grid import Square
from civlog.domain.rulesets.ffg2010.player import Player
from civlog.domain.rulesets.ffg2010.world import World

ATTACKER: Final = "attacker"
DEFENDER: Final = "defender"
OTHER: Final = {ATTACKER: DEFENDER, DEFENDER: ATTACKER}

SQUARE: Final = "battle/square"
TARGET: Final = "battle/target"
FRONTS_OPENED: Final = "battle/fronts-opened"
SEAT_OF: Final = {side: f"battle/{side}" for side in OTHER}
BONUS_OF: Final = {side: f"battle/{side}-bonus" for side in OTHER}
COUNTERS: Final = (SQUARE, TARGET, FRONTS_OPENED, *SEAT_OF.values(), *BONUS_OF.values())


def unit_type(face: str) -> str:
    return face.rpartition("-")[0]


class Side:
    """The attacker or the defender. Barbarians are a side that a seat plays but doesn't own."""

    __slots__ = ("barbarian", "game", "player", "role")

    def __init__(self, game: World, role: str) -> None:
        self.game = game
        self.role = role
        self.player: Player = game.player(game.number(SEAT_OF[role]))
        self.barbarian = role == DEFENDER and game.word(TARGET) == "village"

    def __str__(self) -> str:
        return "The village" if self.barbarian else str(self.player)

    @property
    def opponent(self) -> "Side":
        return Side(self.game, OTHER[self.role])

    @property
    def square(self) -> Square:
        return self.game.word(SQUARE)

    @property
    def hand(self) -> str:
        return self.player.names.battle_hand

    @property
    def figures(self) -> tuple[str, ...]:
        if self.role == ATTACKER:
            return self.game.pieces_in(zones.ATTACKERS)
        return self.player.stacks.get(self.square, ())

    @property
    def armies(self) -> list[str]:
        return [figure for figure in self.figures if self.game.face(figure) == "army"]

    @property
    def fronts(self) -> dict[str, str]:
        """This side's living units, by the name of their front."""
        game = self.game
        return {
            str(game.attribute(unit, "front")): unit
            for unit in game.pieces_in(zones.FRONTS)
            if game.attribute(unit, "side") == self.role
        }

    @property
    def fallen(self) -> tuple[str, ...]:
        return self.game.pieces_in(zones.fallen(self.role))

    def strength_of(self, face: str) -> int:
        return int(face.rpartition("-")[2]) if self.barbarian else self.player.strength_of(face)

    @property
    def total(self) -> int:
        """Wounds don't count: they are gone by the time that the totals are taken."""
        units = sum(self.strength_of(self.game.face(unit)) for unit in self.fronts.values())
        return units + self.game.number(BONUS_OF[self.role])
