"""The rule that a refused battle move breaks."""

from typing import Final

from civlog.domain.actions import Action
from civlog.domain.rulesets.civilized_war.battle.field import ENGINE, Battle
from civlog.domain.rulesets.civilized_war.battle.grid import SIDES
from civlog.domain.rulesets.civilized_war.box import title

_RULES: Final = {
    "move": (
        "a unit goes its class's steps through empty spaces and stops next to an enemy; only "
        "defending Infantry walk on a wall, and Harnessed units never enter a breach"
    ),
    "enter": "a unit that hasn't acted steps from the reserve onto an empty space of its back rank",
    "melee": "a melee is against an adjacent enemy, and only Infantry attack a defender on a wall",
    "shoot": "a shot is at an enemy within range; a Siege Engine shoots only for the defender",
    "bombard": "Catapults fire once a turn from the reserve, at an enemy unit, and only in a siege",
    "batter": "an attacking Siege Engine batters an adjacent section of wall",
    "climb": "attacking Infantry climb onto an empty adjacent section of wall",
    "regroup": (
        "a General or a captain regroups one disrupted friend, adjacent or with him in the reserve"
    ),
    "retreat": "a side's leader may retreat in place of acting, and not on turn 1",
    "deploy": "deployment is over; 'enter UNIT SPACE' brings a unit from the reserve",
}
_BY_A_UNIT_ON_THE_GRID: Final = ("move", "melee", "shoot", "batter", "climb")


def _against_deployment(battle: Battle, seat: int, action: Action) -> str:
    side = battle.side_of(seat)
    match action:
        case ("done",):
            return "a side must field a unit if it can"
        case ("deploy", unit, *_) if unit in battle.game.box.units and battle.stays_in_reserve(
            unit, side
        ):
            return f"{title(unit)} must stay in the reserve"
    ranks = " or ".join(sorted({space[1] for space in battle.grid.deployment[side]}))
    return (
        f"the {SIDES[side]} deploys with 'deploy UNIT SPACE', from its reserve to an empty space "
        f"of rank {ranks}; only Infantry stand on a wall"
    )


def _against_unit(battle: Battle, seat: int, verb: str, space: str) -> str | None:
    fighter = battle.field.get(space)
    if fighter is None or fighter.seat != seat:
        return f"seat {seat} has no unit on that space"
    row = battle.row(fighter.unit)
    if fighter.spent and (verb != "melee" or battle.game.charging != space):
        return "a unit acts once a turn, but for a shock attack straight after its move"
    if fighter.disrupted and verb != "move":
        return "a disrupted unit can only move and strike back"
    if verb == "melee" and fighter.unit == ENGINE:
        return "a Siege Engine attacks only walls"
    if (verb == "melee" and not row.attack) or (verb == "shoot" and not row.ranged):
        return f"{title(fighter.unit)} can't {verb}"
    return None


def rule_against(battle: Battle, seat: int, action: Action) -> str | None:
    if not battle.turn:
        return _against_deployment(battle, seat, action)
    verb, unit = action[0], "".join(action[1:2])
    is_entry = verb == "enter" and unit in battle.game.box.units
    if is_entry and battle.stays_in_reserve(unit, battle.side_of(seat)):
        return f"{title(unit)} must stay in the reserve"
    if verb in _BY_A_UNIT_ON_THE_GRID and len(action) > 1:
        return _against_unit(battle, seat, verb, action[1]) or _RULES[verb]
    return _RULES.get(verb)
