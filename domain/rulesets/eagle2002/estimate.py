"""A quick guess at each seat's final score."""

from typing import Final

from civlog.domain.rulesets.eagle2002.box import ERAS, SETTLER
from civlog.domain.rulesets.eagle2002.income import income_parts
from civlog.domain.rulesets.eagle2002.science import knowledge
from civlog.domain.rulesets.eagle2002.scoring import score
from civlog.domain.rulesets.eagle2002.steps.purchases import PlaceBought
from civlog.domain.rulesets.eagle2002.world import LAST_ERA, World
from civlog.domain.table import MAIN_LANE

_TURNS_AN_ERA: Final = 3
_GOLD_A_POINT: Final = 15
_SETTLER: Final = 1.5
_USEFUL_SETTLERS: Final = 3
_UNIT: Final = 0.8
"""In points, for one of this era: a little more than its price, as it guards or takes land."""


def _turns_left(game: World) -> float:
    if game.ending:
        return 0
    last = LAST_ERA.get(game.length, len(ERAS)) if game.advanced else len(ERAS)
    turns = _TURNS_AN_ERA * (max(0, last - game.era) + 0.5)
    return min(turns, game.max_turns - game.turn) if game.max_turns else turns


def _census(game: World, seat: int) -> dict[str, int]:
    """With a piece that it has paid for and is about to place."""
    census = game.forces(seat).census
    match game.table.agenda.get(MAIN_LANE, ()):
        case (*_, (PlaceBought.name, buyer, str(figure))) if buyer == seat:
            return census | {figure: census[figure] + 1}
    return census


def _prospects(game: World, seat: int, turns: float) -> float:
    """What its gold, income and pieces may yet bring."""
    made = sum(income_parts(game, seat, game.resources(seat), "").values())
    # Half of the minimum is added, as a floor would hide what a poor seat gains.
    gold = game.players[seat].gold + turns * (made + game.box.basics.least_income / 2)
    census, models = _census(game, seat), knowledge(game).models
    units = sum(n * models[name].era / game.era for name, n in census.items() if name != SETTLER)
    pieces = _UNIT * units + _SETTLER * min(census[SETTLER], _USEFUL_SETTLERS)
    return gold / _GOLD_A_POINT + pieces * min(1, turns / _TURNS_AN_ERA)


def estimate(game: World) -> list[float]:
    if result := game.table.result:
        return [score(game, seat, result.victory) for seat in game.seats]
    ending, turns = game.ending, _turns_left(game)
    return [
        0 if game.is_out(seat) else score(game, seat, ending) + _prospects(game, seat, turns)
        for seat in game.seats
    ]
