"""The bot itself: it reads the position afresh, and hands each question to its specialist."""

import random
from collections.abc import Callable
from typing import Final

from civlog.domain.actions import Action, Menu
from civlog.domain.rulesets.ffg2010.bot import (
    battle,
    cities,
    court,
    deals,
    holdings,
    movement,
    research,
    responses,
    spoils,
)
from civlog.domain.rulesets.ffg2010.bot.plan import Plan, preferred_path
from civlog.domain.rulesets.ffg2010.world import World
from civlog.domain.views import View

ANSWERS: Final[dict[str, Callable[[Plan, Menu], Action]]] = {
    "place-capital": court.place_capital,
    "place-bonus": court.place,
    "deploy": court.deploy,
    "start-turn": court.start_turn,
    "step-aside": court.step_aside,
    "send-square": court.send_square,
    "place-person": court.place,
    "free-figure": cities.free_figure,
    "use-in-trade": deals.use_in_trade,
    "deal": deals.deal,
    "manage-cities": cities.manage,
    "discard": holdings.discard,
    "take-resource": holdings.take_resource,
    "move": movement.move,
    "muster": battle.muster,
    "play-unit": battle.play_unit,
    "use-in-battle": battle.after_play,
    "wound": battle.wound,
    "heal": battle.heal,
    "recover-unit": battle.recover,
    "loot-figures": spoils.loot,
    "loot-city": spoils.loot,
    "loot": spoils.loot,
    "research": research.research,
    "learn-tech": research.copy_tech,
    "consent": responses.consent,
    "respond-to-event": responses.respond,
    "respond-to-ability": responses.respond,
    "respond-to-city-action": responses.interrupt,
    "respond-to-move": responses.interrupt,
}


class HeuristicBot:
    """Remembers only the roll that, with its nation, decides which victory it prefers."""

    def __init__(self, seat: int, generator: random.Random) -> None:
        self._seat = seat
        self._taste = generator.random()

    def choose(self, view: View, actions: Menu) -> Action:
        if len(actions) == 1 and not actions.forms:
            return actions[0]
        me = World(view.as_table()).player(self._seat)
        preferred = preferred_path(me.nation_name, self._taste)
        return ANSWERS[view.prompts[self._seat].question](Plan(me, preferred), actions)
