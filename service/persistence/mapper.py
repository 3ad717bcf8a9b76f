"""Stores a game's events in their public form, and all else in private ones."""

import zlib
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime
from importlib import import_module
from typing import Any, Final
from uuid import UUID

import msgspec
from eventsourcing.domain import DomainEventProtocol
from eventsourcing.persistence import Mapper, StoredEvent
from msgspec import Struct

from civlog.domain.arbitration.state import Conduct
from civlog.domain.game.aggregate import Game, time_of
from civlog.domain.game.aggregate_copies import blank
from civlog.domain.game.events import Event, Fork, Origin
from civlog.domain.game.hash_chain import Head, canonical
from civlog.domain.table import Table
from civlog.service.persistence.side_streams import SIDE_EVENTS, SideEvent

_CONTINUING: Final = {kind.TOPIC: kind for kind in (Game.Continued, Game.Branched)}
GAME_TOPICS: Final = (Game.Created.TOPIC, *_CONTINUING)
SNAPSHOT_TOPIC: Final = "civlog.game.snapshot.3"
"""Its number must rise whenever `GameSnapshot` or `Table` changes shape, unless a field is added
whose absence `mutate` can deal with."""

decode_event: Final = msgspec.json.Decoder(Event).decode


class _ToFold(Event, frozen=True, kw_only=True):
    """The fold reads no story, so it is left as it is stored."""

    story: msgspec.Raw = msgspec.Raw()  # type: ignore[assignment]


decode_to_fold: Final[Callable[[bytes], Event]] = msgspec.json.Decoder(_ToFold).decode


class UselessSnapshot(Exception):
    """It is damaged, or another release's. The events still say all that it did."""


class GameSnapshot(Struct, frozen=True):
    originator_id: UUID
    originator_version: int
    created: datetime
    modified: datetime
    origin: Origin
    fork: Fork | None
    name: str
    head: Head
    conduct: Conduct
    table: Table
    names: tuple[str, ...] | None = None
    """Absent from those of civlog 0.1.0, whose tables don't know their guesses either."""

    @classmethod
    def take(cls, game: Game) -> "GameSnapshot":
        table = msgspec.structs.replace(game.table, memo={})
        state = game.origin, game.fork, game.name, game.head, game.conduct, table, game.names
        return cls(game.id, game.version, game.created_on, game.modified_on, *state)

    def mutate(self, _: None) -> Game:
        if self.names is None and self.origin.seed == "outside":
            raise UselessSnapshot
        game = blank(Game, self.originator_id, self.originator_version, self.created)
        game.modified_on = self.modified
        game.origin, game.fork, game.name, game.head = self.origin, self.fork, self.name, self.head
        game.conduct, game.table, game.names = self.conduct, self.table, self.names or ()
        return game


_decode_snapshot: Final = msgspec.msgpack.Decoder(GameSnapshot).decode


class GameMapper(Mapper[UUID]):
    def to_stored_event(self, domain_event: DomainEventProtocol[UUID]) -> StoredEvent:
        if isinstance(domain_event, Game.Created | Game.Continued):
            topic, state = domain_event.TOPIC, canonical(domain_event.event)
        elif isinstance(domain_event, GameSnapshot):
            topic, state = SNAPSHOT_TOPIC, zlib.compress(msgspec.msgpack.encode(domain_event))
        elif isinstance(domain_event, SideEvent):
            topic, state = domain_event.TOPIC, msgspec.json.encode(domain_event)
        else:
            return super().to_stored_event(domain_event)
        return StoredEvent(
            domain_event.originator_id, domain_event.originator_version, topic, state
        )

    def to_domain_event(self, stored_event: StoredEvent) -> Any:
        topic = stored_event.topic
        if topic.startswith("civlog.game.snapshot"):
            with suppress(zlib.error, msgspec.DecodeError, TypeError):
                if topic == SNAPSHOT_TOPIC:
                    return _decode_snapshot(zlib.decompress(stored_event.state))
            raise UselessSnapshot
        if topic in SIDE_EVENTS:
            return msgspec.json.decode(stored_event.state, type=SIDE_EVENTS[topic])
        if topic.startswith("civlog.tournament"):
            import_module("civlog.domain.tournament.aggregate")  # It registers its topics.
        if topic not in GAME_TOPICS:
            return super().to_domain_event(stored_event)
        event = decode_event(stored_event.state)
        place: Any = stored_event.originator_id, stored_event.originator_version, time_of(event)
        if topic in _CONTINUING:
            return _CONTINUING[topic](*place, event)  # type: ignore[call-arg]
        return Game.Created(*place, Game.TOPIC, event)  # type: ignore[call-arg]
