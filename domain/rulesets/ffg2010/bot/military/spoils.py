"""Taking the spoils of a battle."""

from collections.abc import Sequence
from typing import Final

from civlog.domain.actions import Action
from civlog.domain.rulesets.ffg2010.bot.cards.holdings import worth_of_gaining
from civlog.domain.rulesets.ffg2010.bot.economy.currency_values import coin_worth, dials_gain
from civlog.domain.rulesets.ffg2010.bot.economy.research import free_tech_worth
from civlog.domain.rulesets.ffg2010.bot.plan import Plan
from civlog.domain.rulesets.ffg2010.steps.combat.spoils import read_picks

EVENT: Final = 2.0
"""For each level of a card that is taken unseen."""
DENIAL: Final = 0.3
"""For each point of trade or culture that the loser no longer has."""


def _token_worth(plan: Plan, name: str) -> float:
    """Of a market token, or the average of what a back could hide."""
    faces = plan.game.box.tokens.get(name, {name: 1})
    return sum(worth_of_gaining(plan, face) * n for face, n in faces.items()) / sum(faces.values())


def _coin_denied(plan: Plan) -> float:
    """The view doesn't say who lost, so this takes the rival whose coins matter most."""
    return max(enmity * coin_worth(plan.reading(seat)) for seat, enmity in plan.enmity.items())


def _pick_worth(plan: Plan, words: Action) -> float:
    match words:
        case ("tech", tech):
            return free_tech_worth(plan, tech)
        case ("trade" | "culture" as dial, amount):
            return dials_gain(plan, **{dial: int(amount)}) + DENIAL * int(amount)
        case ("event", level):
            return EVENT * int(level)
        case ("coin", _):
            return coin_worth(plan) + _coin_denied(plan)
        case ("discard-coin", _):
            return _coin_denied(plan)
        case ("nothing",):
            return 0
    return sum(_token_worth(plan, name) for name in words)


def loot(plan: Plan, actions: Sequence[Action]) -> Action:
    picks = {action: read_picks(action[1:]) for action in actions}
    distinct = dict.fromkeys(pick for mix in picks.values() for pick in mix)
    worths = {pick: _pick_worth(plan, pick) for pick in distinct}
    return max(picks, key=lambda action: sum(worths[pick] for pick in picks[action]))
