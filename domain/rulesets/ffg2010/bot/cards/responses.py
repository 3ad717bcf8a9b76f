"""Answering what a rival has declared."""

from collections.abc import Sequence
from typing import Final

from civlog.domain.actions import Action
from civlog.domain.rulesets.ffg2010.bot.cards.holdings import PATIENCE
from civlog.domain.rulesets.ffg2010.bot.cards.plays import best_play
from civlog.domain.rulesets.ffg2010.bot.cards.stakes import balance, declared, play_worth
from civlog.domain.rulesets.ffg2010.bot.plan import Plan

CHOOSY: Final = 2.5
"""Rivals act and move every turn, so a spy or a card can wait for something that matters."""


def respond(plan: Plan, actions: Sequence[Action], patience: float = PATIENCE) -> Action:
    answer = best_play(
        plan,
        actions,
        lambda play: play_worth(plan, play),
        answers=plan.game.pending_depth,
        patience=patience,
    )
    return answer or ("pass",)


def interrupt(plan: Plan, actions: Sequence[Action]) -> Action:
    return respond(plan, actions, CHOOSY)


def consent(plan: Plan, actions: Sequence[Action]) -> Action:
    welcome = balance(plan, declared(plan, plan.game.pending_depth)) > 0
    return ("allow",) if welcome else ("refuse",)
