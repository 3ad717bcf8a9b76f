"""What one command stores, and what must still hold for it to be stored."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, Final, Self
from uuid import UUID

from eventsourcing.domain import Aggregate

from civlog.domain.errors import LimitReached
from civlog.domain.game.aggregate import Game
from civlog.service.persistence.projections import Link, Listing, Progress
from civlog.service.persistence.side_streams import SideEvent

MAX_EVENTS: Final = 50_000


class WriteConflict(Exception):
    """Something that the command read has changed since. Nothing was stored."""


@dataclass
class Expected:
    """What a command read, and relies on."""

    versions: dict[UUID, int] = field(default_factory=dict)
    """The last version of each stream beside the games."""
    heads: dict[str, str] = field(default_factory=dict)
    """The last hash of each game. After a restore, a version may be another event's."""

    @classmethod
    def of_all(cls, several: Iterable["Expected"]) -> Self:
        joined = cls()
        for expected in several:
            joined.versions |= expected.versions
            joined.heads |= expected.heads
        return joined


@dataclass
class Write:
    events: list[Any]
    """Of aggregates and of side streams."""
    games: list[Game]
    progress: list[Progress]
    """Of each of `games`."""
    expected: Expected

    @classmethod
    def of(
        cls, items: Iterable[Aggregate | SideEvent | None], expected: Expected | None = None
    ) -> Self:
        """It takes the aggregates' pending events from them."""
        write = cls([], [], [], expected or Expected())
        for item in filter(None, items):
            if isinstance(item, Game) and item.pending_events:
                if item.version > MAX_EVENTS and not item.table.result:
                    raise LimitReached(
                        f"a game has at most {MAX_EVENTS:,} events; resign or adjudicate it"
                    )
                write.games.append(item)
                write.progress.append((Listing.of(item), item.pending))
            write.events += item.collect_events() if isinstance(item, Aggregate) else [item]
        return write

    @property
    def links(self) -> list[Link]:
        return [link for event in self.events for link in getattr(event, "links", ())]

    @property
    def versions(self) -> dict[UUID, int]:
        """The version that each stream reaches."""
        return {event.originator_id: event.originator_version for event in self.events}
