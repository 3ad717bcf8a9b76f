"""The commands of `civlog store`, for its operator."""

import secrets
from collections.abc import Callable
from functools import cache, partial
from pathlib import Path
from typing import Annotated, Final

import typer

from civlog.cli.session import Session, location_of
from civlog.cli.text import Progress, note, say
from civlog.domain.errors import Conflict, InvalidInput, NotFound, Unavailable
from civlog.replay.bulk import cores, in_order
from civlog.replay.verdict import Verdict
from civlog.service.copying import copy_events
from civlog.service.local import LocalClient
from civlog.service.plain import verdict_of
from civlog.service.storage.sqlite import checkpoint
from civlog.service.store import Location, Store, store_errors
from civlog.v1 import referee_pb2 as pb

_WORTH_A_POOL: Final = 20
_client: Final = cache(LocalClient)


def _own_store(session: Session) -> Store:
    if session.server:
        raise InvalidInput("this command works on --store, and not through a server")
    if isinstance(session.location, Path) and not session.location.exists():
        raise NotFound(f"there is no store at {session.location}")
    return Store(session.location)


def _audit(location: Location, game: str) -> Verdict:
    # Not `call`, which would call time-outs in the copy.
    client, request = _client(location), pb.AuditGameRequest(game=game)
    reply = client.referee.handle("AuditGame", request, client.token)
    assert isinstance(reply, pb.AuditGameResponse)
    return verdict_of(reply)


def _copy_and_audit(source: Store, location: Location) -> tuple[int, str]:
    """The number of games, and the target's name."""
    with Store(location) as target:
        progress = Progress("events copied")
        for position, last in copy_events(source, target):
            progress(position, last)
        games = target.recorder.game_streams()
    progress, workers = Progress("games audited"), cores() if len(games) >= _WORTH_A_POOL else 1
    try:
        for done, verdict in enumerate(in_order(partial(_audit, location), games, workers), 1):
            if fault := verdict.proven_fault:
                raise Unavailable(
                    f"the copy is made, but game {verdict.game} fails its audit at version "
                    f"{fault.version} ({fault.kind}): {fault.detail}"
                )
            if not verdict.ok:
                note(f"warning: game {verdict.game} is under rules that aren't installed")
            progress(done, len(games))
    finally:
        _client(location).close()
        _client.cache_clear()
    return len(games), target.location


def _copy_to_file(source: Store, path: Path) -> int:
    """Under its own name only once it is whole and sound."""
    if path.exists():
        raise Conflict(f"{path} exists; choose another name")
    for log in (Path(f"{path}-wal"), Path(f"{path}-journal")):
        if log.exists():
            raise Conflict(
                f"{log} is left from an earlier store, and SQLite would mix it into the copy; "
                "move it away, or choose another name"
            )
    draft = path.with_name(f"{path.name}.unverified-{secrets.token_hex(4)}")
    try:
        games, _ = _copy_and_audit(source, draft)
    except BaseException:
        if draft.exists():
            note(f"What was copied is in {draft}")
        raise
    with store_errors(str(path)):
        checkpoint(draft)
        draft.rename(path)
    return games


def copy(
    session: Session,
    target: Annotated[str, typer.Argument(metavar="FILE|URL", help="A new or empty store.")],
) -> None:
    """Copy the store as it stands, keys included, and audit the copy. Servers may go on."""
    location = location_of(target)
    with _own_store(session) as source:
        if isinstance(location, Path):
            games, name = _copy_to_file(source, location), str(location)
        else:
            games, name = _copy_and_audit(source, location)
    session.emit({"store": name, "games": games}, lambda: say(f"{games} games, audited, in {name}"))


def backup(
    session: Session, file: Annotated[str, typer.Argument(metavar="FILE", help="A new file.")]
) -> None:
    """Copy a live store into one SQLite file, keys included, and audit it."""
    if not isinstance(location_of(file), Path):
        raise InvalidInput("a backup is a file; use `civlog store copy` for a database")
    copy(session, file)


def rebuild(session: Session) -> None:
    """Work out the snapshots and projections anew from the events. Writers wait meanwhile."""
    with _own_store(session) as store, store_errors(store.location):
        store.rebuild_snapshots()
        store.rebuild_projections()
        games = len(store.recorder.game_streams())
    session.emit({"store": store.location, "games": games}, lambda: say(f"Rebuilt {games} games"))


COMMANDS: Final[dict[str, Callable[..., None]]] = {
    "copy": copy,
    "backup": backup,
    "rebuild": rebuild,
}
