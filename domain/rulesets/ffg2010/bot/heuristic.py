"""The bot itself: it reads the position afresh, and hands each question to its specialist."""

import random
from collections.abc import Callable, Sequence
from typing import Final

from civlog.domain.actions import Action
from civlog.domain.rulesets.ffg2010.bot import battle, cities, court, movement, research
from civlog.domain.rulesets.ffg2010.bot.plan import Plan, preferred_path
from civlog.domain.rulesets.ffg2010.world import World
from civlog.domain.views import View

ANSWERS: Final[dict[str, Callable[[Plan, Sequence[Action]], Action]]] = {
    "place-capital": court.place_capital,
    "place-bonus": court.place,
    "deploy": court.deploy,
    "start-turn": court.start_turn,
    "step-aside": court.step_aside,
    "send-square": court.send_square,
    "place-person": court.place,
    "manage-cities": cities.manage,
    "move": movement.move,
    "play-unit": battle.play_unit,
    "loot-figures": battle.loot,
    "loot-city": battle.loot,
    "research": research.research,
}
"""Any answer does for the other questions, such as which event to discard."""


class HeuristicBot:
    """Remembers only the roll that, with its nation, decides which victory it prefers."""

    def __init__(self, seat: int, generator: random.Random) -> None:
        self._seat = seat
        self._taste = generator.random()

    def choose(self, view: View, actions: Sequence[Action]) -> Action:
        answer = ANSWERS.get(view.prompts[self._seat].question)
        if answer is None or len(actions) == 1:
            return actions[0]
        me = World(view.as_table()).player(self._seat)
        preferred = preferred_path(me.game.word(me.names.nation), self._taste)
        return answer(Plan(me, preferred), actions)
