"""Copies a store, even a live one, into an empty one of either kind.

The copy refuses to open until it is whole and audited, and another copy may take its place.
"""

import secrets
from collections.abc import Callable, Generator
from contextlib import closing
from functools import cache, partial
from pathlib import Path
from typing import Final, NamedTuple

from civlog.domain.errors import Unavailable
from civlog.replay.audit.findings import Verdict
from civlog.replay.parallel.processes import cores, in_order
from civlog.service.auth.caller import Caller
from civlog.service.handlers.audit import audit_game
from civlog.service.persistence.cache import Cache
from civlog.service.persistence.databases.draft_files import draft_for
from civlog.service.persistence.store import Location, Store, store_errors
from civlog.service.persistence.unit_of_work import UnitOfWork
from civlog.service.wire.from_proto import verdict_of
from civlog.v1 import referee_pb2 as pb

_EVENTS_AT_ONCE: Final = 2000
_WORTH_A_POOL: Final = 20

Counter = Callable[[int, int], object]
"""Is told how many are done, and of how many."""


class Copied(NamedTuple):
    name: str
    games: int
    unverified: list[str]
    """The games whose rules aren't installed."""


def copy_store(source: Store, target: Location, copied: Counter, audited: Counter) -> Copied:
    if not isinstance(target, Path):
        return _copy_and_audit(source, target, copied, audited)
    with store_errors(str(target)), draft_for(target) as draft:
        return _copy_and_audit(source, draft, copied, audited)._replace(name=str(target))


def _copy_and_audit(source: Store, location: Location, copied: Counter, audited: Counter) -> Copied:
    copy_id = secrets.token_bytes(16)
    with Store(location, copy_id=copy_id) as target, store_errors(target.location):
        _copy_events(source, target, copied)
        target.rebuild_snapshots()
        target.rebuild_projections()
        games, unverified = target.recorder.game_streams(), []
        with closing(_audits(target, location, games)) as verdicts:
            for done, verdict in enumerate(verdicts, 1):
                if fault := verdict.proven_fault:
                    outcome = f"the copy in {target.location} will not open"
                    if isinstance(location, Path):
                        # It is whole, and may be all that is left of the other games.
                        target.recorder.finish_copy()
                        outcome = f"what was copied is in {location}"
                    raise Unavailable(
                        f"game {verdict.game} fails its audit at version {fault.version} "
                        f"({fault.kind}): {fault.detail}; {outcome}"
                    )
                if not verdict.ok:
                    unverified.append(verdict.game)
                audited(done, len(games))
        target.recorder.finish_copy()
        return Copied(target.location, len(games), unverified)


def _copy_events(source: Store, target: Store, copied: Counter) -> None:
    """Tokens and private keys are events too.

    Positions rise in the order of commits, and nothing is ever changed. So the events up to the
    last position at the start are the store exactly as it then stood.
    """
    with store_errors(source.location):
        settings, last = source.recorder.settings_to_copy()
    target.recorder.begin_copy(settings)
    position = 0
    while position < last:
        with store_errors(source.location):
            page = source.recorder.select_notifications(position + 1, _EVENTS_AT_ONCE, last)
        target.recorder.insert_events(page)
        position = page[-1].id
        copied(position, last)


def _audits(store: Store, location: Location, games: list[str]) -> Generator[Verdict, None, None]:
    if len(games) < _WORTH_A_POOL or cores() < 2:
        yield from map(partial(audit_stored, store), games)
    else:
        audit = partial(_audit_in_worker, location, store.recorder.copy_id)
        yield from in_order(audit, games, cores())


def audit_stored(store: Store, game: str) -> Verdict:
    operator = Caller(UnitOfWork(store, Cache(1)), operator=True)
    return verdict_of(audit_game(operator, pb.AuditGameRequest(game=game)))


_worker_store: Final = cache(Store)


def _audit_in_worker(location: Location, copy_id: bytes, game: str) -> Verdict:
    return audit_stored(_worker_store(location, read_only=True, copy_id=copy_id), game)
