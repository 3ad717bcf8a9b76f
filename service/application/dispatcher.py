"""Runs any RPC. The server and the local command line both come through here."""

import hmac
from collections.abc import Callable, Mapping
from functools import partial
from typing import Any, Final, TypeVar

from google.protobuf.message import Message

from civlog.domain.errors import Unavailable
from civlog.domain.game.aggregate import now_in_milliseconds
from civlog.replay.parallel.workers import Workers
from civlog.service.application.hasty import HastyStore
from civlog.service.application.permissions import check_permission
from civlog.service.application.routes import HANDLERS, JOBS, Job
from civlog.service.auth.caller import Caller
from civlog.service.persistence.seat_assignments import hashed
from civlog.service.persistence.store import Store, Write, WriteConflict, store_errors

# Each lost race means that another command landed on the same game.
_TRIES: Final = 50

_T = TypeVar("_T")


def _checked(
    handlers: Mapping[str, Callable[[Caller, Any], _T]], rpc: str, request: Message, caller: Caller
) -> _T:
    check_permission(rpc, caller.role)
    return handlers[rpc](caller, request)


class Dispatcher:
    def __init__(self, store: Store, operator_token: str, workers: Workers | None = None) -> None:
        self.store = store
        self.workers = workers or Workers()
        self._operator = hashed(operator_token)

    def is_operators(self, token: str) -> bool:
        return bool(token) and hmac.compare_digest(hashed(token), self._operator)

    def caller(self, token: str, arrived: int = 0, store: Store | None = None) -> Caller:
        store, operator = store or self.store, self.is_operators(token)
        if operator or not token:
            caller = Caller(store, operator=operator)
        else:
            caller = Caller.holding(store, token)
        caller.arrived = arrived or now_in_milliseconds()
        return caller

    def decide_in_haste(
        self, rpc: str, request: Message, token: str, arrived: int = 0
    ) -> tuple[Message, Write] | None:
        """The reply, and the write that must succeed first; or nothing, if `handle` must decide."""
        store = HastyStore(self.store)
        try:
            reply = _checked(HANDLERS, rpc, request, self.caller(token, arrived, store))
        except Exception:
            return None
        return (reply, store.write) if store.write else None

    def handle(self, rpc: str, request: Message, token: str, arrived: int = 0) -> Message:
        """`arrived` is in milliseconds since 1970, and by default now."""
        return self.run(token, partial(_checked, HANDLERS, rpc, request), arrived)

    def start(self, rpc: str, request: Message, token: str) -> Job:
        jobs = {name: partial(job, self.workers) for name, job in JOBS.items()}
        job = self.run(token, partial(_checked, jobs, rpc, request))

        def guarded() -> Job:
            with store_errors(self.store.location):
                yield from job

        return guarded()

    def run(self, token: str, work: Callable[[Caller], _T], arrived: int = 0) -> _T:
        """Safe from any thread. A command that loses a race is decided again, on the new state."""
        arrived = arrived or now_in_milliseconds()
        with store_errors(self.store.location):
            for _ in range(_TRIES):
                try:
                    return work(self.caller(token, arrived))
                except WriteConflict:
                    continue
        raise Unavailable("the game is too busy; try again")
