"""Loads aggregates. A game comes from its nearest snapshot, and a branch from its parent too."""

from contextlib import suppress
from typing import Any, Final
from uuid import UUID

from eventsourcing.application import Repository
from eventsourcing.persistence import EventStore

from civlog.domain.errors import Unavailable, store_failure
from civlog.domain.game.aggregate import Game
from civlog.domain.game.events import Event
from civlog.service.persistence.databases.recorder import Recorder
from civlog.service.persistence.mapper import (
    GameSnapshot,
    UselessSnapshot,
    decode_event,
    decode_to_fold,
)

_MAX_VERSION: Final = 2**53


class GameRepository(Repository[UUID]):
    """Each call gives a new object, which the caller may change."""

    def __init__(
        self, events: EventStore[UUID], snapshots: EventStore[UUID], recorder: Recorder
    ) -> None:
        super().__init__(events)  # Only games have snapshots.
        self._snapshots = snapshots
        self._recorder = recorder

    def get(self, aggregate_id: UUID, *, version: int | None = None, **options: Any) -> Any:
        if self._recorder.is_game(aggregate_id.hex):
            return self.game(aggregate_id.hex, version)
        return super().get(aggregate_id, version=version, **options)

    def game(self, game: str, version: int | None = None) -> Game:
        """A branch's early versions are its parent's.

        It folds the stored form itself, since the library's two wrappers for each event take a
        third of the time.
        """
        folded = self._from_snapshot(game, version)
        rows = self._recorder.states(game, folded.version if folded else 0, version or _MAX_VERSION)
        events = [decode_to_fold(row[1]) for row in rows]
        if folded is None:
            if not events and (parent := self._parent_of(game)):
                return self.game(parent, version).copy(game)
            if events and (fork := events[0].fork):
                folded = self.game(fork.parent, fork.version).copy(game)
            elif events and events[0].origin:
                folded = Game.begin(events.pop(0), game).copy()
            else:
                raise self.lost(game)
        if rows and rows[-1][0] != folded.version + len(events):
            raise self.lost(game)
        folded.catch_up(events)
        return folded

    def lines(self, game: str, after: int, until: int) -> list[bytes]:
        """The stored form of the events after one version and up to another, gaps and all."""
        own = self._recorder.states(game, after, until)
        shared = min(until, (self._recorder.first_version(game) or 1) - 1)
        parent = self._parent_of(game) if after < shared else None
        inherited = self.lines(parent, after, shared) if parent else []
        return inherited + [row[1] for row in own]

    def whole_lines(self, game: str, after: int, until: int) -> list[bytes]:
        lines = self.lines(game, after, until)
        if len(lines) != until - after:
            raise self.lost(game)
        return lines

    def history(self, game: str, after: int, until: int) -> list[Event]:
        return [decode_event(line) for line in self.whole_lines(game, after, until)]

    def lost(self, game: str) -> Unavailable:
        return store_failure(self._recorder.name, f"has lost events of the game {game}")

    def _from_snapshot(self, game: str, version: int | None) -> Game | None:
        with suppress(UselessSnapshot):
            for snapshot in self._snapshots.get(UUID(game), lte=version, desc=True, limit=1):
                if isinstance(snapshot, GameSnapshot):
                    return snapshot.mutate(None)
        return None

    def _parent_of(self, branch: str) -> str | None:
        first = self._recorder.select_events(UUID(branch), limit=1)
        fork = decode_event(first[0].state).fork if first else None
        return fork.parent if fork else None
