"""How fights are likely to go."""

from collections.abc import Sequence
from functools import cache
from statistics import NormalDist

from civlog.domain.rulesets.eagle2002.steps.combat.battle import Champion, strength
from civlog.domain.rulesets.eagle2002.world import World


@cache
def _edge(dice: int, other_dice: int, lead: int) -> float:
    """The chance of the higher total, by the normal curve, with ties counted as half."""
    spread = ((dice + other_dice) * 35 / 12) ** 0.5
    return NormalDist().cdf((3.5 * (dice - other_dice) + lead) / spread)


def chance(
    game: World, space: str, own: Champion, enemies: Sequence[Champion], flying: bool = False
) -> float:
    """Of winning one round against any of these."""
    total = 0.0
    for enemy in enemies:
        dice, bonus = strength(game, space, own, enemy.unit.figure, flying)
        other_dice, other_bonus = strength(game, space, enemy, own.unit.figure, False)
        total += _edge(dice, other_dice, bonus - other_bonus)
    return total / len(enemies)


def troops(game: World, seat: int, space: str) -> list[Champion]:
    return [Champion(seat, unit) for unit in game.stack(seat, space).fighting]


def advantage(
    game: World, space: str, own: Sequence[Champion], enemies: Sequence[Champion]
) -> float:
    """The kills to expect before one's units are gone, for each enemy. Above 1, it should win."""
    if not enemies:
        return 9.0 * bool(own)
    chances = [min(chance(game, space, unit, enemies), 0.9) for unit in own]
    return sum(p / (1.1 - p) for p in chances) / len(enemies)
