"""The file that a copy is made in, which gets the name asked for only when it is sound."""

import re
import secrets
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Final

from civlog.domain.errors import Conflict, store_failure
from civlog.service.persistence.databases.recorder import LOCK_SECONDS, UNFINISHED

_LOGS: Final = ("-wal", "-journal")


@contextmanager
def draft_for(path: Path) -> Iterator[Path]:
    """It removes a draft that is left unfinished, and any that a killed copy has left."""
    _check_free(path)
    name = re.compile(re.escape(path.name) + r"\.unverified-[0-9a-f]{8}")
    for earlier in path.parent.glob("*.unverified-*"):
        if name.fullmatch(earlier.name):
            _remove_if_unfinished(earlier)
    draft = path.with_name(f"{path.name}.unverified-{secrets.token_hex(4)}")
    try:
        yield draft
    except BaseException:
        _remove_if_unfinished(draft)
        raise
    with closing(_connect(draft)) as database:
        # So that the file alone is the store.
        if database.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0]:
            raise store_failure(str(draft), "is still in use")
    _check_free(path)
    draft.rename(path)


def _check_free(path: Path) -> None:
    if path.exists():
        raise Conflict(f"{path} exists; choose another name")
    for log in (Path(f"{path}{ending}") for ending in _LOGS):
        if log.exists():
            raise Conflict(
                f"{log} is left from an earlier store, and SQLite would mix it into the copy; "
                "move it away, or choose another name"
            )


def _connect(draft: Path) -> sqlite3.Connection:
    return sqlite3.connect(f"{draft.absolute().as_uri()}?mode=rw", timeout=LOCK_SECONDS, uri=True)


def _remove_if_unfinished(draft: Path) -> None:
    with suppress(sqlite3.Error, OSError):
        with closing(_connect(draft)) as database:
            begun = database.execute("SELECT 1 FROM sqlite_master").fetchone()
            query = "SELECT 1 FROM settings WHERE name = ?"
            if begun and not database.execute(query, [UNFINISHED]).fetchone():
                return
        for ending in ("", *_LOGS, "-shm"):
            Path(f"{draft}{ending}").unlink(missing_ok=True)
