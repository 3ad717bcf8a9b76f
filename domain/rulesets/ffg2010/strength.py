"""A quick, rough score of how well each seat stands. Only differences between seats matter."""

from typing import Final

from civlog.domain.rulesets.ffg2010.player import City, Player
from civlog.domain.rulesets.ffg2010.steps.victory import progress
from civlog.domain.rulesets.ffg2010.world import World

# Rounded from a fit to the winners of games between heuristic bots: a point is about one of
# log-odds.
NEAREST_PATH: Final = 6.5
EACH_PATH: Final = 1.0
THREAT: Final = 0.6
PRODUCTION: Final = 0.05
ARTS: Final = 0.02
INCOME: Final = 0.01
WON: Final = 100.0


def _force(player: Player, extra_cards: int) -> float:
    """An average battle hand, and the combat bonus."""
    game = player.game
    units = [player.strength_of(game.face(unit)) for unit in game.pieces_in(player.names.forces)]
    drawn = min(len(units), player.battle_hand_size + extra_cards)
    return player.combat_bonus + (sum(units) * drawn / len(units) if units else 0)


def _defence(player: Player, capital: City) -> float:
    combat = player.game.box.combat
    walls = combat.walls_bonus if capital.walled else 0
    return _force(player, combat.hand_in_city) + combat.capital_bonus + walls


def _threat(player: Player, defences: list[float]) -> float:
    """Its largest possible stack against the weakest rival capital, from 0 to 1 for a match."""
    game, combat = player.game, player.game.box.combat
    armies = sum(game.face(f) == "army" for stack in player.stacks.values() for f in stack)
    if not (armies and defences):
        return 0
    attack = _force(player, combat.hand_per_extra_army * (min(armies, player.science.stacking) - 1))
    return min(1, attack / max(1, min(defences)))


def _strength(player: Player, capitals: dict[int, float]) -> float:
    paths = [float(path) for path in progress(player)]
    defences = [defence for seat, defence in capitals.items() if seat != player.seat]
    return (
        NEAREST_PATH * max(paths) ** 2
        + EACH_PATH * sum(paths)
        + THREAT * _threat(player, defences) ** 2
        + PRODUCTION * sum(map(player.production_of, player.cities))
        + ARTS * sum(map(player.arts_of, player.cities))
        + INCOME * player.income
    )


def strengths(game: World) -> list[float]:
    winners = game.table.result.winners if game.table.result else ()
    capitals = {c.seat: _defence(game.player(c.seat), c) for c in game.cities.values() if c.capital}
    return [_strength(game.player(seat), capitals) + WON * (seat in winners) for seat in game.seats]
