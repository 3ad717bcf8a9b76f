"""The tables derived from events: games' summaries, used keys, what is due, and links.

They are written in the events' own transaction, so they never lag.
"""

import time
from collections.abc import Iterable, Sequence
from datetime import datetime
from functools import lru_cache
from typing import Any, Final
from uuid import UUID

import msgspec
from eventsourcing.persistence import IntegrityError, StoredEvent
from eventsourcing.sqlite import SQLiteApplicationRecorder, SQLiteCursor
from msgspec import Struct, field

from civlog.domain.audience import SPECTATOR
from civlog.domain.conduct import Conduct
from civlog.domain.events import Event, Fork, Origin
from civlog.domain.game import Game
from civlog.domain.table import Prompt, Result
from civlog.domain.views import view
from civlog.service.mapper import GAME_TOPICS, decode_event
from civlog.service.schema import MARK_REBUILT


class Listing(Struct, frozen=True):
    game: str
    name: str
    origin: Origin
    fork: Fork | None
    version: int
    hash: str
    turn: int
    phase: str
    prompts: dict[int, Prompt]
    result: Result | None
    updated: datetime
    conduct: Conduct = field(default_factory=Conduct)

    @property
    def tournament(self) -> str:
        """A branch of a tournament's game is no part of the tournament."""
        return "" if self.fork else self.origin.tournament or ""

    @property
    def due(self) -> int | None:
        """When the referee must next act unasked, in milliseconds since 1970."""
        conduct = self.conduct
        if not conduct.paused and any(map(conduct.is_unattended, self.prompts)):
            return 0
        return min(conduct.deadlines(self.prompts).values(), default=None)

    @classmethod
    def of(cls, game: Game) -> "Listing":
        public = view(game.table, SPECTATOR, zones=())
        return cls(
            game=game.id.hex,
            name=game.name,
            origin=game.origin,
            fork=game.fork,
            version=game.version,
            hash=game.head.hash,
            turn=public.turn,
            phase=public.phase,
            prompts=public.prompts,
            result=public.result,
            updated=game.modified_on,
            conduct=game.conduct,
        )


Progress = tuple[Listing, Sequence[Event]]
"""Where a game stands after some new events."""

Link = tuple[str, str]
"""An owner and a member, such as a player and a game. An event gives its own as `links`."""

_decode_listing: Final = msgspec.json.Decoder(Listing).decode
_LAST_VERSION: Final = "SELECT MAX(originator_version) FROM stored_events WHERE originator_id = ?"

_parse_id: Final = lru_cache(maxsize=256)(UUID)


