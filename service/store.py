"""The `eventsourcing` application that keeps games.

A game that `get` returns may be shared between threads: copy it before acting on it. So no
reader sees an event before it is durable, and a failed write leaves nothing to undo.
"""

import sqlite3
import zlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, Final, TypeVar
from uuid import UUID

import msgspec
from eventsourcing.application import AggregateNotFoundError, Application, LRUCache, Repository
from eventsourcing.domain import Aggregate, EventSourcingError
from eventsourcing.persistence import EventStore, IntegrityError, Mapper, PersistenceError
from eventsourcing.sqlite import (
    SQLiteAggregateRecorder,
    SQLiteConnection,
    SQLiteConnectionPool,
    SQLiteFactory,
)
from eventsourcing.utils import Environment, EnvType

from civlog.domain.errors import Unavailable
from civlog.domain.events import Event
from civlog.domain.game import Game
from civlog.service import schema
from civlog.service.entries import Entry, Passes
from civlog.service.mapper import GameMapper, GameSnapshot, UselessSnapshot, decode_event
from civlog.service.projections import Listing, ProjectingRecorder
from civlog.service.seating import Seating

SNAPSHOT_INTERVAL: Final = 100
OPEN_GAMES: Final = 1024

_Entry = TypeVar("_Entry", bound=Entry)


class LostRace(Exception):
    """Another writer got in first. Nothing was stored."""


class _DurablePool(SQLiteConnectionPool):
    def _create_connection(self) -> SQLiteConnection:
        connection = super()._create_connection()
        # Some builds of SQLite default to NORMAL, which can lose commits in a power cut.
        connection.cursor().execute("PRAGMA synchronous = FULL")
        connection.cursor().execute("PRAGMA fullfsync = ON")
        return connection


@contextmanager
def store_errors(path: Path) -> Iterator[None]:
    try:
        yield
    except (PersistenceError, sqlite3.Error, OSError) as error:
        raise Unavailable(f"the store {path} can't be used: {error}") from error
    except (msgspec.DecodeError, zlib.error, EventSourcingError) as error:
        raise Unavailable(f"the store {path} holds damaged data: {error}") from error


