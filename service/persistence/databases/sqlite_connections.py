"""Connections to an SQLite file. Those that only read leave the file and its folder as they are."""

import os
import sqlite3
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Final

from eventsourcing.persistence import ConnectionUnavailableError
from eventsourcing.sqlite import SQLiteConnection, SQLiteConnectionPool, SQLiteDatastore

from civlog.domain.errors import store_failure
from civlog.service.persistence.databases.recorder import LOCK_SECONDS

_IMMUTABLE: Final = "immutable=1"
_UNSHARED: Final = "mode=ro&vfs=" + ("win32-none" if os.name == "nt" else "unix-none")


def _how_to_open(path: Path, writable: bool, read_only: bool) -> str:
    """SQLite makes a log and its index beside a file even to read it. The last connection that may
    write moves the log into the file and removes both, and one that may not leaves them there."""
    if writable and not read_only:
        return "mode=rwc"
    if not Path(f"{path}-wal").exists():
        return "mode=rw" if writable else _IMMUTABLE
    return "mode=ro" if Path(f"{path}-shm").exists() else _UNSHARED


def _connect(path: Path, how: str, log_bytes: int) -> sqlite3.Connection:
    connection = sqlite3.connect(
        f"{path.as_uri()}?{how}",
        timeout=LOCK_SECONDS,
        isolation_level=None,
        check_same_thread=False,
        uri=True,
    )
    connection.row_factory = sqlite3.Row
    try:
        if how == _UNSHARED:
            connection.execute("PRAGMA locking_mode = EXCLUSIVE")  # Indexes the log in memory.
        # Some builds of SQLite default to NORMAL, which can lose commits in a power cut.
        connection.executescript("PRAGMA synchronous = FULL; PRAGMA fullfsync = ON")
        connection.executescript(
            f"PRAGMA wal_autocheckpoint = 0; PRAGMA journal_size_limit = {log_bytes}"
        )
    except sqlite3.Error:
        connection.close()
        raise
    return connection


class _Pool(SQLiteConnectionPool):
    def __init__(self, connect: Callable[[], sqlite3.Connection]) -> None:
        super().__init__(db_name="", pool_size=15, pool_timeout=2 * LOCK_SECONDS)
        self._connect = connect

    def _create_connection(self) -> SQLiteConnection:
        """Not the library's, which keeps just one prepared statement."""
        return SQLiteConnection(self._connect(), self.max_age)


class Datastore(SQLiteDatastore):
    """Writers queue here. In the library's pool, one that waits holds up every reader, and one
    that fails to connect keeps the lock for ever."""

    def __init__(self, path: Path, read_only: bool, log_bytes: int) -> None:
        super().__init__("")
        self._name, self._path = str(path), path.resolve()
        places = filter(Path.exists, (self._path, self._path.parent))
        writable = all(os.access(place, os.W_OK) for place in places)
        if not (writable or path.exists()):
            raise store_failure(self._name, "can't be made", "its folder can't be written to")
        how = _how_to_open(self._path, writable, read_only)
        self.connect = partial(_connect, self._path, how, log_bytes)
        self.pool = _Pool(self.connect)
        self._read_only = read_only or not writable
        # These two ways take no locks, so another user's write could tear a read.
        self._unlocked_at = self._modified() if how in (_IMMUTABLE, _UNSHARED) else None
        self._turn = threading.Lock()
        self._has_log = False

    def _modified(self) -> int:
        return self._path.stat().st_mtime_ns

    def check_writable(self) -> None:
        if self._read_only:
            advice = "its file or folder can't be written to; `civlog store copy` restores it"
            raise store_failure(self._name, "is read-only", advice)

    @contextmanager
    def get_connection(self, *, commit: bool) -> Iterator[SQLiteConnection]:
        if commit:
            self.check_writable()
            if not self._turn.acquire(timeout=2 * LOCK_SECONDS):
                raise ConnectionUnavailableError("another write is taking too long")
        try:
            connection = self.pool.get_connection()
            try:
                if commit and not self._has_log:
                    # Not on opening, since it changes a file that another tool has copied.
                    connection.cursor().execute("PRAGMA journal_mode = WAL")
                    self._has_log = True
                yield connection
            finally:
                self.pool.put_connection(connection)
        finally:
            if commit:
                self._turn.release()
        if self._unlocked_at is not None and self._unlocked_at != self._modified():
            raise store_failure(self._name, "changed while it was being read; try again")
