"""The `Game` aggregate: the fold of a game's events. It knows no rules and draws no luck."""

from collections.abc import Iterable, Sequence
from datetime import UTC, datetime, timedelta
from time import time_ns
from typing import Self
from uuid import UUID

from eventsourcing.domain import Aggregate

from civlog.domain.arbitration.state import Conduct
from civlog.domain.game import events
from civlog.domain.game.aggregate_copies import shallow_copy
from civlog.domain.game.events import NAME, Fork, Origin, SeedSource
from civlog.domain.game.guesses import note_guesses
from civlog.domain.game.hash_chain import GENESIS, Head
from civlog.domain.table import Table


class Game(Aggregate):
    TOPIC = "civlog.game"

    class Created(Aggregate.Created):
        TOPIC = "civlog.game.created"
        event: events.Event

    class Continued(Aggregate.Event):
        TOPIC = "civlog.game.continued"
        event: events.Event

        def apply(self, aggregate: "Game") -> None:
            aggregate._fold(self.event)

    class Branched(Continued):
        """The one event that may begin a stream past version 1."""

        TOPIC = "civlog.game.branched"

    def __init__(self, event: events.Event) -> None:
        if event.origin is None:
            raise ValueError("a game's first event must say what game it is")
        self.origin: Origin = event.origin
        """The first event's, but with the revision, components and options now in force."""
        self.fork: Fork | None = None
        self.name = ""
        self.names = event.names
        """The players', if it came from a score sheet that gave them."""
        self.head: Head = GENESIS
        self.conduct = Conduct()
        self.table = Table()
        self._fold(event)

    def _fold(self, event: events.Event) -> None:
        table = self.table
        self.conduct = self.conduct.after(event, table.prompts)
        for change in event.changes:
            change.apply(table)
        if event.draws or table.guessed:
            note_guesses(table, event)
        self.head = self.head.after(event)
        if event.upgrade:
            self.origin = event.upgrade.applied_to(self.origin)
        if event.origin or event.fork:
            self.fork = event.fork
            self.name = event.opened[NAME].text if NAME in event.opened else ""

    @classmethod
    def begin(cls, event: events.Event, game_id: str = "") -> Self:
        """`game_id` names the stream, where that is a branch's copy of its ancestors' events."""
        stream = UUID(game_id or (event.origin.game if event.origin else ""))
        return cls._create(cls.Created, id=stream, timestamp=time_of(event), event=event)

    def append(self, event: events.Event) -> None:
        kind = self.Branched if event.fork else self.Continued
        self.trigger_event(kind, timestamp=time_of(event), event=event)

    def catch_up(self, stored: Sequence[events.Event]) -> None:
        """Fold events that are stored already."""
        for event in stored:
            self._fold(event)
        if stored:
            self.version += len(stored)
            self.modified_on = time_of(stored[-1])

    @classmethod
    def replayed(cls, history: Iterable[events.Event], game_id: str = "") -> Self:
        """A game with all of `history` pending."""
        first, *rest = history
        game = cls.begin(first, game_id)
        for event in rest:
            game.append(event)
        return game

    def copy(self, game_id: str = "") -> Self:
        """The same position, with nothing pending; under another id, the root of a branch."""
        twin = shallow_copy(self, UUID(game_id) if game_id else None)
        twin.table = self.table.copy()
        return twin

    @property
    def seed_source(self) -> SeedSource:
        return (self.fork or self.origin).seed

    @property
    def pending(self) -> list[events.Event]:
        """The events that aren't stored yet."""
        return [
            pending.event
            for pending in self.pending_events
            if isinstance(pending, Game.Created | Game.Continued)
        ]


def time_of(event: events.Event) -> datetime:
    return datetime.fromisoformat(event.time)


def stamp(time: datetime) -> str:
    return time.isoformat(timespec="milliseconds").replace("+00:00", "Z")


def stamp_of(milliseconds: int) -> str:
    return stamp(datetime.fromtimestamp(0, UTC) + timedelta(milliseconds=milliseconds))


def now_in_milliseconds() -> int:
    return time_ns() // 1_000_000


def now() -> str:
    return stamp(datetime.now(UTC))
