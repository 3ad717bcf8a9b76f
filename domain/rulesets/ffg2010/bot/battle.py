"""Playing a battle hand, and taking the spoils."""

from collections.abc import Sequence
from typing import Final

from civlog.domain.actions import Action
from civlog.domain.rulesets.ffg2010.bot.plan import Plan
from civlog.domain.rulesets.ffg2010.bot.research import tech_worth
from civlog.domain.rulesets.ffg2010.steps.battlefield import (
    ATTACKER,
    DEFENDER,
    SEAT_OF,
    Side,
    unit_type,
)

WOUND_DEALT: Final = 0.3
WOUND_TAKEN: Final = 0.25
EXPOSURE: Final = 0.2
"""The share of a unit's strength that is at risk once the enemy can pick its answer."""

ANY_TECH: Final = 10.0
TOKEN: Final = 0.1


def _exchange(side: Side, face: str, front: str) -> float:
    """What an attack does to the difference of the totals, with a little for wounds."""
    game, enemy = side.game, side.opponent
    card = enemy.fronts[front]
    own, theirs = side.strength_of(face), enemy.strength_of(game.face(card))
    own_type, their_type = unit_type(face), unit_type(game.face(card))
    kills = own + int(game.attribute(card, "wounds") or 0) >= theirs
    dies = theirs >= own
    if kills and game.box.units[own_type].trumps == their_type:
        return theirs
    if dies and game.box.units[their_type].trumps == own_type:
        return -own
    # A wound matters only while its victim can still be attacked.
    follow_up = WOUND_DEALT if len(game.pieces_in(side.hand)) > 1 else 0
    reprisal = WOUND_TAKEN if game.pieces_in(enemy.hand) else 0
    return (theirs if kills else follow_up * own) - (own if dies else reprisal * theirs)


def play_unit(plan: Plan, actions: Sequence[Action]) -> Action:
    game = plan.game
    side = Side(game, ATTACKER if game.number(SEAT_OF[ATTACKER]) == plan.me.seat else DEFENDER)

    def swing(action: Action) -> float:
        held_back = EXPOSURE * side.strength_of(action[1])
        return (_exchange(side, *action[1:]) if action[0] == "attack" else 0) - held_back

    return max(actions, key=swing)


def loot(plan: Plan, actions: Sequence[Action]) -> Action:
    def worth(action: Action) -> float:
        match action[1:]:
            case ("tech", tech):
                return ANY_TECH + tech_worth(plan, tech)
            case ("trade", amount):
                return plan.weights.trade * int(amount)
            case ("culture", amount):
                return plan.weights.culture * int(amount)
            case ("nothing",):
                return 0
        return TOKEN * len(action)

    return max(actions, key=worth)
