"""How much a caller without the operator's token may add to the store.

Quotas go by address, since tokens cost nothing. A request pays before it runs, so a burst gains
nothing, and it is paid back if it is refused.
"""

import asyncio
import hashlib
import math
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import asynccontextmanager, contextmanager
from typing import Final

from cachetools import LRUCache
from google.protobuf.message import Message

from civlog.domain.errors import CivlogError, LimitReached
from civlog.service.persistence.databases.recorder import Recorder
from civlog.service.server.limits.growth import Growth
from civlog.service.server.limits.request_charges import Amounts, Unit, games_made, is_logged_look
from civlog.service.server.limits.token_buckets import Buckets
from civlog.service.wire.methods import method_for
from civlog.v1 import referee_pb2 as pb

A_DAY: Final = {
    Unit.GAMES: 3000,
    Unit.BOT_GAMES: 200,
    Unit.EVENTS: 1_000_000,
    Unit.TOURNAMENTS: 50,
    Unit.PLAYERS: 1000,
    Unit.CHANGES: 50_000,
    Unit.BYTES: 20_000_000,
}
"""For one address, which may be a hall's: 256 entrants and 20 rounds are 2,560 games."""
ADDRESSES_IN_ALL: Final = 10
"""All addresses together may create as much as this many."""
EVENTS_OF_AN_UNKNOWN_GAME: Final = 2000
"""A call that is broken off may have made games, whose ids never come back."""

_SHARED: Final = ("CreateGame", "BranchGame", "WhatIf", "CreateTournament", "RegisterPlayer")
"""Only these meet the quota of all, so that strangers can't stop a game or an event under way."""
_ALL: Final = ""
_DAY_SECONDS: Final = 86_400
_RETRIES: Final = 50_000

_Due = tuple[Buckets, str, Unit]


def _about(seconds: float) -> str:
    unit, size = ("s", 1) if seconds <= 120 else ("min", 60) if seconds <= 7200 else ("h", 3600)
    return f"{math.ceil(seconds / size):,} {unit}"


def _daily(amount: float) -> Buckets:
    size = max(1, round(amount))
    return Buckets(size, size / _DAY_SECONDS)


def _check(dues: list[_Due], cost: Amounts) -> None:
    """A refusal names the quota that lifts last."""
    waits = [buckets.seconds_until(key, cost[unit]) for buckets, key, unit in dues]
    if any(waits):
        buckets, key, unit = dues[waits.index(max(waits))]
        whose = "this address has used its" if key else "all callers have used their"
        raise LimitReached(
            f"{whose} quota of {unit.value}, which is {buckets.size:,} a day; try again in "
            f"{_about(max(waits))}, or ask the server's operator"
        )


class Quotas:
    def __init__(self, recorder: Recorder, scale: float = 1) -> None:
        self._own = {unit: _daily(most * scale) for unit, most in A_DAY.items()}
        # Events are counted after the fact, and one address's debt must not shut out the rest.
        self._all = {
            unit: _daily(own.size * ADDRESSES_IN_ALL)
            for unit, own in self._own.items()
            if unit is not Unit.EVENTS
        }
        self._paid: LRUCache[bytes, bool] = LRUCache(_RETRIES)
        self.growth = Growth(recorder, self._own[Unit.EVENTS].take)

    @contextmanager
    def paying(
        self, request: Message, token: str, peer: str, cost: Amounts
    ) -> Iterator[Callable[[Message], None]]:
        """Around a call. Give each of its replies to the function that this yields."""
        retry = _retry_key(request, token)
        dues = [] if self._paid.get(retry) else self._dues(request, peer, cost)
        _check(dues, cost)
        for buckets, key, unit in dues:
            buckets.take(key, cost[unit])
        unknown_games = cost[Unit.GAMES] if dues else 0

        def note(reply: Message) -> None:
            nonlocal unknown_games
            for game, (paid, version) in games_made(reply).items():
                self.growth.add(game, peer, paid)
                self.growth.grown(game, version)
                unknown_games = 0
            if dues and isinstance(reply, pb.BranchGameResponse):
                # A branch may store its parent's options anew.
                self._own[Unit.BYTES].take(peer, sum(map(len, reply.game.options.values())))

        try:
            yield note
        except CivlogError:
            for buckets, key, unit in dues:
                if not (unit is Unit.CHANGES and is_logged_look(request, token)):
                    buckets.take(key, -cost[unit])
            raise
        except BaseException:
            self._own[Unit.EVENTS].take(peer, unknown_games * EVENTS_OF_AN_UNKNOWN_GAME)
            raise
        if retry:
            self._paid[retry] = True

    def _dues(self, request: Message, peer: str, cost: Amounts) -> list[_Due]:
        dues = [(self._own[unit], peer, unit) for unit in cost]
        if method_for(request).name in _SHARED:
            dues += [(self._all[unit], _ALL, unit) for unit in cost if unit in self._all]
        return dues


@asynccontextmanager
async def counting(recorder: Recorder, scale: float) -> AsyncIterator[Quotas | None]:
    """A server's quotas, which are none at a scale of 0."""
    quotas = Quotas(recorder, scale)
    following = asyncio.create_task(quotas.growth.follow())
    try:
        yield quotas if scale else None
    finally:
        following.cancel()


def _retry_key(request: Message, token: str) -> bytes:
    """A retry with an idempotency key stores nothing more, and must get its reply."""
    if not getattr(request, "idempotency_key", ""):
        return b""
    head = f"{request.DESCRIPTOR.name} {token} ".encode(errors="replace")
    return hashlib.sha256(head + request.SerializeToString(deterministic=True)).digest()
