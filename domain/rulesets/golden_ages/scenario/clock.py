"""The era and phase of a position, which the rest of it is checked against."""

from msgspec import Struct

from civlog.domain.documents.entry import Entry
from civlog.domain.rulesets.golden_ages.box import ERAS
from civlog.domain.rulesets.golden_ages.state import names
from civlog.domain.rulesets.golden_ages.world import World


class Clock(Struct, frozen=True):
    era: int
    phase: str
    begun: bool
    """Whether the era's wonders and buildings have been laid out."""
    choosing: tuple[int, ...]
    """The seats that have yet to finish choosing this era's civilization, in turn order."""

    @property
    def last_era_built(self) -> int:
        return self.era if self.phase == names.ACTIONS else self.era - 1


def read_clock(game: World, position: Entry) -> Clock:
    era, seats = position["era"].number(1, ERAS, default=1), len(game.seats)
    phases = (names.ERA_SET_UP, names.EXPANSION, names.ACTIONS)
    phase = position["phase"].name(phases, "phase", names.ACTIONS)
    game.era = era
    game.phase = phase
    if phase != names.ERA_SET_UP:
        return Clock(era, phase, True, ())
    to_move = position["to_move"]
    if era > 1:
        game.first_player = position["first_player"].number(1, seats, default=1)
    elif to_move.given or position["first_player"].given:
        raise position["phase"].refusal("no seat leads or moves in era 1's set-up")
    order = tuple(player.seat for player in game.in_turn_order())
    start = order.index(to_move.number(1, seats, default=order[0]))
    return Clock(era, phase, to_move.given, order[start:])
