"""A server's bots. They think in other processes, and the server only stores their moves."""

import asyncio
import logging
from collections.abc import Callable, Collection, Sequence
from functools import partial
from typing import Final

import msgspec

from civlog.domain.errors import Unavailable
from civlog.service.application.dispatcher import Dispatcher
from civlog.service.background.capacity import Capacity
from civlog.service.background.worker_process import think
from civlog.service.persistence.store import is_store_failure
from civlog.service.play.automatic_moves import BotMoves, play_bot_moves

RETRY_SECONDS: Final = 30
OUTAGE_SECONDS: Final = 1
"""The pause when the database or a process failed, and not the game."""

_log = logging.getLogger(__name__)


class BotPool:
    def __init__(
        self, dispatcher: Dispatcher, capacity: Capacity, on_free: Callable[[], object]
    ) -> None:
        self._dispatcher = dispatcher
        self._capacity = capacity
        self._on_free = on_free
        self._thinking: dict[str, asyncio.Task[None]] = {}
        self._resting: set[str] = set()
        self._last_turn: dict[str, float] = {}

    def attend(self, with_people: Sequence[str], without: Collection[str]) -> None:
        """Give all the games in which a bot is to move. Those where people wait come first."""
        self._last_turn = {g: self._last_turn.get(g, 0) for g in (*with_people, *without)}
        for game in self._thinking.keys() - self._last_turn.keys():
            self._thinking[game].cancel()
        size = self._capacity.bots.size
        for games, most in ((with_people, 2 * size), (without, size)):
            idle = (g for g in games if g not in self._thinking and g not in self._resting)
            for game in sorted(idle, key=self._last_turn.__getitem__):
                if len(self._thinking) >= most:
                    break
                self._begin(game)

    def _begin(self, game: str) -> None:
        def done(_: object) -> None:
            del self._thinking[game]
            self._on_free()

        self._last_turn[game] = asyncio.get_running_loop().time()
        self._thinking[game] = asyncio.create_task(self._play(game))
        self._thinking[game].add_done_callback(done)

    async def _play(self, game: str) -> None:
        dispatcher, capacity, loop = self._dispatcher, self._capacity, asyncio.get_running_loop()
        try:
            thought = await capacity.bots.run(game, think, (dispatcher.store.opened_at, game))
            chosen = msgspec.json.decode(thought, type=BotMoves)
            play = partial(play_bot_moves, chosen=chosen)
            await loop.run_in_executor(capacity.bot_commits, dispatcher.transact, play)
        except Exception as error:
            _log.exception("the bots of game %s can't move", game)
            passing = isinstance(error, Unavailable) or is_store_failure(error)
            self._resting.add(game)
            loop.call_later(
                OUTAGE_SECONDS if passing else RETRY_SECONDS, self._resting.remove, game
            )

    def close(self) -> None:
        for task in self._thinking.values():
            task.cancel()
