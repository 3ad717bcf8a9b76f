"""The `eventsourcing` application that keeps games.

A game that `get` returns may be shared between threads: copy it before acting on it. So no
reader sees an event before it is durable, and a failed write leaves nothing to undo.
"""

import sqlite3
import zlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from copy import copy
from pathlib import Path
from typing import Any, Final, NamedTuple, TypeVar
from uuid import UUID

import msgspec
from eventsourcing.application import AggregateNotFoundError, Application, LRUCache
from eventsourcing.domain import Aggregate, EventSourcingError
from eventsourcing.persistence import (
    EventStore,
    IntegrityError,
    Mapper,
    PersistenceError,
    StoredEvent,
)
from eventsourcing.utils import Environment, EnvType

from civlog.domain.errors import InvalidInput, LimitReached, Unavailable, store_failure
from civlog.domain.game.aggregate import Game
from civlog.domain.game.events import Event
from civlog.service.persistence.databases.recorder import Recorder
from civlog.service.persistence.databases.sqlite import SqliteRecorder
from civlog.service.persistence.mapper import (
    GameMapper,
    GameSnapshot,
    UselessSnapshot,
    decode_event,
    decode_to_fold,
)
from civlog.service.persistence.projections import Link, Listing, Progress
from civlog.service.persistence.seat_assignments import SeatAssignments
from civlog.service.persistence.side_streams import Passes, SideEvent
from civlog.service.persistence.uptime import Uptime, read_uptime

SNAPSHOT_INTERVAL: Final = 100
OPEN_GAMES: Final = 1024
MAX_MATCHES: Final = 100
MAX_EVENTS: Final = 50_000
MAX_VERSION: Final = 2**53

Location = Path | str
"""An SQLite file, or a PostgreSQL URL."""

_FAILURES: Final = (PersistenceError, sqlite3.Error, OSError)

_SideEvent = TypeVar("_Entry", bound=SideEvent)


class WriteConflict(Exception):
    """Another writer got in first. Nothing was stored."""


class Write(NamedTuple):
    """All that one command stores."""

    events: list[StoredEvent]
    games: list[Game]
    progress: list[Progress]
    links: list[Link]
    unmoved: Sequence[tuple[UUID, int]]


def is_url(location: Location) -> bool:
    return isinstance(location, str) and "://" in location


@contextmanager
def store_errors(name: str) -> Iterator[None]:
    try:
        yield
    except _FAILURES as error:
        raise store_failure(name, "can't be used", error) from error
    except (msgspec.DecodeError, zlib.error, EventSourcingError) as error:
        raise store_failure(name, "holds damaged data", error) from error


def is_store_failure(error: BaseException) -> bool:
    """Whether the database failed, and not one game's data or rules."""
    return isinstance(error, _FAILURES) or isinstance(error.__cause__, _FAILURES)


def _open_recorder(location: Location, read_only: bool, copy_id: bytes) -> Recorder:
    if not is_url(location):
        with store_errors(str(location)):
            return SqliteRecorder(Path(location), read_only, copy_id)
    if not str(location).startswith(("postgresql://", "postgres://")):
        raise InvalidInput("a store is an SQLite file's path, or a postgresql:// URL")
    from civlog.service.persistence.databases.postgres import PostgresRecorder  # Slow to import.

    with store_errors("in PostgreSQL"):
        return PostgresRecorder(str(location), read_only, copy_id)


