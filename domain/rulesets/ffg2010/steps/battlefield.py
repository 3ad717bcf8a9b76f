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
ABILITIES_USED: Final = "battle/used"
ATTACK_BONUS: Final = "battle/attack-bonus"
WOUNDS_LEFT: Final = "battle/wounds-left"
COUNTERS: Final = (
    SQUARE,
    TARGET,
    FRONTS_OPENED,
    ABILITIES_USED,
    *SEAT_OF.values(),
    *BONUS_OF.values(),
)


def unit_type(face: str) -> str:
    return face.rpartition("-")[0]


def withdraw(game: World, unit: str, zone: str) -> None:
    for attribute in ("side", "front", "wounds"):
        game.set_attribute(unit, attribute, None)
    game.move(unit, zone)


class Side:
    """The attacker or the defender. Barbarians are a side that a seat plays but doesn't own."""

    __slots__ = ("barbarian", "game", "player", "role")

    def __init__(self, game: World, role: str) -> None:
        self.game = game
        self.role = role
        self.player: Player = game.player(game.number(SEAT_OF[role]))
        self.barbarian = role == DEFENDER and game.word(TARGET) == "village"

    @classmethod
    def of(cls, player: Player) -> "Side":
        game = player.game
        return cls(game, ATTACKER if game.number(SEAT_OF[ATTACKER]) == player.seat else DEFENDER)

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

    def wounds_on(self, unit: str) -> int:
        return int(self.game.attribute(unit, "wounds") or 0)

    def health_of(self, unit: str) -> int:
        """The wounds that would kill it."""
        return self.strength_of(self.game.face(unit)) - self.wounds_on(unit)

    def suffer(self, unit: str, wounds: int) -> bool:
        """True if that kills the unit."""
        game, name = self.game, unit_type(self.game.face(unit))
        if wounds >= self.health_of(unit):
            withdraw(game, unit, zones.fallen(self.role))
            game.tell("{who}'s {unit} is killed", who=self, unit=name)
            return True
        wounds += self.wounds_on(unit)
        game.set_attribute(unit, "wounds", wounds)
        game.tell("{who}'s {unit} survives, with wounds of {n}", who=self, unit=name, n=wounds)
        return False

    @property
    def is_fighting_on(self) -> bool:
        """Whether either side has a card left to play."""
        return bool(self.game.pieces_in(self.hand) or self.game.pieces_in(self.opponent.hand))

    @property
    def total(self) -> int:
        """Wounds don't count: they are gone by the time that the totals are taken."""
        units = sum(self.strength_of(self.game.face(unit)) for unit in self.fronts.values())
        return units + self.game.number(BONUS_OF[self.role])
