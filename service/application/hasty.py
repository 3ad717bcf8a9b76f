"""Decides a command from memory alone, so that a server needs no thread and no query for it.

What it read may be stale. So its commit names each stream that it read, and the database refuses
if one has moved on; and a refusal counts for nothing until the store itself has given it.
"""

from collections.abc import Sequence
from typing import Any, NoReturn, TypeVar
from uuid import UUID

from eventsourcing.domain import Aggregate

from civlog.domain.game.aggregate import Game, now_in_milliseconds
from civlog.service.persistence.projections import Listing
from civlog.service.persistence.seat_assignments import SeatAssignments
from civlog.service.persistence.side_streams import Passes, SideEvent
from civlog.service.persistence.store import Store, Write
from civlog.service.persistence.uptime import Uptime

_SideEvent = TypeVar("_Entry", bound=SideEvent)


class NotInMemory(Exception):
    pass


class HastyStore(Store):
    def __init__(self, store: Store) -> None:
        self._open, self._known, self.mapper = store._open, store._known, store.mapper
        self.last_uptime = store.last_uptime
        self._read: list[tuple[UUID, int]] = []
        self.write: Write | None = None

    def __del__(self) -> None:
        """The database is the true store's to close."""

    def __getattr__(self, name: str) -> NoReturn:
        """All that would reach the database."""
        raise NotInMemory

    def _recall(self, cache: Any, key: object) -> Any:
        try:
            return cache.get(key)
        except KeyError:
            raise NotInMemory from None

    def matching(self, prefix: str) -> list[Listing]:
        return [self._recall(self._open, prefix)[0]]

    def get(self, listing: Listing, version: int | None = None) -> Game:
        game: Game = self._recall(self._open, listing.game)[1]
        if game.version != (version or listing.version):
            raise NotInMemory
        return game

    def version_of_command(self, game: str, seat: int, key: str) -> None:
        """The commit fails if the key has been used."""

    def seating(self, game: str) -> SeatAssignments:
        seating: SeatAssignments = self._recall(self._known, (SeatAssignments, game))
        self._read.append((seating.id, seating.version))
        return seating

    def latest(self, sort: type[_SideEvent], subject: str) -> _SideEvent:
        entry: _SideEvent | None = self._recall(self._known, (sort, subject))
        if entry is None:
            raise NotInMemory
        self._read.append((entry.originator_id, entry.originator_version))
        return entry

    def passes(self, game: str) -> Passes:
        passes: Passes | None = self._recall(self._known, (Passes, game))
        if passes and any(own.names for own in passes.seats.values()):
            raise NotInMemory
        return passes or Passes(Passes.id_for(game), 0)

    def uptime(self) -> Uptime:
        """No outage can have begun while a server's heartbeat still holds."""
        if not self.last_uptime.is_served(now_in_milliseconds()):
            raise NotInMemory
        return self.last_uptime

    def commit(
        self, *items: Aggregate | SideEvent | None, unmoved: Sequence[tuple[UUID, int]] = ()
    ) -> None:
        self.write = self.prepare(items, [*unmoved, *self._read])
