"""Runs any RPC. The server and the local command line both come through here."""

import hmac
from collections.abc import Callable, Generator
from contextlib import closing
from typing import Any, Final, TypeVar

from google.protobuf.message import Message

from civlog.domain.errors import CivlogError, Unavailable
from civlog.domain.game.aggregate import now_in_milliseconds
from civlog.replay.parallel.workers import Workers
from civlog.service.application.routes import ROUTES, Cost
from civlog.service.auth.caller import Caller
from civlog.service.persistence.cache import OPEN_GAMES, Cache
from civlog.service.persistence.group_commit import GroupCommit
from civlog.service.persistence.seat_assignments import hashed
from civlog.service.persistence.store import Store, store_errors
from civlog.service.persistence.unit_of_work import UnitOfWork
from civlog.service.persistence.write import WriteConflict

# Each conflict means that another command landed on the same game.
_TRIES: Final = 50

Job = Generator[Message, None, None]
"""Long work: progress, and then a result. Closing it cancels what is left."""

_T = TypeVar("_T")


class Dispatcher:
    """Any thread may call. It closes the store with itself."""

    def __init__(
        self,
        store: Store,
        operator_token: str,
        workers: Workers | None = None,
        open_games: int = OPEN_GAMES,
    ) -> None:
        self.store = store
        self.workers = workers or Workers()
        self.cache = Cache(open_games)
        self.commits = GroupCommit(store, self.cache)
        self._operator = hashed(operator_token)

    def close(self) -> None:
        self.commits.close()
        self.store.close()

    def is_operators(self, token: str) -> bool:
        return bool(token) and hmac.compare_digest(hashed(token), self._operator)

    def handle(self, rpc: str, request: Message, token: str, arrived: int = 0) -> Any:
        """What the RPC's handler returns. `arrived` is in milliseconds since 1970, or else now."""
        route, arrived = ROUTES[rpc], arrived or now_in_milliseconds()
        return self.transact(
            lambda uow: route.call(self._caller(uow, token, arrived), request),
            trust_cache=route.cost == Cost.MOVE,
        )

    def start(self, rpc: str, request: Message, token: str) -> Job:
        """It checks the request before it returns."""

        def begin(caller: Caller) -> Job:
            return self._storing(caller.uow, ROUTES[rpc].call(caller, request, self.workers))

        return self.run(token, begin)

    def run(self, token: str, work: Callable[[Caller], _T]) -> _T:
        return self.transact(lambda uow: work(self._caller(uow, token, now_in_milliseconds())))

    def transact(self, work: Callable[[UnitOfWork], _T], *, trust_cache: bool = False) -> _T:
        """Does the work and stores what it added. After a conflict, it is done again."""
        with store_errors(self.store.location):
            for attempt in range(_TRIES):
                uow = UnitOfWork(self.store, self.cache, trusts_cache=trust_cache and not attempt)
                try:
                    return self._attempt(work, uow)
                except WriteConflict:
                    continue
        raise Unavailable("the game is too busy; try again")

    def _attempt(self, work: Callable[[UnitOfWork], _T], uow: UnitOfWork) -> _T:
        try:
            result = work(uow)
        except CivlogError:
            uow.refuse()
            self._commit(uow, is_refused=True)
            raise
        self._commit(uow)
        return result

    def _commit(self, uow: UnitOfWork, *, is_refused: bool = False) -> None:
        """A refusal that rests on the cache is confirmed without running the rules again."""
        write = uow.take_write()
        try:
            if (is_refused or not write.events) and uow.is_stale(write):
                raise WriteConflict
            if write.events:
                self.commits.commit(write)
        except WriteConflict:
            self.cache.forget(write.expected)
            raise

    def _storing(self, uow: UnitOfWork, job: Job) -> Job:
        """What a job has added is stored before its next reply."""
        with store_errors(self.store.location), closing(job):
            for reply in job:
                self._commit(uow)
                yield reply

    def _caller(self, uow: UnitOfWork, token: str, arrived: int) -> Caller:
        operator = self.is_operators(token)
        if operator or not token:
            caller = Caller(uow, operator=operator)
        else:
            caller = Caller.holding(uow, token)
        caller.arrived = arrived
        return caller
