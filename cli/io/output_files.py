"""Writes a command's output to a file: all or nothing, and never at the cost of what was there."""

import filecmp
import os
import secrets
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Annotated, Final

import typer

from civlog.domain.errors import InvalidInput

ForceOption = Annotated[
    bool, typer.Option("--force", help="Replace the file even if it holds something else.")
]
IsUpdate = Callable[[Path, Path], bool]
"""Whether the second file is a later state of the first, and so may replace it."""

_SQLITE: Final = b"SQLite format 3\0"


def write_file(
    name: str,
    data: bytes | Iterable[bytes],
    *,
    is_update: IsUpdate | None = None,
    force: bool = False,
    private: bool = False,
) -> None:
    """Without `force`, it replaces only an empty file, the same bytes, or what it updates."""
    path, parts = Path(os.path.expanduser(name)), [data] if isinstance(data, bytes) else data
    try:
        if path.exists() and not path.is_file():
            with path.open("wb") as file:
                file.writelines(parts)
            return
        target = Path(os.path.realpath(path))
        draft = target.with_name(f".{secrets.token_hex(8)}.civlog-draft")
        try:
            _write_new(draft, parts, 0o600 if private else 0o666)
            # Only now, since the file may have appeared while a long draft was written.
            if target.exists() and target.stat().st_size:
                _check_replaceable(name, target, draft, is_update, force)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except BrokenPipeError:
        raise
    except OSError as error:
        raise InvalidInput(f"can't write {name}: {error.strerror}") from None


def _write_new(path: Path, parts: Iterable[bytes], mode: int) -> None:
    with open(os.open(path, os.O_WRONLY | os.O_CREAT | os.O_EXCL, mode), "wb") as file:
        file.writelines(parts)
        file.flush()
        os.fsync(file.fileno())


def _check_replaceable(
    name: str, old: Path, new: Path, is_update: IsUpdate | None, force: bool
) -> None:
    with old.open("rb") as file:
        if file.read(len(_SQLITE)) == _SQLITE:
            raise InvalidInput(f"{name} is a database, and is never replaced; choose another name")
    if not (force or filecmp.cmp(old, new, shallow=False) or (is_update and is_update(old, new))):
        raise InvalidInput(
            f"{name} holds something else, which would be lost; "
            "choose another name, or replace it with --force"
        )
