"""Counts each game's new events against whoever made the game.

It reads the store's log, so it also sees what bots, clocks and other servers write.
"""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress
from typing import Final

from cachetools import LRUCache

from civlog.service.persistence.databases.recorder import Recorder

POLL_SECONDS: Final = 1
_GAMES: Final = 200_000

_log = logging.getLogger(__name__)


class Growth:
    def __init__(self, recorder: Recorder, charge: Callable[[str, int], None]) -> None:
        self._recorder = recorder
        self._charge = charge
        self._counted: LRUCache[str, tuple[str, int]] = LRUCache(_GAMES)
        """By game, its maker and the version that has been charged for."""
        self._new: list[str] = []
        self._position: int | None = None

    def add(self, game: str, maker: str, version: int) -> None:
        if self._counted.get(game) is None:
            self._counted[game] = maker, version
            self._new.append(game)

    def grown(self, game: str, version: int) -> None:
        with suppress(KeyError):
            maker, counted = self._counted[game]
            if version > counted:
                self._charge(maker, version - counted)
                self._counted[game] = maker, version

    def _read(self, new: list[str]) -> dict[str, int]:
        recorder = self._recorder
        since = recorder.max_notification_id() or 0 if self._position is None else self._position
        position, moved = recorder.moved_since(since)
        # A new game may have grown before it was added.
        moved |= {game: recorder.last_version(game) for game in new}
        self._position = position
        return moved

    async def follow(self) -> None:
        while True:
            await asyncio.sleep(POLL_SECONDS)
            if (new := self._new.copy()) or self._position is not None:
                try:
                    moved = await asyncio.to_thread(self._read, new)
                except Exception:
                    _log.exception("the store can't say which games have grown")
                    continue
                del self._new[: len(new)]
                for game, version in moved.items():
                    self.grown(game, version)
