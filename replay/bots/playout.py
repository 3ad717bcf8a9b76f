"""Bots play on in memory, with no hashing, story or storage."""

import random
from collections.abc import Iterator
from typing import Any, Final

from civlog.domain.actions import Action
from civlog.domain.engine.runner import Engine
from civlog.domain.ruleset import Ruleset
from civlog.domain.visibility.incremental_view import IncrementalView

LONGEST_PLAYOUT: Final = 20_000


class PlayoutPolicy:
    """How a seat plays when it doesn't look ahead: by the heuristic, or at random without one."""

    def __init__(
        self, ruleset: Ruleset[Any], seat: int, seed: str, watcher: IncrementalView | None = None
    ) -> None:
        """Habits of one seat are quicker if they share a watcher."""
        self._seat = seat
        self._generator = random.Random(f"bot/{seat}/{seed}")
        self._bot = ruleset.heuristic(seat, self._generator)
        self._watcher = watcher or IncrementalView(seat)

    @property
    def is_skilled(self) -> bool:
        return self._bot is not None

    def choose(self, engine: Engine) -> Action:
        menu = engine.legal(self._seat)
        if len(menu) == 1 and not menu.forms:
            return menu[0]
        if self._bot is None:
            return menu.pick(self._generator)
        return self._bot.choose(self._watcher.view(engine.table), menu)


def play_on(engine: Engine, seed: str) -> Iterator[tuple[int, Action]]:
    """Yields each seat's action once it is played, to the end of the game."""
    table = engine.table
    habits = {seat: PlayoutPolicy(engine.ruleset, seat, seed) for seat in engine.game.seats}
    for _ in range(LONGEST_PLAYOUT):
        if not table.prompts:
            return
        seat = min(table.prompts)
        action = habits[seat].choose(engine)
        engine.act(seat, action)
        yield seat, action
