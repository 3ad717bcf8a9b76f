"""The SQLite file: its tables, its guards, and its format version."""

import secrets
import sqlite3
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path
from typing import Final

from civlog.domain.errors import Unavailable
from civlog.domain.game import Game

APPLICATION_ID: Final = int.from_bytes(b"civl")
FORMAT_VERSION: Final = 1
LOCK_TIMEOUT: Final = 30

_OWN_STREAM = "SELECT 1 FROM stored_events WHERE originator_id = NEW.originator_id"

_STATEMENTS: Final = (
    """CREATE TRIGGER IF NOT EXISTS events_never_change BEFORE UPDATE ON stored_events
       BEGIN SELECT RAISE(ABORT, 'events are never changed'); END""",
    """CREATE TRIGGER IF NOT EXISTS events_never_go BEFORE DELETE ON stored_events
       BEGIN SELECT RAISE(ABORT, 'events are never deleted'); END""",
    # This also stops INSERT OR REPLACE, which would delete without firing the trigger above.
    f"""CREATE TRIGGER IF NOT EXISTS events_come_in_order BEFORE INSERT ON stored_events
        WHEN EXISTS (SELECT 1 FROM stored_events WHERE rowid = NEW.rowid) OR CASE
            WHEN EXISTS ({_OWN_STREAM}) THEN NEW.originator_version != 1 + (
                SELECT MAX(originator_version) FROM stored_events
                WHERE originator_id = NEW.originator_id)
            ELSE NEW.originator_version != 1 AND NEW.topic != '{Game.Branched.TOPIC}'
        END
        BEGIN SELECT RAISE(ABORT, 'an event must take its stream''s next version'); END""",
    "CREATE TABLE IF NOT EXISTS settings (name TEXT PRIMARY KEY, value BLOB NOT NULL)",
    """CREATE TABLE IF NOT EXISTS listings (
        position INTEGER PRIMARY KEY, game TEXT NOT NULL UNIQUE, parent TEXT, summary BLOB)""",
    "CREATE INDEX IF NOT EXISTS listings_by_parent ON listings (parent)",
    """CREATE TABLE IF NOT EXISTS commands (
        game TEXT, seat INTEGER, command TEXT, version INTEGER NOT NULL,
        PRIMARY KEY (game, seat, command)) WITHOUT ROWID""",
    "CREATE TABLE IF NOT EXISTS dues (game TEXT PRIMARY KEY, due INTEGER NOT NULL) WITHOUT ROWID",
    "CREATE INDEX IF NOT EXISTS dues_by_time ON dues (due)",
    """CREATE TABLE IF NOT EXISTS links (
        position INTEGER PRIMARY KEY, owner TEXT NOT NULL, member TEXT NOT NULL,
        UNIQUE (owner, member))""",
    f"PRAGMA application_id = {APPLICATION_ID}",
    f"PRAGMA user_version = {FORMAT_VERSION}",
)
_PROJECTIONS: Final = {"listings", "commands", "dues", "links"}
_TABLES: Final = {"stored_events", "stored_snapshots", "settings", *_PROJECTIONS}
_STALE: Final = "stale-projections"
_LISTINGS_EMPTIED: Final = f"""SELECT CASE WHEN EXISTS (SELECT 1 FROM listings) THEN 0
    ELSE EXISTS (SELECT 1 FROM stored_events WHERE topic = '{Game.Created.TOPIC}') END"""


def prepare(path: Path, library_tables: Sequence[str]) -> tuple[bytes, bool]:
    """Create what is missing. Returns the store's secret, and whether to rebuild projections."""
    with closing(sqlite3.connect(path, timeout=LOCK_TIMEOUT, isolation_level=None)) as database:
        if not _tables(database, path) >= _TABLES:
            # The file holds every game's secrets.
            if not path.stat().st_size:
                path.chmod(0o600)
            database.execute("BEGIN IMMEDIATE")
            found = _tables(database, path)
            for statement in (*library_tables, *_STATEMENTS):
                database.execute(statement)
            add = "INSERT OR IGNORE INTO settings VALUES (?, ?)"
            database.execute(add, ("tokens", secrets.token_bytes(32)))
            if found and not found >= _PROJECTIONS:
                database.execute(add, (_STALE, b""))
            database.execute("COMMIT")
        kept = dict(database.execute("SELECT name, value FROM settings"))
        (emptied,) = database.execute(_LISTINGS_EMPTIED).fetchone()
    return kept["tokens"], _STALE in kept or bool(emptied)


MARK_REBUILT: Final = f"DELETE FROM settings WHERE name = '{_STALE}'"


def _tables(database: sqlite3.Connection, path: Path) -> set[str]:
    rows = database.execute(
        """SELECT name, application_id, user_version
           FROM sqlite_master, pragma_application_id, pragma_user_version WHERE type = 'table'"""
    ).fetchall()
    for _, application, version in rows[:1]:
        if application != APPLICATION_ID:
            raise Unavailable(f"{path} is another program's database, not a civlog store")
        if version > FORMAT_VERSION:
            raise Unavailable(
                f"{path} has format version {version}, and this civlog reads version "
                f"{FORMAT_VERSION}; upgrade civlog"
            )
    return {row[0] for row in rows}