class ProjectingRecorder(SQLiteApplicationRecorder):
    def convert_originator_id(self, originator_id: str) -> UUID:
        """Cached, as parsing it anew for each event was an eighth of a fold."""
        return _parse_id(originator_id)

    def _insert_events(
        self, c: SQLiteCursor, stored_events: Sequence[StoredEvent], **kwargs: Any
    ) -> Sequence[int] | None:
        positions = super()._insert_events(c, stored_events)
        # Checked after the insert, which takes the write lock.
        for stream, version in kwargs.get("unmoved", ()):
            added = sum(event.originator_id == stream for event in stored_events)
            c.execute(_LAST_VERSION, (stream.hex,))
            if (c.fetchone()[0] or 0) != version + added:
                raise IntegrityError(f"the stream {stream} has gone past version {version}")
        for progress in kwargs.get("progress", ()):
            self._project(c, progress)
        self._link(c, kwargs.get("links", ()))
        return positions

    def _link(self, cursor: SQLiteCursor, links: Iterable[Link]) -> None:
        for link in links:
            cursor.execute("INSERT OR IGNORE INTO links (owner, member) VALUES (?, ?)", link)

    def _project(self, cursor: SQLiteCursor, progress: Progress) -> None:
        listing, events = progress
        cursor.execute(
            """INSERT INTO listings (game, parent, summary) VALUES (?, ?, ?)
               ON CONFLICT (game) DO UPDATE SET summary = excluded.summary""",
            (listing.game, listing.fork and listing.fork.parent, msgspec.json.encode(listing)),
        )
        if (due := listing.due) is None:
            cursor.execute("DELETE FROM dues WHERE game = ?", (listing.game,))
        else:
            cursor.execute("INSERT OR REPLACE INTO dues VALUES (?, ?)", (listing.game, due))
        shared = listing.fork.version if listing.fork else 0
        cursor.executemany(
            "INSERT OR IGNORE INTO commands VALUES (?, ?, ?, ?)",
            [
                (listing.game, event.seat or 0, event.command, event.version)
                for event in events
                if event.command and event.version > shared
            ],
        )

    def rebuild(self, progress: Iterable[Progress], links: Iterable[Link]) -> None:
        with self.datastore.transaction(commit=True) as cursor:
            for table in ("listings", "commands", "dues", "links"):
                cursor.execute(f"DELETE FROM {table}")
            self._link(cursor, links)
            for of_game in progress:
                self._project(cursor, of_game)
            cursor.execute(MARK_REBUILT)

    def _rows(self, query: str, *arguments: object) -> list[Any]:
        with self.datastore.get_connection(commit=False) as connection:
            cursor = connection.cursor()
            cursor.execute(query, arguments)
            return list(cursor.fetchall())

    def _listings(self, condition: str, *arguments: object) -> list[tuple[int, Listing]]:
        query = f"SELECT position, game, parent, summary FROM listings WHERE {condition}"
        found = []
        for position, game, parent, summary in self._rows(query, *arguments):
            listing = _decode_listing(summary or b"")
            if (listing.game, listing.fork and listing.fork.parent) != (game, parent):
                raise msgspec.ValidationError(f"the listing of {game} is another game's")
            found.append((position, listing))
        return found

    def with_prefix(self, prefix: str, limit: int) -> list[Listing]:
        found = self._listings("game >= ? AND game < ? LIMIT ?", prefix, prefix + "~", limit)
        return [listing for _, listing in found]

    def children(self, game: str) -> list[Listing]:
        return [listing for _, listing in self._listings("parent = ? ORDER BY position", game)]

    def page(self, after: int, limit: int) -> list[tuple[int, Listing]]:
        return self._listings("position > ? ORDER BY position LIMIT ?", after, limit)

    def page_of(self, owner: str, after: int, limit: int) -> list[tuple[int, Listing]]:
        condition = "game IN (SELECT member FROM links WHERE owner = ?) AND position > ?"
        return self._listings(f"{condition} ORDER BY position LIMIT ?", owner, after, limit)

    def members(self, owner: str) -> list[str]:
        """Oldest first."""
        query = "SELECT member FROM links WHERE owner = ? ORDER BY position"
        return [row[0] for row in self._rows(query, owner)]

    def due(self) -> list[str]:
        """The games in which a clock has run out or a bot is to move."""
        query = "SELECT game FROM dues WHERE due <= ? ORDER BY due DESC"
        return [row[0] for row in self._rows(query, int(time.time() * 1000))]

    def other_streams(self) -> list[UUID]:
        query = """SELECT originator_id FROM stored_events
                   WHERE originator_version = 1 AND topic NOT IN (?, ?, ?) ORDER BY rowid"""
        return [UUID(row[0]) for row in self._rows(query, *GAME_TOPICS)]

    def version_of_command(self, game: str, seat: int, command: str) -> int | None:
        query = "SELECT version FROM commands WHERE game = ? AND seat = ? AND command = ?"
        return next((row[0] for row in self._rows(query, game, seat, command)), None)

    def first_version(self, game: str) -> int | None:
        query = "SELECT MIN(originator_version) FROM stored_events WHERE originator_id = ?"
        version: int | None = self._rows(query, game)[0][0]
        return version

    def last_version(self, game: str) -> int:
        return self._rows(_LAST_VERSION, game)[0][0] or 0

    def forks(self, game: str, until: int) -> list[Fork]:
        """Those in the game's own stream: one, or all of its history's if it was imported."""
        query = """SELECT state FROM stored_events
                   WHERE originator_id = ? AND originator_version <= ? AND topic = ?"""
        rows = self._rows(query, game, until, Game.Branched.TOPIC)
        return [fork for row in rows if (fork := decode_event(row[0]).fork)]

    def game_streams(self) -> list[str]:
        query = """SELECT originator_id FROM stored_events WHERE topic IN (?, ?, ?)
                   GROUP BY originator_id ORDER BY MIN(rowid)"""
        return [row[0] for row in self._rows(query, *GAME_TOPICS)]