class Store(Application[UUID]):
    recorder: ProjectingRecorder
    snapshots: EventStore[UUID]
    is_snapshotting_enabled = True

    def __init__(self, path: Path) -> None:
        self.path = path
        self.on_commit: Callable[[Listing], object] = lambda listing: None
        self._open: LRUCache[str, Game] = LRUCache(OPEN_GAMES)
        with store_errors(path):
            super().__init__()
            snapshots = self.snapshots.recorder
            assert isinstance(snapshots, SQLiteAggregateRecorder)
            tables = self.recorder.create_table_statements + snapshots.create_table_statements
            self.secret, stale = schema.prepare(path, tables)
            if stale:
                self.rebuild_projections()

    def construct_env(self, name: str, env: EnvType | None = None) -> Environment:
        """Not the process's environment, where another application's settings may be."""
        return Environment(
            name,
            {
                "PERSISTENCE_MODULE": "eventsourcing.sqlite",
                "SQLITE_DBNAME": self.path.absolute().as_uri(),
                "CREATE_TABLE": "no",
                "IS_SNAPSHOTTING_ENABLED": "yes",
            },
        )

    def construct_mapper(self) -> Mapper[UUID]:
        return GameMapper(self.construct_transcoder())

    def construct_recorder(self) -> ProjectingRecorder:
        factory: object = self.factory
        assert isinstance(factory, SQLiteFactory)
        datastore = factory.datastore
        name = datastore.pool.db_name
        datastore.pool = _DurablePool(
            db_name=name, lock_timeout=schema.LOCK_TIMEOUT, pool_timeout=60
        )
        return ProjectingRecorder(datastore)

    # Reading

    def listing(self, game: str) -> Listing | None:
        return next(iter(self.recorder.with_prefix(game, 1)), None)

    def get(self, listing: Listing, version: int | None = None) -> Game:
        """The game at a version; by default the listing's."""
        version = version or listing.version
        with suppress(KeyError):
            if (game := self._open.get(listing.game)).version == version:
                return game
        game = self.load(listing.game, version)
        if game.version != version:
            raise self._lost(listing.game)
        if version == listing.version:
            self._open.put(listing.game, game)
        return game

    def load(self, game: str, version: int | None = None) -> Game:
        """Fold from the nearest snapshot. A branch's early versions are its parent's."""
        try:
            return self.repository.get(UUID(game), version=version, projector_func=self._project)
        except UselessSnapshot:
            events_only: Repository[UUID] = Repository(self.events)
            return events_only.get(UUID(game), version=version, projector_func=self._project)
        except AggregateNotFoundError:
            if parent := self._parent_of(game):
                return self.load(parent, version).copy(game)
            raise self._lost(game) from None

    def _project(self, game: Game | None, stored: Iterable[Any]) -> Game | None:
        for item in stored:
            if game is None and isinstance(item, Game.Branched) and (fork := item.event.fork):
                game = self.load(fork.parent, fork.version).copy(fork.game)
            if isinstance(item, Game.Continued) and (
                game is None or item.originator_version != game.version + 1
            ):
                raise self._lost(item.originator_id.hex)
            game = item.mutate(game)
        return game

    def _lost(self, game: str) -> Unavailable:
        return Unavailable(f"the store {self.path} has lost events of the game {game}")

    def _parent_of(self, branch: str) -> str | None:
        first = self.recorder.select_events(UUID(branch), limit=1)
        fork = decode_event(first[0].state).fork if first else None
        return fork.parent if fork else None

    def lines(self, game: str, after: int, until: int) -> list[bytes]:
        """The stored form of the events after one version and up to another, gaps and all."""
        own = self.recorder.select_events(UUID(game), gt=after, lte=until)
        shared = min(until, (self.recorder.first_version(game) or 1) - 1)
        parent = self._parent_of(game) if after < shared else None
        inherited = self.lines(parent, after, shared) if parent else []
        return inherited + [stored.state for stored in own]

    def whole_lines(self, game: str, after: int, until: int) -> list[bytes]:
        lines = self.lines(game, after, until)
        if len(lines) != until - after:
            raise self._lost(game)
        return lines

    def history(self, game: str, after: int, until: int) -> list[Event]:
        return [decode_event(line) for line in self.whole_lines(game, after, until)]

    def seating(self, game: str) -> Seating | None:
        with suppress(AggregateNotFoundError):
            found: Seating = self.repository.get(Seating.id_for(game))
            return found
        return None

    def entries(self, sort: type[_Entry], subject: str) -> list[_Entry]:
        return [e for e in self.events.get(sort.id_for(subject)) if isinstance(e, sort)]

    def latest(self, sort: type[_Entry], subject: str) -> _Entry | None:
        last = next(self.events.get(sort.id_for(subject), desc=True, limit=1), None)
        return last if isinstance(last, sort) else None

    def passes(self, game: str) -> Passes:
        return self.latest(Passes, game) or Passes(Passes.id_for(game), 0)

    # Writing

    def commit(
        self, *items: Aggregate | Entry | None, unmoved: Sequence[tuple[UUID, int]] = ()
    ) -> None:
        """Store all that is pending in one durable transaction, or raise `LostRace`.

        `unmoved` has the streams that the command read, and the version that each must still have.
        """
        games = [item for item in items if isinstance(item, Game) and item.pending_events]
        progress = [(Listing.of(game), game.pending) for game in games]
        pending = [e for item in items if isinstance(item, Aggregate) for e in item.pending_events]
        links = [link for event in pending for link in getattr(event, "links", ())]
        try:
            self.save(*items, progress=progress, links=links, unmoved=unmoved)
        except IntegrityError as error:
            raise LostRace from error
        for game, (listing, events) in zip(games, progress, strict=True):
            self._open.put(game.id.hex, game)
            self.on_commit(listing)
            # Only a cache, and the events are safe: failing here mustn't fail the command.
            with suppress(PersistenceError):
                self._snapshot(game, events[0].version)

    def _snapshot(self, game: Game, since: int) -> None:
        for version in range(
            since + -since % SNAPSHOT_INTERVAL, game.version + 1, SNAPSHOT_INTERVAL
        ):
            then = game if version == game.version else self.load(game.id.hex, version)
            self.snapshots.put([GameSnapshot.take(then)])

    def rebuild_projections(self) -> None:
        def progress(stream: str) -> tuple[Listing, list[Event]]:
            game = self.load(stream)
            return Listing.of(game), self.history(stream, 0, game.version)

        others = (e for stream in self.recorder.other_streams() for e in self.events.get(stream))
        links = (link for event in others for link in getattr(event, "links", ()))
        self.recorder.rebuild(map(progress, self.recorder.game_streams()), links)
