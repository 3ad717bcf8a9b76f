"""The tasks that a server gives to other processes. Each of those opens the store for itself."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache, partial
from typing import Final, NamedTuple

import msgspec

from civlog.domain.errors import CivlogError
from civlog.service import telemetry
from civlog.service.application.dispatcher import Dispatcher
from civlog.service.persistence.group_commit import Commit
from civlog.service.persistence.projections import Listing
from civlog.service.persistence.store import Location, Store
from civlog.service.play.automatic_moves import choose_bot_moves
from civlog.service.wire.methods import METHODS

OPEN_GAMES: Final = 32

_OPERATOR: Final = secrets.token_hex(32)


class WorkerCall(NamedTuple):
    store: Location
    rpc: str
    request: bytes
    token: str | None
    """None stands for the operator's."""


def answer(call: WorkerCall) -> tuple[bytes, list[Listing]]:
    """The reply, and the games that the call added to."""
    moved: list[Listing] = []

    def note(commit: Commit) -> None:
        moved.extend(listing for write in commit.writes for listing, _ in write.progress)

    with _dispatcher(call.store) as dispatcher:
        dispatcher.commits.on_commit = note
        request = METHODS[call.rpc].request.FromString(call.request)
        token = _OPERATOR if call.token is None else call.token
        return dispatcher.handle(call.rpc, request, token).SerializeToString(), moved


def think(task: tuple[Location, str]) -> bytes:
    """The bots' next moves in a game of a store, as the JSON of `BotMoves`.

    Not pickled: msgspec tells a default by its identity, so an unpickled one would be hashed.
    """
    with _dispatcher(task[0]) as dispatcher:
        return msgspec.json.encode(dispatcher.transact(partial(choose_bot_moves, game_id=task[1])))


@cache
def _opened(store: Location) -> Dispatcher:
    telemetry.log_to_stderr(every_call=False)
    return Dispatcher(Store(store), _OPERATOR, open_games=OPEN_GAMES)


@contextmanager
def _dispatcher(store: Location) -> Iterator[Dispatcher]:
    try:
        with telemetry.failures_logged():
            yield _opened(store)
    except CivlogError:
        raise
    except BaseException:
        # A cancelled task is interrupted anywhere, even while it holds one of the store's locks.
        _opened.cache_clear()
        raise