class Store(Application[UUID]):
    recorder: Recorder
    snapshots: EventStore[UUID]

    def __init__(
        self,
        location: Location,
        *,
        read_only: bool = False,
        copy_id: bytes = b"",
        open_games: int = 0,
    ) -> None:
        """With `read_only`, a missing store is not made, and missing projections are not rebuilt.
        An unfinished copy opens only with a `copy_id`."""
        self.opened_at = location
        """For another process to open. Unlike `location`, it may hold a password."""
        self.last_uptime = Uptime()
        self.on_commit: Callable[[list[Listing]], object] = lambda listings: None
        self._open: LRUCache[str, tuple[Listing, Game]] = LRUCache(open_games or OPEN_GAMES)
        self._known: LRUCache[tuple[type, str], SeatAssignments | SideEvent | None] = LRUCache(
            4 * OPEN_GAMES
        )
        """The latest reading of side streams. Only a `HastyStore` relies on it."""
        self.recorder = _open_recorder(location, read_only, copy_id)
        self.location = self.recorder.name
        with store_errors(self.location), ExitStack() as on_failure:
            on_failure.callback(self.recorder.close)
            super().__init__()
            self.secret = self.recorder.read_secret()
            if not (read_only or copy_id) and self.recorder.has_stale_projections():
                self.rebuild_projections()
            on_failure.pop_all()

    def construct_env(self, name: str, env: EnvType | None = None) -> Environment:
        """Not the process's environment, where another application's settings may be."""
        return Environment(name, {"IS_SNAPSHOTTING_ENABLED": "yes"})

    def construct_mapper(self) -> Mapper[UUID]:
        return GameMapper(self.construct_transcoder())

    def construct_recorder(self) -> Recorder:
        return self.recorder

    def construct_snapshot_store(self) -> EventStore[UUID]:
        return EventStore(self.mapper, self.recorder.snapshots)

    def close(self) -> None:
        super().close()
        self.recorder.close()

    # Reading

    def listing(self, game: str) -> Listing | None:
        return next(iter(self.recorder.with_prefix(game, 1)), None)

    def matching(self, prefix: str) -> list[Listing]:
        found = self.recorder.with_prefix(prefix, MAX_MATCHES + 1)
        if len(found) > MAX_MATCHES:
            raise InvalidInput(f"'{prefix}' begins several games' ids; give more of it")
        return found

    def version_of_command(self, game: str, seat: int, key: str) -> int | None:
        return self.recorder.version_of_command(game, seat, key)

    def get(self, listing: Listing, version: int | None = None) -> Game:
        """The game at a version; by default the listing's."""
        version = version or listing.version
        opened = 0
        with suppress(KeyError):
            game = self._open.get(listing.game)[1]
            # By the hash, since a restore may have given that version to another event.
            if (opened := game.version) == version and game.head.hash == listing.hash:
                return game
        game = self.load(listing.game, version)
        if game.version != version:
            raise self._lost(listing.game)
        # A delayed spectator's listing is an old one, and mustn't displace the game in play.
        if version == listing.version and version >= opened:
            self._open.put(listing.game, (listing, game))
        return game

    def load(self, game: str, version: int | None = None) -> Game:
        """Fold from the nearest snapshot. A branch's early versions are its parent's.

        Not by the library's repository, whose two wrappers for each event were a third of the time.
        """
        folded = self._from_snapshot(game, version)
        rows = self.recorder.states(game, folded.version if folded else 0, version or MAX_VERSION)
        events = [decode_to_fold(row[1]) for row in rows]
        if folded is None:
            if not events and (parent := self._parent_of(game)):
                return self.load(parent, version).copy(game)
            if events and (fork := events[0].fork):
                folded = self.load(fork.parent, fork.version).copy(game)
            elif events and events[0].origin:
                folded = Game.begin(events.pop(0), game).copy()
            else:
                raise self._lost(game)
        if rows and rows[-1][0] != folded.version + len(events):
            raise self._lost(game)
        folded.catch_up(events)
        return folded

    def _from_snapshot(self, game: str, version: int | None) -> Game | None:
        with suppress(UselessSnapshot):
            for snapshot in self.snapshots.get(UUID(game), lte=version, desc=True, limit=1):
                if isinstance(snapshot, GameSnapshot):
                    return snapshot.mutate(None)
        return None

    def _lost(self, game: str) -> Unavailable:
        return store_failure(self.location, f"has lost events of the game {game}")

    def _parent_of(self, branch: str) -> str | None:
        first = self.recorder.select_events(UUID(branch), limit=1)
        fork = decode_event(first[0].state).fork if first else None
        return fork.parent if fork else None

    def lines(self, game: str, after: int, until: int) -> list[bytes]:
        """The stored form of the events after one version and up to another, gaps and all."""
        own = self.recorder.states(game, after, until)
        shared = min(until, (self.recorder.first_version(game) or 1) - 1)
        parent = self._parent_of(game) if after < shared else None
        inherited = self.lines(parent, after, shared) if parent else []
        return inherited + [row[1] for row in own]

    def whole_lines(self, game: str, after: int, until: int) -> list[bytes]:
        lines = self.lines(game, after, until)
        if len(lines) != until - after:
            raise self._lost(game)
        return lines

    def history(self, game: str, after: int, until: int) -> list[Event]:
        return [decode_event(line) for line in self.whole_lines(game, after, until)]

    def seating(self, game: str) -> SeatAssignments | None:
        with suppress(AggregateNotFoundError):
            found: SeatAssignments = self.repository.get(SeatAssignments.id_for(game))
            self._known.put((SeatAssignments, game), copy(found))
            return found
        return None

    def entries(self, sort: type[_SideEvent], subject: str) -> list[_SideEvent]:
        return [e for e in self.events.get(sort.id_for(subject)) if isinstance(e, sort)]

    def latest(self, sort: type[_SideEvent], subject: str) -> _SideEvent | None:
        last = next(self.events.get(sort.id_for(subject), desc=True, limit=1), None)
        entry = last if isinstance(last, sort) else None
        self._known.put((sort, subject), entry)
        return entry

    def passes(self, game: str) -> Passes:
        return self.latest(Passes, game) or Passes(Passes.id_for(game), 0)

    def uptime(self) -> Uptime:
        self.last_uptime = read_uptime(self.recorder)
        return self.last_uptime

    # Writing

    def check_writable(self) -> None:
        with store_errors(self.location), self.recorder.writing() as cursor:
            self.recorder.run(cursor, "DELETE FROM settings WHERE name IS NULL")

    def commit(
        self, *items: Aggregate | SideEvent | None, unmoved: Sequence[tuple[UUID, int]] = ()
    ) -> None:
        """Store all that is pending in one durable transaction, or raise `WriteConflict`.

        `unmoved` has the streams that the command read, and the version that each must still have.
        """
        self.write_all([self.prepare(items, unmoved)])

    def prepare(
        self, items: Sequence[Aggregate | SideEvent | None], unmoved: Sequence[tuple[UUID, int]]
    ) -> Write:
        games = [item for item in items if isinstance(item, Game) and item.pending_events]
        if any(game.version > MAX_EVENTS and not game.table.result for game in games):
            raise LimitReached(f"a game has at most {MAX_EVENTS:,} events; resign or adjudicate it")
        progress: list[Progress] = [(Listing.of(game), game.pending) for game in games]
        events: list[Any] = []
        for item in filter(None, items):
            events += item.collect_events() if isinstance(item, Aggregate) else [item]
        links = [link for event in events for link in getattr(event, "links", ())]
        return Write(
            list(map(self.mapper.to_stored_event, events)), games, progress, links, unmoved
        )

    def write_all(self, writes: Sequence[Write]) -> None:
        """In one transaction. No game may be in two of them."""
        try:
            self.recorder.insert_events(
                [event for write in writes for event in write.events],
                progress=[each for write in writes for each in write.progress],
                links=[link for write in writes for link in write.links],
                follows={g.id.hex: g.copied_at for w in writes for g in w.games if g.copied_at},
                unmoved=[stream for write in writes for stream in write.unmoved],
            )
        except IntegrityError as error:
            raise WriteConflict from error
        snapshots = []
        # Snapshots are only a cache, and the events are safe: a failure mustn't fail the command.
        for write in writes:
            for game, (listing, events) in zip(write.games, write.progress, strict=True):
                self._open.put(listing.game, (listing, game))
                with suppress(Exception):
                    snapshots += self._snapshots_of(game, events)
        self.on_commit([listing for write in writes for listing, _ in write.progress])
        if snapshots:
            with suppress(PersistenceError, sqlite3.Error):
                self.snapshots.put(snapshots)

    def _snapshots_of(self, game: Game, events: Sequence[Event]) -> list[GameSnapshot]:
        """Those that fall among `events`, which are the game's latest."""
        since, snapshots = events[0].version, list[GameSnapshot]()
        due = range(since + -since % SNAPSHOT_INTERVAL, game.version + 1, SNAPSHOT_INTERVAL)
        then = None
        for version in due:
            if version == game.version:
                then = game
            elif then is None:
                then = self.load(game.id.hex, version)
            else:
                then = then.copy()
                for event in events[then.version + 1 - since : version + 1 - since]:
                    then.append(event)
            snapshots.append(GameSnapshot.take(then))
        return snapshots

    def rebuild_projections(self) -> None:
        def progress() -> Iterator[Progress]:
            for stream in self.recorder.game_streams():
                game = self.load(stream)
                yield Listing.of(game), self.history(stream, 0, game.version)

        def links() -> Iterator[Link]:
            for stream in self.recorder.other_streams():
                for event in self.events.get(stream):
                    yield from getattr(event, "links", ())

        self.recorder.rebuild(progress(), links())

    def rebuild_snapshots(self) -> None:
        self.recorder.drop_snapshots()
        for stream in self.recorder.game_streams():
            game = self.load(stream)
            own = self.history(stream, (self.recorder.first_version(stream) or 1) - 1, game.version)
            # A running server may have taken one meanwhile.
            with suppress(IntegrityError):
                self.snapshots.put(self._snapshots_of(game, own))
