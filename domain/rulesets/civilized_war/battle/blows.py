"""Hit numbers, hits and panic."""

from collections.abc import Sequence
from typing import Final

from civlog.domain.rulesets.civilized_war.battle.field import ELEPHANTS, Battle
from civlog.domain.rulesets.civilized_war.battle.grid import WALL_RANK, rank_of
from civlog.domain.rulesets.civilized_war.box import GENERAL

DIE: Final = 6


def _within_bounds(number: int) -> int:
    return max(1, min(DIE - 1, number))


def _is_inspired(battle: Battle, space: str) -> bool:
    seats = battle.sides[battle.side_of(battle.field[space].seat)] if space in battle.field else ()
    return any(
        friend.seat in seats and not friend.disrupted and battle.row(friend.unit).inspires
        for near in battle.grid.adjacent[space]
        if (friend := battle.field.get(near))
    )


def attack_number(battle: Battle, base: int, space: str, target: str, cover: int = 1) -> int:
    penalty = battle.row(battle.field[target].unit).armored + cover * battle.guards_wall(target)
    return _within_bounds(base + _is_inspired(battle, space) - penalty)


def shot_number(battle: Battle, space: str, target: str) -> int:
    ranged = battle.row(battle.field[space].unit).ranged
    return attack_number(battle, ranged, space, target, battle.game.box.war.wall_cover)


def melee_number(battle: Battle, space: str, target: str) -> int:
    row = battle.row(battle.field[space].unit)
    has_shock = battle.game.charging == space and not battle.guards_wall(target)
    return attack_number(battle, row.shock if has_shock else row.attack, space, target)


def batter_number(battle: Battle, space: str) -> int:
    return _within_bounds(battle.row(battle.field[space].unit).attack + _is_inspired(battle, space))


def reply_number(battle: Battle, space: str, attacker: str) -> int:
    """0 for a dash."""
    fighter = battle.field[space]
    row = battle.row(fighter.unit)
    in_city = rank_of(space) >= WALL_RANK and battle.holds_city(battle.side_of(fighter.seat))
    base = (in_city and row.defense_in_city) or row.defense
    armor = battle.row(battle.field[attacker].unit).armored
    return base and _within_bounds(base - armor - fighter.disrupted)


def rolls_hit(battle: Battle, who: str, deed: str, number: int, hit: str = "a hit") -> bool:
    roll = battle.game.roll("battle", DIE)
    battle.game.tell(
        "{who}, {deed}: {roll} against {number}, {result}",
        who=who,
        deed=deed,
        roll=roll,
        number=number,
        result=hit if roll <= number else "a miss",
    )
    return roll <= number


def _hit(battle: Battle, space: str) -> list[str]:
    """Returns the spaces that must check morale because of it."""
    fighter, near = battle.field[space], battle.grid.adjacent[space]
    if not fighter.disrupted:
        battle.game.tell("Disrupted: {unit}", unit=battle.called(space, fighter))
        battle.change(space, fighter, disrupted=True)
        return list(near) if fighter.unit == ELEPHANTS else []
    battle.destroy(space, fighter)
    friends = battle.on_grid(battle.side_of(fighter.seat)) if fighter.unit == GENERAL else {}
    return [other for other in near if other in friends]


def take_hits(battle: Battle, spaces: Sequence[str]) -> None:
    """These land together. Then any panic runs its course."""
    shaken = [near for space in spaces for near in _hit(battle, space)]
    for space in shaken:
        if fighter := battle.field.get(space):
            morale = battle.row(fighter.unit).morale
            if not battle.game.holds_firm(battle.called(space, fighter), morale):
                shaken += _hit(battle, space)
